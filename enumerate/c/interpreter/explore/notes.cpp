#include "enumerate/c/interpreter/explore/notes.hpp"

#include <fmt/core.h>

#include <cctype>

namespace shuffleproof::c {

Notes notes_on(const Context& context, const Plan& plan, const Opening& opening, const UnevenDraw& worst) {
  const Sequence& deck = opening.deck.sequence();
  Notes notes{.origin = static_cast<int>(deck.first),
              .subject = plan.subject(),
              .assumes = {plan.assumes.begin(), plan.assumes.end()},
              .warnings = {plan.warnings.begin(), plan.warnings.end()},
              .seed_bits = context.seed_bits};
  notes.assumes.insert(notes.assumes.end(), context.assumes.begin(), context.assumes.end());
  notes.warnings.insert(notes.warnings.end(), context.warnings.begin(), context.warnings.end());
  if (opening.is_second_call) notes.subject += ", on its second call";
  if (opening.warning) notes.warnings.push_back(*opening.warning);
  if (plan.size.is_guess && plan.size.own == deck.length) {
    notes.assumes.push_back(fmt::format(
        "the deck has the {} cards that the function was seen to move, as no main shows its size", deck.length));
  }
  if (worst.line != 0) {
    notes.assumes.push_back(fmt::format("{}{} times as likely as its rarest (line {})", Notes::allowance,
                                        ratio_of(worst.unevenness), worst.line));
  }
  if (opening.handling == Handling::by_value && plan.source) {
    notes.assumes.push_back(
        fmt::format("the cards are {}, since the code looks at them",
                    opening.has_made_up_cards ? "numbered in order" : "those that the file lays out"));
  }
  for (std::vector<std::string>* remarks : {&notes.assumes, &notes.warnings}) {
    for (std::string& remark : *remarks) remark = static_cast<char>(std::toupper(remark[0])) + remark.substr(1) + ".";
  }
  return notes;
}

}  // namespace shuffleproof::c
