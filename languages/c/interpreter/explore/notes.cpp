#include "languages/c/interpreter/explore/notes.hpp"

#include <fmt/core.h>

#include <cctype>

namespace shuffleproof::c {

Notes notes_on(const Context& context, const Plan& plan, const Opening& opening, const UnevenDraw& worst) {
  const Sequence& deck = opening.deck.sequence();
  Notes notes{.origin = static_cast<int>(deck.first),
              .subject = plan.subject(),
              .assumptions = context.assumptions,
              .warnings = {plan.warnings.begin(), plan.warnings.end()}};
  notes.warnings.insert(notes.warnings.end(), plan.assumes.begin(), plan.assumes.end());
  notes.warnings.insert(notes.warnings.end(), context.warnings.begin(), context.warnings.end());
  if (opening.is_second_call) notes.subject += ", on its second call";
  if (opening.warning) notes.warnings.push_back(*opening.warning);
  if (worst.line != 0) {
    mpq_class ratio(to_integer(worst.unevenness.likeliest), to_integer(worst.unevenness.rarest));
    ratio.canonicalize();
    notes.assumptions.allowance = Allowance{ratio, worst.line};
  }
  if (opening.handling == Handling::by_value && plan.source) {
    notes.assumptions.conventions.insert(opening.has_made_up_cards ? Convention::cards_numbered
                                                                   : Convention::cards_laid_out);
  }
  for (std::string& remark : notes.warnings)
    remark = static_cast<char>(std::toupper(remark[0])) + remark.substr(1) + ".";
  return notes;
}

}  // namespace shuffleproof::c
