#include "report/page/lecture.hpp"

#include <algorithm>
#include <climits>

#include "languages/pseudocode/syntax.hpp"
#include "proofs/proved_sizes.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

constexpr int sizes_in_growth = 8;

// Sizes to try, the best first. One that is absent, is below the least or has come before is skipped.
using Choices = std::vector<std::optional<int>>;

// Tries the sizes in turn, until one gives figures or a fault.
template <class Figures, class Attempt>
Part<Figures> first_in_reach(const Choices& sizes, int least, Attempt attempt) {
  std::optional<ResultHead> first_failure;
  for (auto choice = sizes.begin(); choice != sizes.end(); ++choice) {
    const std::optional<int> size = *choice;
    if (!size || *size < least || std::find(sizes.begin(), choice, size) != choice) continue;
    Result<Figures> result = attempt(*size);
    if (!result.failure || result.is_faulty()) return {std::move(result), first_failure};
    if (!first_failure) first_failure = result;
  }
  return {{first_failure.value_or(ResultHead{})}};
}

class Preparation {
 public:
  Preparation(Shuffle& shuffle, const LectureRequest& request, const Resources& resources)
      : shuffle_(shuffle), request_(request), resources_(resources), own_size_(shuffle.own_size()) {
    if (request.sizes) asked_size_ = static_cast<int>(std::min<std::int64_t>(request.sizes->first, INT_MAX));
    lecture_.source = shuffle.source();
    if (request.run) lecture_.source.name = RunOfRange{lecture_.source.name, request.run->values}.label();
    lecture_.goal = shuffle.goal();
    // Three cards have too few samples, or derangements, to show anything.
    if (lecture_.goal != Goal::order || least_ > 1) blackboard_ = bar_cards_ = std::max(4, least_ + 2);
    const syntax::Program* program = shuffle.syntax_tree();
    lecture_.has_other_arrays = program != nullptr && program->arrays.size() > 1;
  }

  Lecture lecture() && {
    // The quickest first, so that a time limit costs the least.
    draw_out_paths();
    count();
    check(request_.sizes);
    grow();
    map_positions();
    square_verdict_with_figures();
    follow_fault();
    if (lecture_.tree.result.failure && !lecture_.failing_path) on_the_side([&] { deal_one_path(); });
    return std::move(lecture_);
  }

 private:
  ResultHead out_of_reach(int n, std::string cause) const {
    return {
        .shuffle = lecture_.source.name, .n = n, .failure = Failure{Verdict::undecided, {.cause = std::move(cause)}}};
  }

  // The figures that `work` makes of the graph, or the fault, error or limit that stands in their way.
  template <class Figures, class Work>
  Result<Figures> attempt(int n, Effort effort, Work work) {
    Result<Figures> result{{.shuffle = lecture_.source.name, .n = n}};
    try {
      work_on_graph(shuffle_.graph(n, effort), result, [&](const Graph& graph) { result.figures = work(graph); });
    } catch (...) {
      result.failure = current_failure();
    }
    resources_.progress(1);
    return result;
  }

  ResultHead explore(int n, Effort effort) {
    return attempt<bool>(n, effort, [](const Graph&) { return true; });
  }

  void check(const std::optional<SizeRange>& sizes) {
    lecture_.check = check_shuffle(shuffle_, sizes, resources_);
    lecture_.check.shuffle = lecture_.source.name;
    if (request_.run) lecture_.check.run = {shuffle_.source().name, request_.run->values};
    resources_.progress(1);
    if (lecture_.check.verdict == Verdict::error) throw InputError(lecture_.check.problem.value_or(Problem{}));
  }

  TreeResult tree_at(int n) {
    return attempt<PathTree>(n, Effort::glance, [&](const Graph& graph) {
      return tree_of(graph, *shuffle_.machine(n), limits::page_leaves);
    });
  }

  void draw_out_paths() {
    // Four cards are a bonus for a shuffle that stands alone: side by side, trees are best compared at one size.
    if (asked_size_ >= bar_cards_ && request_.stands_alone) {
      lecture_.tree = {tree_at(bar_cards_)};
      if (!lecture_.tree.result.failure) return;
    }
    const int n = std::max(least_, std::min(asked_size_.value_or(blackboard_), blackboard_));
    lecture_.tree =
        first_in_reach<PathTree>({n, blackboard_ - 1, own_size_}, least_, [&](int cards) { return tree_at(cards); });
  }

  DistributionResult count_at(int n, Listing listing, Effort effort) {
    const std::string too_many =
        fmt::format("the page counts all n! orders of up to {} cards", limits::page_counted_cards);
    const bool may_be_sample = lecture_.goal == Goal::set || (lecture_.goal == Goal::order && least_ > 1);
    if (n > limits::page_counted_cards && !may_be_sample) return {out_of_reach(n, too_many)};
    return attempt<Distribution>(n, effort, [&](const Graph& graph) {
      const OutcomeSpace space = OutcomeSpace::of(graph);
      if (n > limits::page_counted_cards && space.possible() > limits::page_counted_samples) {
        throw Undecided(space.is_sample() ? fmt::format("there are {}, and the page counts up to {}",
                                                        counted(space.possible(), space.noun()),
                                                        with_commas(limits::page_counted_samples))
                                          : too_many);
      }
      if (effort == Effort::glance && graph.edges.size() * space.possible() > limits::page_growth_work) {
        throw Undecided("counting it would hold up the page, but `count` goes further");
      }
      return distribution_of(count_orders(graph, {.every_order = listing != Listing::none}, resources_), listing);
    });
  }

  void count() {
    const std::optional<int> own = own_size_ <= limits::page_counted_cards ? own_size_ : std::nullopt;
    const int fallback = asked_size_ > bar_cards_ ? bar_cards_ : blackboard_;
    lecture_.distribution = first_in_reach<Distribution>({asked_size_, own, fallback, own_size_}, least_, [&](int n) {
      return count_at(n, Listing::by_order, Effort::full);
    });
  }

  void grow() {
    const DistributionResult& counted = lecture_.distribution.result;
    const int first = std::max(2, least_);
    for (int n = first; n < first + sizes_in_growth || (n == counted.n && !counted.failure); ++n) {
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
    return n < trial_cards || explore(trial_cards, Effort::glance).failure ? Effort::glance : Effort::full;
  }

  PositionsResult positions_at(int n) {
    if (n > limits::page_mapped_cards) {
      return {out_of_reach(
          n, fmt::format("the page maps up to {} cards, but `positions` goes further", limits::page_mapped_cards))};
    }
    return attempt<PositionTable>(n, effort_for(n),
                                  [&](const Graph& graph) { return position_table(graph, resources_); });
  }

  void map_positions() {
    const auto if_large = [](std::optional<int> n) { return n > limits::page_counted_cards ? n : std::nullopt; };
    const std::optional<int> grown = lecture_.growth.empty() ? std::nullopt : std::optional(lecture_.growth.back().n);
    const Choices sizes{if_large(asked_size_), if_large(own_size_), int{real_deck}, own_size_, grown, blackboard_};
    lecture_.positions = first_in_reach<PositionTable>(sizes, least_, [&](int n) { return positions_at(n); });
  }

  // The verdict's own comes first, so that the page tells of one fault at one size.
  std::optional<ResultHead> first_fault() {
    if (const CheckResult& check = lecture_.check; check.fault) {
      const int n = static_cast<int>(check.fault_size);
      return ResultHead{check.shuffle, n, explore(n, Effort::glance).notes, faulty(*check.fault)};
    }
    return fault_in_figures();
  }

  std::optional<ResultHead> fault_in_figures() const {
    const ResultHead growth_end = lecture_.growth_end.value_or(ResultHead{});
    for (const ResultHead* part : std::initializer_list<const ResultHead*>{
             &lecture_.tree.result, &lecture_.distribution.result, &growth_end, &lecture_.positions.result}) {
      if (part->is_faulty()) return *part;
    }
    return std::nullopt;
  }

  void follow_fault() {
    const std::optional<ResultHead> fault = first_fault();
    if (!fault) return;
    for (ResultHead* part :
         std::initializer_list<ResultHead*>{&lecture_.distribution.result, &lecture_.positions.result}) {
      if (part->is_faulty()) *part = *fault;
    }
    if (lecture_.growth.empty() && lecture_.growth_end && lecture_.growth_end->is_faulty()) lecture_.growth_end = fault;
    TraceResult& result = lecture_.failing_path.emplace(TraceResult{*fault});
    if (!fault->failure || !fault->failure->path) return;
    const std::vector<std::int64_t>& draws = fault->failure->path->draws;
    if (draws.size() * fault->n > limits::page_traced_cards) return;
    on_the_side([&] { result.figures = trace_path(*shuffle_.machine(fault->n), fault->n, draws); });
  }

  void deal_one_path() {
    const int n = own_size_ && lecture_.distribution.result.n != blackboard_ ? *own_size_ : blackboard_;
    const std::unique_ptr<Machine> machine = shuffle_.machine(n);
    Trace trace = trace_path(*machine, n, Seed{1});
    if (trace.fault || trace.steps.size() > limits::tree_draws) return;
    const ResultHead head{.shuffle = lecture_.source.name,
                          .n = n,
                          .notes = machine->notes(),
                          .goal = lecture_.goal,
                          .sample = trace.sample};
    lecture_.one_path = {head, std::move(trace)};
  }

  // A fault or a bias that the figures show and the verdict does not. They can go to sizes that `check` did not try.
  std::optional<VerdictAtSize> worse_verdict() const {
    const Verdict verdict = lecture_.check.verdict;
    if (verdict == Verdict::faulty) return std::nullopt;
    if (const std::optional<ResultHead> fault = fault_in_figures()) return VerdictAtSize{Verdict::faulty, fault->n};
    if (verdict == Verdict::biased) return std::nullopt;
    for (const DistributionResult& result : lecture_.growth) {
      if (!result.figures.counts.uniform()) return VerdictAtSize{Verdict::biased, result.n};
    }
    const DistributionResult& counted = lecture_.distribution.result;
    if (!counted.failure && !counted.figures.counts.uniform()) return VerdictAtSize{Verdict::biased, counted.n};
    const PositionsResult& positions = lecture_.positions.result;
    if (!positions.failure && !positions.figures.is_flat()) return VerdictAtSize{Verdict::biased, positions.n};
    return std::nullopt;
  }

  // The verdict moves to the worse size, unless -n or the code has named the size that matters.
  void square_verdict_with_figures() {
    const bool is_pinned = asked_size_ || (own_size_ && lecture_.check.verdict != Verdict::undecided);
    if (const std::optional<VerdictAtSize> worse = worse_verdict(); worse && !is_pinned)
      check(SizeRange{worse->n, worse->n});
    lecture_.worse_than_verdict = worse_verdict();
  }

  Shuffle& shuffle_;
  const LectureRequest& request_;
  const Resources& resources_;
  std::optional<int> own_size_;
  std::optional<int> asked_size_;
  int least_ = shuffle_.least_size();
  int blackboard_ = 3;  // cards that can be followed by hand
  int bar_cards_ = 4;   // cards whose bars can all be labelled
  Lecture lecture_;
};

}  // namespace

Lecture prepare_lecture(Shuffle& shuffle, const LectureRequest& request, const Resources& resources) {
  return Preparation(shuffle, request, resources).lecture();
}

}  // namespace shuffleproof
