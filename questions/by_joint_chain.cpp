// Answers from the joint chances of a few cards or positions, which are in reach for a real deck.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "questions/methods.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

// How many of the orders that a goal wants have some cards in given positions. A fair sample is the first cards of a
// fair deck. The number depends only on the kind of the placing, so sums are kept for each kind.
class FairOrders {
 public:
  FairOrders(Goal goal, int cards, std::size_t placed) : goal_(goal) {
    const std::size_t rest = cards - placed;
    total_ = factorial(goal == Goal::cycle ? cards - 1 : cards);
    if (goal != Goal::derangement) {
      ways_.push_back(factorial(goal == Goal::cycle ? rest - 1 : rest));
      return;
    }
    total_ = with_none_at_home(cards, cards);
    for (std::size_t kind = 0; kind <= placed; ++kind)
      ways_.push_back(kind <= rest ? with_none_at_home(rest, rest - kind) : 0);
  }

  // None if no wanted order has it. For a derangement: how many of the other cards find their own position taken.
  std::optional<std::size_t> kind_of(std::span<const Slot> cards, std::span<const Slot> positions) const {
    if (!needs_whole_deck(goal_)) return 0;
    std::size_t displaced = 0;
    for (std::size_t start = 0; start < cards.size(); ++start) {
      std::size_t next = start;
      const auto follow = [&] {
        next = static_cast<std::size_t>(std::ranges::find(cards, positions[next]) - cards.begin());
      };
      follow();
      displaced += next == cards.size() ? 1 : 0;
      while (goal_ == Goal::cycle && next != start && next != cards.size()) follow();
      if (next == start) return std::nullopt;  // a card at home, or a cycle that closes too soon
    }
    return goal_ == Goal::cycle ? 0 : displaced;
  }

  std::size_t kinds() const { return ways_.size(); }
  const mpz_class& ways(std::size_t kind) const { return ways_[kind]; }
  const mpz_class& total() const { return total_; }

 private:
  // The orders of some cards of which `with_home` must avoid a position each, by inclusion and exclusion.
  static mpz_class with_none_at_home(std::size_t cards, std::size_t with_home) {
    mpz_class sum;
    mpz_class term = factorial(cards);
    for (std::size_t at_home = 0; at_home < with_home; ++at_home) {
      sum += term;
      term = -term * (with_home - at_home) / ((at_home + 1) * (cards - at_home));
    }
    return sum + term;
  }

  Goal goal_;
  mpz_class total_;
  std::vector<mpz_class> ways_;
};

std::size_t state_of(const Support& support, int cards) {
  return std::accumulate(support.slots.begin(), support.slots.end(), std::size_t{0},
                         [&](std::size_t state, Slot slot) { return state * cards + slot; });
}

mpq_class fair_mean_of(const std::vector<std::int64_t>& values, const Support& support, int cards,
                       const FairOrders& fair) {
  std::vector<mpz_class> sums(fair.kinds());
  for_each_placing(support, cards, [&](std::size_t state, auto placed, auto positions) {
    if (const std::optional<std::size_t> kind = values[state] != 0 ? fair.kind_of(placed, positions) : std::nullopt)
      sums[*kind] += values[state];
  });
  mpz_class sum;
  for (std::size_t kind = 0; kind < sums.size(); ++kind) sum += sums[kind] * fair.ways(kind);
  return fraction(sum, fair.total());
}

// Divides the values by their greatest common divisor, and returns that.
std::int64_t take_common_factor(std::vector<std::int64_t>& values) {
  std::int64_t factor = 0;
  for (const std::int64_t value : values) {
    factor = value == INT64_MIN ? 1 : std::gcd(factor, value);
    if (factor == 1) return 1;
  }
  for (std::int64_t& value : values) value /= std::max<std::int64_t>(factor, 1);
  return factor;
}

using TermsBySupport = std::map<Support, std::vector<const Term*>>;

// Of the terms whose supports are like this one in kind and number. Those with the same table of values, as all the
// terms of `inversions` have, share one pass.
ChanceFigures mean_of(const Graph& graph, const Flow& flow, const Question& question, const TermsBySupport& terms,
                      const Resources& resources) {
  const Support& like = terms.begin()->first;
  const FairOrders fair(graph.goal, graph.cards, like.slots.size());
  ChanceFigures figures;
  std::map<std::vector<std::int64_t>, ChainStart> passes;
  for (const auto& [support, members] : terms) {
    std::vector<std::int64_t> values = tabulate(question, support, members);
    figures.fair_mean += fair_mean_of(values, support, graph.cards, fair);
    resources.require_memory(mpz_class(passes.size() + 1) * values.size() * sizeof(std::int64_t),
                             "the values of this question");
    if (const std::int64_t factor = take_common_factor(values))
      passes[std::move(values)].push_back({state_of(support, graph.cards), factor});
  }
  if (passes.empty()) return figures;

  std::vector<const std::vector<std::int64_t>*> tables;
  std::vector<ChainStart> starts;
  for (auto& [values, start] : passes) {
    tables.push_back(&values);
    starts.push_back(std::move(start));
  }
  std::vector<mpz_class> sums(starts.size());
  run_joint_chain(flow, like.followed, like.slots.size(), starts, resources,
                  [&](std::size_t start, std::size_t state, const mpz_class& weight) {
                    sums[start] += weight * (*tables[start])[state];
                  });
  figures.mean = fraction(std::accumulate(sums.begin(), sums.end(), mpz_class()), flow.total());
  return figures;
}

}  // namespace

ChanceFigures answer_by_joint_chain(const Graph& graph, const Question& question, const Term& whole,
                                    const Resources& resources) {
  const Support support = whole.support().value_or(Support{});
  require_workable(question, mpz_class(steps_for(question, whole)) * chain_states(graph.cards, support.slots.size()));
  const std::vector<std::int64_t> values = tabulate(question, support, std::array{&whole});
  Tally tally;
  const FairOrders fair(graph.goal, graph.cards, support.slots.size());
  for_each_placing(support, graph.cards, [&](std::size_t state, auto cards, auto positions) {
    const std::optional<std::size_t> kind = fair.kind_of(cards, positions);
    if (kind && fair.ways(*kind) != 0) tally[values[state]].fair += fair.ways(*kind);
  });
  const ChainStart start{{state_of(support, graph.cards), 1}};
  run_joint_chain(
      flow_of(graph, Folding::single_arcs), support.followed, support.slots.size(), {&start, 1}, resources,
      [&](std::size_t /*start*/, std::size_t state, const mpz_class& weight) { tally[values[state]].own += weight; });
  return tally.figures();
}

ChanceFigures answer_by_linearity(const Graph& graph, const Question& question, const Resources& resources) {
  const std::vector<Term> terms = terms_of(question);
  std::map<std::pair<Followed, std::size_t>, TermsBySupport> alike;
  mpz_class steps;
  for (const Term& term : terms) {
    const std::optional<Support> support = term.support();
    const std::size_t states = support && std::ssize(support->slots) < graph.cards
                                   ? chain_states(graph.cards, support->slots.size())
                                   : SIZE_MAX;
    if (!support || states == SIZE_MAX) {
      question.refuse(
          term.node->place,
          "this depends on too many cards and positions to follow, and there are too many outcomes to count",
          "ask about at most three cards or three positions, or for a sum of such questions");
    }
    // Tabulating is slower than counting, as it also works out the fair value.
    constexpr int steps_per_state = 10;
    steps += mpz_class(states) * steps_per_state;
    require_workable(question, steps);
    steps += mpz_class(states) * steps_for(question, term);
    alike[{support->followed, support->slots.size()}][*support].push_back(&term);
  }
  const Flow flow = flow_of(graph, Folding::single_arcs);
  ChanceFigures figures;
  for (const auto& [shape, members] : alike) {
    const ChanceFigures part = mean_of(graph, flow, question, members, resources);
    figures.mean += part.mean;
    figures.fair_mean += part.fair_mean;
  }
  return figures;
}

}  // namespace shuffleproof
