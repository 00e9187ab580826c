// Chooses what an answer of `check` says after its first line, and in which order. Every format reads this one list.
#include <fmt/format.h>

#include <utility>

#include "proofs/check.hpp"
#include "proofs/sentences.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

std::string when_it_fails(const FaultPath& path) {
  if (path.draws.empty()) return "On every run, whatever the draws.";
  std::string text = fmt::format("After the draw{} {}, on a path with chance {}.", path.draws.size() > 1 ? "s" : "",
                                 fmt::join(path.draws, ","), readable(path.chance));
  if (path.any_fault == 1) return text + " Every run fails.";
  if (path.any_fault && *path.any_fault != path.chance)
    text += fmt::format(" In all, a run fails with chance {}.", readable(*path.any_fault));
  return text;
}

// The remarks on the verdict itself: all but the subject, the call and the warnings.
class Findings {
 public:
  Findings(const CheckResult& result, Detail detail) : result_(result), is_full_(detail == Detail::full) {}

  std::vector<Remark> list() && {
    if (result_.fault) {
      add_fault(*result_.fault);
    } else if (result_.verdict == Verdict::uniform || result_.verdict == Verdict::biased) {
      add_reason();
    } else if (result_.verdict == Verdict::undecided && result_.problem) {
      add_obstacle(*result_.problem);
    } else {
      add("Cause", result_.reason);
    }
    add("Sizes", is_full_ ? result_.scope : result_.brief_scope);
    for (const std::string& assumption : is_full_ ? result_.assumes : result_.brief_assumes) add("Assumes", assumption);
    return std::move(remarks_);
  }

 private:
  void add(const char* label, const std::string& text) {
    if (!text.empty()) remarks_.push_back({label, text});
  }

  void add_obstacle(Problem problem) {
    const std::string remedy = as_sentence(std::exchange(problem.remedy, {}));
    add("Cause", problem.message() + (problem.excerpt.empty() ? "." : ""));
    add("Remedy", remedy);
  }

  void add_fault(const FaultPath& path) {
    Problem problem = path.problem();
    const std::string general_remedy = as_sentence(std::exchange(problem.remedy, {}));
    // A bad seed is no matter of one size or of one path.
    const bool gives_path = is_full_ || path.fault.kind != FaultKind::seeding;
    const bool gives_size = gives_path && result_.sizes != std::to_string(result_.fault_size);
    std::string text = (gives_size ? fmt::format("at n = {}, ", result_.fault_size) : "") + problem.message() + '.';
    add_sentence(text, result_.apart_from_seed);
    add("Fault", text);
    if (gives_path) add("When", when_it_fails(path));
    add("Mistake", result_.mistake);
    add("Remedy", result_.remedy.empty() ? general_remedy : result_.remedy);
  }

  // A known mistake explains a bias better than the proof does, so a brief answer gives only the mistake.
  void add_reason() {
    const bool gives_proof = is_full_ || result_.mistake.empty();
    std::string why = as_sentence(result_.brief_reason);
    if (is_full_) add_sentence(why, result_.argument);
    if (gives_proof) add("Why", why);
    add("Mistake", result_.mistake);
    // An example on fewer cards says little about the size that was asked for, which so needs a figure of its own.
    const bool is_example_smaller = result_.smallest_failing_size.value_or(result_.first_size) < result_.first_size;
    const bool has_figure = gives_proof && result_.reason_has_figure;
    if (is_full_ || (!has_figure && (is_example_smaller || result_.witness.empty()))) add("Bias", result_.bias);
    if (is_full_ || !has_figure || is_example_smaller || result_.witness_counts) add("Example", result_.witness);
    add("Other goal", result_.meets);
    add("Remedy", result_.remedy);
  }

  const CheckResult& result_;
  bool is_full_;
  std::vector<Remark> remarks_;
};

}  // namespace

std::vector<Remark> CheckResult::remarks(Detail detail) const {
  std::vector<Remark> all;
  if (!subject.empty() && (detail == Detail::full || call.empty())) all.push_back({"About", subject});
  if (!call.empty()) all.push_back({"Call", call});
  for (Remark& remark : Findings(*this, detail).list()) all.push_back(std::move(remark));
  for (const std::string& warning : warnings) all.push_back({"Warning", warning});
  return all;
}

std::string CheckResult::paragraph(Detail detail) const {
  std::string text;
  std::string last_label;
  for (const Remark& remark : Findings(*this, detail).list()) {
    const bool is_first = text.empty();
    if (!is_first && !text.ends_with('.')) text += '.';
    add_sentence(text, is_first || remark.label == last_label ? remark.text : remark.label + ": " + remark.text);
    if (is_first) add_sentence(text, caveat);
    last_label = remark.label;
  }
  return text;
}

}  // namespace shuffleproof
