// `report`: works out every part of the page, each at the best size that is in reach, and then writes it.
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "enumerate/language/syntax.hpp"
#include "report/page/page.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

constexpr int blackboard_cards = 3;
constexpr int most_cards_in_bars = 4;
constexpr int most_cards_in_growth = 9;
constexpr int real_deck = 52;

bool is_faulty(const ResultHead& result) { return result.failure && result.failure->verdict == Verdict::faulty; }

// Works out the lecture on one shuffle. A part that fails costs only that part.
class Preparation {
 public:
  Preparation(const Invocation& invocation, const ShuffleArgument& argument)
      : invocation_(invocation), input_(invocation, argument, Input::Size::optional) {}

  Lecture lecture() && {
    if (!open()) return std::move(lecture_);
    // The quickest first, so that a time limit costs the least.
    draw_out_paths();
    count();
    check(invocation_.sizes);
    if (!lecture_.is_readable()) return std::move(lecture_);
    grow();
    map_positions();
    follow_fault();
    widen_verdict();
    return std::move(lecture_);
  }

 private:
  bool open() {
    ResultHead head;
    input_.attempt(0, head, [&](Shuffle& shuffle) {
      lecture_.source = shuffle.source();
      own_size_ = shuffle.own_size();
      lecture_.is_opened = true;
      const syntax::Program* program = shuffle.syntax_tree();
      lecture_.has_other_arrays = program != nullptr && program->arrays.size() > 1;
    });
    if (invocation_.sizes) asked_size_ = input_.sizes(limits::cards).front();
    if (head.failure) {
      lecture_.source.name = head.shuffle;
      lecture_.check = {.shuffle = head.shuffle, .verdict = head.failure->verdict, .reason = head.failure->reason};
    }
    return !head.failure;
  }

  void check(const std::optional<SizeRange>& sizes) {
    ResultHead head;
    input_.attempt(0, head,
                   [&](Shuffle& shuffle) { lecture_.check = check_shuffle(shuffle, sizes, invocation_.resources); });
    if (head.failure) lecture_.check = {.verdict = head.failure->verdict, .reason = head.failure->reason};
  }

  // Tries the sizes in turn, until one gives figures or a fault.
  template <class Figures, class Attempt>
  Part<Figures> first_in_reach(const std::vector<std::optional<int>>& sizes, Attempt attempt) {
    std::optional<ResultHead> first_failure;
    for (auto size = sizes.begin(); size != sizes.end(); ++size) {
      if (!*size || std::find(sizes.begin(), size, *size) != size) continue;
      Result<Figures> result = attempt(size->value_or(0));
      if (!result.failure || is_faulty(result)) return {std::move(result), first_failure};
      if (!first_failure) first_failure = result;
    }
    return {{first_failure.value_or(ResultHead{})}};
  }

  TreeResult tree_at(int n) {
    TreeResult result;
    const auto work = [&](const Graph& graph) {
      result.figures = tree_of(graph, *input_.shuffle().machine(n), limits::page_leaves);
    };
    input_.attempt_on_graph(n, result, work, Effort::glance);
    return result;
  }

  void draw_out_paths() {
    // Four cards are a bonus for a shuffle that stands alone: side by side, trees are best compared at one size.
    if (asked_size_ >= most_cards_in_bars && invocation_.shuffles.size() == 1) {
      lecture_.tree = {tree_at(most_cards_in_bars)};
      if (!lecture_.tree.result.failure) return;
    }
    const int n = std::min(asked_size_.value_or(blackboard_cards), blackboard_cards);
    lecture_.tree = first_in_reach<PathTree>({n, 2, own_size_}, [&](int cards) { return tree_at(cards); });
  }

  DistributionResult count_at(int n, Listing listing, Effort effort) {
    DistributionResult result;
    if (n > limits::page_counted_cards) {
      input_.attempt(n, result, [&](Shuffle&) {
        throw Undecided(fmt::format("the page counts all n! orders of up to {} cards", limits::page_counted_cards));
      });
      return result;
    }
    const auto work = [&](const Graph& graph) {
      if (effort == Effort::glance && graph.edges.size() * order_count(n) > limits::page_growth_work) {
        throw Undecided("counting it would hold up the page; `count` goes further");
      }
      const CountRequest request{.every_order = listing != Listing::none};
      result.figures = distribution_of(count_orders(graph, request, invocation_.resources), listing);
    };
    input_.attempt_on_graph(n, result, work, effort);
    return result;
  }

  void count() {
    const std::optional<int> own = own_size_ <= limits::page_counted_cards ? own_size_ : std::nullopt;
    const std::optional<int> fallback = asked_size_ > most_cards_in_bars ? most_cards_in_bars : blackboard_cards;
    lecture_.distribution = first_in_reach<Distribution>(
        {asked_size_, own, fallback, own_size_}, [&](int n) { return count_at(n, Listing::by_order, Effort::full); });
  }

  void grow() {
    const DistributionResult& counted = lecture_.distribution.result;
    for (int n = 2; n <= std::max(most_cards_in_growth, counted.failure ? 0 : counted.n); ++n) {
      DistributionResult result = n == counted.n ? counted : count_at(n, Listing::none, Effort::glance);
      if (result.failure) {
        lecture_.growth_end = result;
        return;
      }
      lecture_.growth.push_back(std::move(result));
    }
  }

  // A graph that is small at twenty cards grows slowly enough to be worth the full effort at a real deck.
  Effort effort_for(int n) {
    constexpr int trial_cards = 20;
    const bool check_gave_up = lecture_.check.verdict == Verdict::undecided;
    if (n == asked_size_.value_or(own_size_.value_or(0))) return check_gave_up ? Effort::glance : Effort::full;
    if (n < trial_cards) return Effort::glance;
    ResultHead trial;
    input_.attempt_on_graph(
        trial_cards, trial, [](const Graph&) {}, Effort::glance);
    return trial.failure ? Effort::glance : Effort::full;
  }

  void map_positions() {
    const auto if_large = [](std::optional<int> n) { return n > limits::page_counted_cards ? n : std::nullopt; };
    const std::optional<int> grown = lecture_.growth.empty() ? std::nullopt : std::optional(lecture_.growth.back().n);
    const std::vector<std::optional<int>> sizes{if_large(asked_size_), if_large(own_size_), real_deck, own_size_,
                                                grown};
    lecture_.positions = first_in_reach<PositionTable>(sizes, [&](int n) {
      PositionsResult result;
      if (n > limits::page_mapped_cards) {
        input_.attempt(n, result, [&](Shuffle&) {
          throw Undecided(
              fmt::format("the page maps up to {} cards; `positions` goes further", limits::page_mapped_cards));
        });
      } else {
        input_.attempt_on_graph(
            n, result, [&](const Graph& graph) { result.figures = position_table(graph, invocation_.resources); },
            effort_for(n));
      }
      return result;
    });
  }

  std::optional<ResultHead> first_fault() {
    const ResultHead growth_end = lecture_.growth_end.value_or(ResultHead{});
    for (const ResultHead* part : std::initializer_list<const ResultHead*>{
             &lecture_.tree.result, &lecture_.distribution.result, &growth_end, &lecture_.positions.result}) {
      if (is_faulty(*part)) return *part;
    }
    if (lecture_.check.verdict != Verdict::faulty) return std::nullopt;
    ResultHead head;
    input_.attempt_on_graph(std::atoi(lecture_.check.sizes.c_str()), head, [](const Graph&) {});
    return is_faulty(head) ? std::optional(head) : std::nullopt;
  }

  void follow_fault() {
    const std::optional<ResultHead> fault = first_fault();
    if (!fault) return;
    TraceResult& result = lecture_.failing_path.emplace(TraceResult{*fault});
    if (!fault->failure || !fault->failure->path) return;
    const std::vector<std::int64_t>& draws = fault->failure->path->draws;
    if (draws.size() * fault->n > limits::page_traced_cards) return;
    ResultHead unused;
    input_.attempt(fault->n, unused,
                   [&](Shuffle& shuffle) { result.figures = trace_path(*shuffle.machine(fault->n), fault->n, draws); });
  }

  // The figures can go to sizes that `check` did not try. If they show something worse, the verdict must say so.
  void widen_verdict() {
    if (asked_size_ || lecture_.check.verdict == Verdict::faulty) return;
    if (own_size_ && lecture_.check.verdict != Verdict::undecided) return;  // that size is the one that matters
    std::optional<int> worse;
    if (lecture_.check.verdict != Verdict::biased) {
      const PositionsResult& positions = lecture_.positions.result;
      if (!positions.failure && !positions.figures.is_flat()) worse = positions.n;
      if (!lecture_.growth.empty() && !lecture_.growth.back().figures.counts.uniform())
        worse = lecture_.growth.back().n;
    }
    if (lecture_.failing_path) worse = lecture_.failing_path->n;
    if (worse) check(SizeRange{*worse, *worse});
  }

  const Invocation& invocation_;
  Input input_;
  std::optional<int> asked_size_;
  std::optional<int> own_size_;
  Lecture lecture_;
};

}  // namespace

ExitStatus run_report(const Invocation& invocation, Output& output) {
  if (invocation.output_path.empty() && isatty(STDOUT_FILENO) != 0) {
    throw InputError("report writes a web page; name its file, as in -o report.html");
  }
  std::vector<Lecture> lectures;
  ExitStatus status = ExitStatus::answered;
  for (const ShuffleArgument& argument : invocation.shuffles) {
    const DeadlineScope scope(Deadline::after(invocation.timeout_seconds));
    const CheckResult& check = lectures.emplace_back(Preparation(invocation, argument).lecture()).check;
    if (check.verdict == Verdict::uniform || check.verdict == Verdict::biased) continue;
    fmt::print(stderr, "shuffleproof: {}{}\n",
               check.verdict == Verdict::error
                   ? ""
                   : fmt::format("{}: {}: ", printable(argument.name), name_of(check.verdict)),
               printable(check.reason));
    status = std::max(status, status_of(check.verdict));
  }
  write_page(output, lectures);
  return status;
}

}  // namespace shuffleproof
