#include "proofs/edit_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>
#include <utility>
#include <vector>

#include "languages/table.hpp"
#include "proofs/proved_sizes.hpp"
#include "support/deadline.hpp"

namespace shuffleproof {
namespace {

using Edits = std::vector<Edit>;  // in the order of the text, and apart from each other

// The part of the text, with those edits made that lie in it.
std::string edited(std::string_view text, Span part, const Edits& edits) {
  std::string result;
  for (const Edit& edit : edits) {
    if (edit.text.begin < part.begin || edit.text.end > part.end) continue;
    result += text.substr(part.begin, edit.text.begin - part.begin);
    part.begin = edit.text.end;
    const bool is_new_line = edit.text.begin == edit.text.end;
    if (is_new_line && edit.kind != Edit::Kind::origin && !text.ends_with('\n')) result += '\n';
    result += edit.replacement + (is_new_line ? "\n" : "");
  }
  return result += text.substr(part.begin, part.end - part.begin);
}

Source edited(Source source, const Edits& edits) {
  source.text = edited(source.text, {0, source.text.size()}, edits);
  return source;
}

std::string edits_in_words(std::string_view text, const Edits& edits) {
  std::vector<std::string> steps;
  std::optional<Span> shown;
  for (const Edit& edit : edits) {
    if (edit.text.begin == edit.text.end) {
      steps.push_back(fmt::format("add the line `{}` at the {}", edit.replacement,
                                  edit.kind == Edit::Kind::origin ? "top" : "end"));
    } else if (std::exchange(shown, edit.clause) != edit.clause) {
      Edits own;
      std::ranges::copy_if(edits, std::back_inserter(own),
                           [&](const Edit& each) { return each.clause == edit.clause; });
      steps.push_back(fmt::format("in line {}, change `{}` to `{}`", edit.line, edited(text, edit.clause, {}),
                                  edited(text, edit.clause, own)));
    }
  }
  std::string sentence = fmt::format("{}.", fmt::join(steps, ", and "));
  sentence[0] = static_cast<char>(std::toupper(sentence[0]));
  return sentence;
}

class EditSearch {
 public:
  EditSearch(Shuffle& shuffle, const std::optional<SizeRange>& asked, std::int64_t failing_size,
             const Resources& resources)
      : shuffle_(shuffle), asked_(asked), failing_size_(failing_size), resources_(resources) {
    resources_.progress = [](double) {};
    // A few cards rule most edits out quickly, and any that is right at one size by luck. But a program that was
    // written for 52 cards faults on a few, and may go on doing so.
    const int few = std::max(3, shuffle.least_size() + 1);
    const Graph graph = shuffle.graph(few, Effort::glance);
    if (!graph.unfinished && graph.faults.empty()) few_result_size_ = graph.result_size();
    test_sizes_ = {few, few + 1, few + 2};
    if (failing_size > few + 2 && !graph.faults.empty()) test_sizes_ = {failing_size};
  }

  std::optional<Mended> run(bool suspects_origin) {
    Edits edits = front_end_of(shuffle_.source().language).small_edits(shuffle_.source());
    for (const Edit& edit : edits) {
      if (std::optional<Mended> mended = attempt({edit})) return mended;
    }
    std::erase_if(edits, [&](const Edit& edit) {
      return edit.kind != Edit::Kind::bound && !(edit.kind == Edit::Kind::origin && suspects_origin);
    });
    for (std::size_t second = 0; second < edits.size() && has_work_left(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        const auto [early, late] = std::ranges::minmax(edits[first], edits[second], {}, &Edit::text);
        if (early.text.end > late.text.begin) continue;
        if (std::optional<Mended> mended = attempt({early, late})) return mended;
      }
    }
    return std::nullopt;
  }

 private:
  // Work counts bytes of text and edges of graphs. An edit that meets a limit, or passes the tests, costs much more.
  static constexpr std::uint64_t most_work = 300'000;
  static constexpr std::uint64_t long_attempt = most_work / 6;

  bool has_work_left() const { return work_ < most_work; }

  std::optional<Mended> attempt(const Edits& edits) {
    if (!has_work_left()) return std::nullopt;
    poll_deadline();
    work_ += shuffle_.source().text.size() / 4 + 100;
    try {
      const std::unique_ptr<Shuffle> other = open_shuffle(edited(shuffle_.source(), edits), resources_.memory_bytes);
      Prover prover(*other, Effort::glance, resources_);
      if (!passes_tests(*other, prover)) return std::nullopt;
      work_ += long_attempt;
      const std::optional<SizeSet> sizes = uniform_sizes(*other);
      if (!sizes) return std::nullopt;
      return Mended{
          fmt::format("{} It is then uniform {}.", edits_in_words(shuffle_.source().text, edits), in_words(*sizes)),
          other->source().text};
    } catch (const InputError&) {
      return std::nullopt;
    } catch (const Undecided&) {
      work_ += long_attempt;
      return std::nullopt;
    }
  }

  bool passes_tests(const Shuffle& other, Prover& prover) {
    if (other.goal() != shuffle_.goal() ||
        (shuffle_.own_least_size() > 1 && other.least_size() != shuffle_.least_size()))
      return false;
    return std::ranges::all_of(test_sizes_, [&](std::int64_t n) {
      const Graph& graph = prover.checker().graph(n);
      work_ += graph.edges.size();
      // A sample of another size is no remedy.
      if (n == test_sizes_.front() && few_result_size_.value_or(graph.result_size()) != graph.result_size())
        return false;
      if (!graph.faults.empty()) return false;
      const std::optional<ProvedStep> proved = prover.by_graph(n);
      return proved && proved->step.claim.outcome == kernel::Outcome::uniform;
    });
  }

  std::optional<SizeSet> uniform_sizes(Shuffle& other) const {
    Prover prover(other, Effort::glance, resources_);
    SizeSet sizes;
    bool covers_failure = false;
    for (const ProvedStep& proved : prove_sizes(prover, other, asked_, resources_.progress).steps) {
      const kernel::Claim& claim = proved.step.claim;
      if (claim.outcome != kernel::Outcome::uniform) return std::nullopt;
      covers_failure |= claim.sizes.first <= failing_size_ && failing_size_ <= claim.sizes.last.value_or(INT64_MAX);
      append(sizes, claim.sizes);
    }
    return covers_failure ? std::optional(sizes) : std::nullopt;
  }

  Shuffle& shuffle_;
  std::optional<SizeRange> asked_;
  std::int64_t failing_size_;
  Resources resources_;
  std::vector<std::int64_t> test_sizes_;
  std::optional<int> few_result_size_;
  std::uint64_t work_ = 0;
};

}  // namespace

std::optional<Mended> mend(Shuffle& shuffle, const std::optional<SizeRange>& asked, std::int64_t failing_size,
                           const Resources& resources) {
  if (front_end_of(shuffle.source().language).small_edits == nullptr) return std::nullopt;
  bool suspects_origin = false;
  on_the_side([&] {
    suspects_origin =
        is_sound_from_other_origin(shuffle, static_cast<int>(std::min(failing_size, real_deck)), resources);
  });
  return EditSearch(shuffle, asked, failing_size, resources).run(suspects_origin);
}

bool is_sound_from_other_origin(const Shuffle& shuffle, int cards, const Resources& resources) {
  const auto small_edits = front_end_of(shuffle.source().language).small_edits;
  if (small_edits == nullptr) return false;
  const Edits edits = small_edits(shuffle.source());
  const auto edit = std::ranges::find(edits, Edit::Kind::origin, &Edit::kind);
  if (edit == edits.end()) return false;
  const std::unique_ptr<Shuffle> other = open_shuffle(edited(shuffle.source(), {*edit}), resources.memory_bytes);
  // One size alone could be luck.
  return std::ranges::all_of(std::array{cards, cards + 3}, [&](int n) {
    const Graph graph = other->graph(n, Effort::glance);
    return !graph.unfinished && !find_fault(graph);
  });
}

}  // namespace shuffleproof
