#include "grading/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "languages/table.hpp"
#include "proofs/proved_sizes.hpp"
#include "proofs/sentences.hpp"
#include "proofs/size_set.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::grading {
namespace {

using Sentences = std::vector<std::string>;

constexpr const char* by_hand = "It is left to be marked by hand";

// The first three that are not empty.
std::string paragraph_of(Sentences sentences) {
  std::erase(sentences, "");
  sentences.resize(std::min<std::size_t>(sentences.size(), 3));
  std::string paragraph;
  for (const std::string& sentence : sentences) add_sentence(paragraph, as_sentence(sentence));
  return paragraph;
}

// "a, b and c", or "a, b and 7 more"
std::string listed(std::vector<std::string> items) {
  constexpr std::size_t most_items = 8;
  if (const std::size_t all = items.size(); all > most_items) {
    items.resize(most_items);
    items.back() = fmt::format("{} more", all - most_items + 1);
  }
  if (items.size() == 1) return items.front();
  return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

// Whether the shuffle is a function, and not some lines of one or a whole program.
bool is_function(const Finding& finding) { return !finding.call.function.empty() && finding.call.from == CodePoint{}; }

// "mix() in deal.c", or just "deal.c"
std::string name_of(const Finding& finding) {
  return is_function(finding) ? fmt::format("{}() in {}", finding.call.function, finding.path) : finding.path;
}

std::string your_shuffle(const Finding& finding) {
  return (is_function(finding) ? "Your " : "Your shuffle in ") + name_of(finding);
}

// "on line 7". The file is named if it is not the one that the sentence is about.
std::string on_line(const Problem& problem, const std::string& path) {
  const bool is_elsewhere = !problem.source.empty() && problem.source != path;
  return fmt::format("on line {}{}", problem.place.line, is_elsewhere ? " of " + problem.source : "");
}

std::string placed_cause(const Problem& problem, const std::string& path) {
  return problem.place.line == 0 ? problem.cause : fmt::format("{}, {}", on_line(problem, path), problem.cause);
}

Sentences on_uniform(const Finding& finding) {
  const CheckResult& result = finding.result;
  const auto& claims = result.certificate ? result.certificate->proof.claims : std::vector<kernel::Claim>{};
  const std::string reach =
      result.size_out_of_reach ? fmt::format("; n = {} is out of reach", *result.size_out_of_reach) : "";
  return {fmt::format("{} is fair {}{}", your_shuffle(finding), in_words(sizes_with(kernel::Outcome::uniform, claims)),
                      reach),
          !result.warnings.empty() ? result.warnings.front() : "Nothing needs to change"};
}

std::string evidence_of_bias(const CheckResult& result) {
  if (!result.witness_counts) return result.reason;
  const Counts& counts = *result.witness_counts;
  const auto chance = [&](const OrderCount& entry) { return readable(fraction(entry.count, counts.total)); };
  if (counts.unwanted) {
    return fmt::format("with {} cards it can deal {}, which is no {}", counts.cards, to_text(counts.unwanted->order),
                       counts.space.noun());
  }
  const OrderCount& likeliest = counts.likeliest.front();
  if (counts.rarest.count == 0) {
    return fmt::format("with {} cards it never deals the {} {}", counts.cards, counts.space.noun(),
                       to_text(counts.rarest.order));
  }
  return fmt::format("with {} cards it deals the {} {} with chance {}, but {} with chance {}", counts.cards,
                     counts.space.noun(), to_text(likeliest.order), chance(likeliest), to_text(counts.rarest.order),
                     chance(counts.rarest));
}

std::string remedy_for_bias(const Finding& finding) {
  const DrawIdioms& idioms = front_end_of(finding.language).draws;
  if (const std::optional<WrongRange>& range = finding.wrong_range) {
    return fmt::format("On line {}, draw the partner of position i from {}, as `{}` does{}", range->line,
                       range->reaches_top ? "i to n-1" : "0 to i", range->reaches_top ? idioms.from_i : idioms.up_to_i,
                       range->always_may_stay ? "" : ", and skip the swap if it draws i itself");
  }
  if (!finding.result.remedy.empty()) return finding.result.remedy;
  const int line = finding.draw_line > 0 ? finding.draw_line : finding.call.line;
  if (!finding.is_mended_by_fisher_yates)
    return line > 0 ? fmt::format("Look again at the draws, from line {}", line) : "Look again at its draws";
  return fmt::format("In place of the shuffling at line {}, let i go from n-1 down to 1 and swap card i with card `{}`",
                     line, idioms.up_to_i);
}

Sentences on_faulty(const Finding& finding, const Problem& problem) {
  const CheckResult& result = finding.result;
  return {fmt::format("{} goes wrong{}: {}", your_shuffle(finding),
                      finding.has_fault_of_seeding() ? "" : " with " + counted(result.fault_size, "card"),
                      placed_cause(problem, finding.path)),
          !result.remedy.empty()    ? result.remedy
          : !problem.remedy.empty() ? problem.remedy
                                    : "Follow it by hand with that many cards to see how",
          result.apart_from_seed};
}

Sentences on_undecided(const std::string& subject, const std::string& cause, const std::string& remedy) {
  return {fmt::format("{} could not be judged: {}", subject, cause), by_hand,
          remedy.empty() ? "" : "To have it judged, " + remedy};
}

Sentences sentences_on(const Finding& finding) {
  const CheckResult& result = finding.result;
  const Problem problem = result.problem.value_or(Problem{});
  switch (result.verdict) {
    case Verdict::uniform:
      return on_uniform(finding);
    case Verdict::biased:
      return {fmt::format("{} is biased: {}", your_shuffle(finding), evidence_of_bias(result)),
              remedy_for_bias(finding)};
    case Verdict::faulty:
      return on_faulty(finding, problem);
    case Verdict::undecided:
      return on_undecided(finding.is_shuffle ? your_shuffle(finding) : "Your file " + finding.path,
                          placed_cause(problem, finding.path), problem.remedy);
    case Verdict::error:
      break;
  }
  return {fmt::format("Your file {} has an error {}: {}", finding.path, on_line(problem, finding.path), problem.cause),
          problem.remedy.empty() ? "Mend that line, and see that the program runs" : problem.remedy};
}

}  // namespace

std::string feedback_on(const Finding& finding, std::string_view missing_function) {
  Sentences sentences = sentences_on(finding);
  if (!missing_function.empty() && front_end_of(finding.language).is_real_code &&
      finding.result.verdict != Verdict::error) {
    const std::string in_its_place =
        finding.is_shuffle ? fmt::format(", so {} was judged in its place", name_of(finding)) : "";
    sentences.insert(sentences.begin(), fmt::format("There is no function '{}'{}", missing_function, in_its_place));
  }
  return paragraph_of(std::move(sentences));
}

std::string feedback_on_rivals(std::span<const Finding> rivals) {
  std::vector<std::string> verdicts;
  verdicts.reserve(rivals.size());
  for (const Finding& rival : rivals) {
    const Verdict verdict = rival.result.verdict;
    const Problem problem = rival.result.problem.value_or(Problem{});
    verdicts.push_back(verdict == Verdict::error
                           ? fmt::format("{} has an error {}", name_of(rival), on_line(problem, rival.path))
                           : fmt::format("{} is {}", name_of(rival), name_of(verdict)));
  }
  if (std::ranges::count(rivals, true, &Finding::is_shuffle) > 1) {
    return paragraph_of(
        {"More than one shuffle could be meant: " + listed(verdicts), by_hand, "To have it judged, hand in just one"});
  }
  return paragraph_of({"A file that could not be judged may hold or call your shuffle: " + listed(verdicts), by_hand,
                       "To have it judged, mend that file or leave it out"});
}

std::string feedback_on_supplied(const Finding& finding) {
  return paragraph_of(
      {fmt::format("The only shuffle that was found, {}, seems to be part of a test or a library", name_of(finding)),
       by_hand, "To have it judged, hand in your own source files alone"});
}

std::string feedback_on_nothing(const Submission& submission, const HandedInFile* unread, bool has_starter_code) {
  std::vector<std::string> names;
  names.reserve(submission.files.size());
  for (const HandedInFile& file : submission.files) names.push_back(file.listed);
  const std::string holds = fmt::format("There is no shuffle to judge: the submission {}",
                                        names.empty() ? "is empty" : "holds " + listed(names));
  if (unread != nullptr && unread->setback) {
    const auto& [verdict, problem] = *unread->setback;
    const std::string cause = fmt::format("{} {}", unread->listed, problem.cause);
    if (verdict == Verdict::undecided) return feedback_on_setback({.cause = cause, .remedy = problem.remedy});
    return paragraph_of({holds, "The file " + cause, problem.remedy});
  }
  if (has_starter_code) return paragraph_of({holds, "The starter code is unchanged, so hand in your own version"});
  std::vector<std::string_view> kinds;
  for (const FrontEnd& front_end : front_ends()) kinds.push_back(front_end.extensions.front());
  return paragraph_of(
      {holds, fmt::format("Hand in the source file that has your shuffle ({})", fmt::join(kinds, ", "))});
}

std::string feedback_on_setback(const Problem& problem) {
  return paragraph_of(on_undecided("Your submission", problem.cause, problem.remedy));
}

}  // namespace shuffleproof::grading
