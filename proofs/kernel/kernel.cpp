#include "proofs/kernel/kernel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "proofs/kernel/rules.hpp"
#include "support/limits.hpp"

namespace shuffleproof::kernel {
namespace {

// Arithmetic may start at n = 0, but a deck has a card.
bool valid(const SizeRange& sizes, const Subject& subject) {
  const int least = std::holds_alternative<ShuffleSubject>(subject) ? 1 : 0;
  return sizes.first >= least && sizes.first <= sizes.last.value_or(sizes.first);
}

// The facts are in ascending order of their first size.
bool covered(const Claim& claim, const std::vector<Claim>& facts) {
  std::int64_t reached = claim.sizes.first - 1;
  for (const Claim& fact : facts) {
    if (fact.outcome != claim.outcome || fact.goal != claim.goal || fact.sizes.first - 1 > reached) continue;
    if (!fact.sizes.last) return true;
    reached = std::max(reached, *fact.sizes.last);
  }
  return claim.sizes.last && reached >= *claim.sizes.last;
}

int within_limit(std::int64_t cards) {
  if (cards > limits::cards) throw Undecided(fmt::format("n = {} is past the limit of {} cards", cards, limits::cards));
  return static_cast<int>(cards);
}

Serves goals_of(const auto& rule) {
  if constexpr (requires { rule.serves; }) return rule.serves;
  return {};
}

// Whether the result is a sample is known only from the graph.
bool may_serve(const Serves& serves, Goal goal) {
  return std::array{serves.order, serves.set, serves.derangement, serves.cycle}[static_cast<std::size_t>(goal)];
}

}  // namespace

const ShuffleSubject& Context::shuffle() const {
  require(std::holds_alternative<ShuffleSubject>(checker_.subject_), Premise::subject_fits, "the rule needs a shuffle");
  return std::get<ShuffleSubject>(checker_.subject_);
}

const ArithmeticSubject& Context::arithmetic() const {
  require(std::holds_alternative<ArithmeticSubject>(checker_.subject_), Premise::subject_fits,
          "the rule needs a divisor and a dividend");
  return std::get<ArithmeticSubject>(checker_.subject_);
}

int Context::one_size() const {
  shuffle();
  require(claim.sizes.last == claim.sizes.first, Premise::one_size, "the rule speaks of one size at a time");
  return within_limit(claim.sizes.first);
}

const Graph& Context::graph() const {
  const Graph& graph = checker_.graph(one_size());
  admit(graph);
  return graph;
}

Graph Context::folded_graph() const {
  const int cards = one_size();
  std::optional<Graph> folded = shuffle().fold ? shuffle().fold(cards) : std::nullopt;
  if (!folded || folded->loop_tests.empty()) throw Rejection{Premise::subject_fits, "the shuffle has no long loop"};
  admit(*folded);
  return std::move(*folded);
}

KeySort Context::key_sort() const {
  const int cards = one_size();
  std::optional<KeySort> sort = shuffle().key_sort ? shuffle().key_sort(cards) : std::nullopt;
  if (!sort) throw Rejection{Premise::subject_fits, "the shuffle is not just riffles, or a sort by random keys"};
  checker_.assumed_by_step_.add(sort->notes.assumptions);
  return std::move(*sort);
}

void Context::admit(const Graph& graph) const {
  require(graph.cards == claim.sizes.first, Premise::graph_well_formed, "the graph is for another size");
  require(graph.result_size() >= 0 && graph.result_size() <= graph.cards, Premise::graph_well_formed,
          "the result has more cards than the deck");
  require(!graph.sample || claim.goal == Goal::set || (claim.goal == Goal::order && serves_.ordered_sample),
          Premise::goal_served, "the rule or the goal needs a whole deck, and the result is a sample");
  require(claim.goal != Goal::derangement || graph.cards >= 2, Premise::goal_served, "one card has no derangement");
  checker_.assumed_by_step_.add(graph.notes.assumptions);
}

const Flow& Context::flow() const {
  const Graph& explored = graph();
  if (!checker_.flow_) checker_.flow_ = std::make_unique<const Flow>(explored, shuffle().memory_bytes);
  return *checker_.flow_;
}

WantedOutcomes Context::wanted() const {
  const Graph& explored = graph();
  return {claim.goal, static_cast<std::size_t>(explored.cards), static_cast<std::size_t>(explored.result_size())};
}

Checker::Checker(Subject subject) : subject_(std::move(subject)) {}
Checker::~Checker() = default;

const Graph& Checker::graph(std::int64_t cards) {
  if (graph_ && graph_->cards == cards) return *graph_;
  const int size = within_limit(cards);
  flow_.reset();
  graph_.reset();
  return graph_.emplace(std::get<ShuffleSubject>(subject_).explore(size));
}

std::variant<Conclusion, Rejection> Checker::apply(const Step& step) {
  try {
    require(valid(step.claim.sizes, subject_), Premise::sizes_valid, "these are not sizes");
    const Serves serves = std::visit([](const auto& rule) { return goals_of(rule); }, step.rule);
    require(may_serve(serves, step.claim.goal), Premise::goal_served, "the rule does not serve this goal");
    assumed_by_step_ = {};
    const Context context(*this, step.claim, serves);
    Conclusion conclusion = std::visit([&](const auto& rule) { return derive(rule, context); }, step.rule);
    if (conclusion.outcome != step.claim.outcome) {
      return Rejection{Premise::outcome_matches, fmt::format("it shows '{}', not '{}'", name_of(conclusion.outcome),
                                                             name_of(step.claim.outcome))};
    }
    derived_.push_back(step.claim);
    assumed_.add(assumed_by_step_);
    return conclusion;
  } catch (const Rejection& rejection) {
    return rejection;
  }
}

std::variant<Theorem, Rejection> Checker::conclude(const std::vector<Claim>& claims) const {
  if (claims.empty()) return Rejection{Premise::has_claim, "it claims nothing"};
  std::vector<Claim> facts = derived_;
  std::sort(facts.begin(), facts.end(), [](const Claim& a, const Claim& b) { return a.sizes.first < b.sizes.first; });
  for (std::size_t index = 0; index < claims.size(); ++index) {
    const Claim& claim = claims[index];
    if (!valid(claim.sizes, subject_)) {
      return Rejection{Premise::sizes_valid, fmt::format("claim {}: these are not sizes", index + 1)};
    }
    if (!covered(claim, facts)) {
      return Rejection{Premise::claim_derived, fmt::format("claim {}: the steps do not show '{}' at all of its sizes",
                                                           index + 1, name_of(claim.outcome))};
    }
  }
  return Theorem(claims, assumed_);
}

std::variant<Theorem, Rejection> check(Subject subject, const Proof& proof) {
  Checker checker(std::move(subject));
  for (std::size_t index = 0; index < proof.steps.size(); ++index) {
    auto result = checker.apply(proof.steps[index]);
    if (auto* rejection = std::get_if<Rejection>(&result)) {
      const std::string_view rule = rule_names[proof.steps[index].rule.index()];
      rejection->cause = fmt::format("step {} ({}): {}", index + 1, rule, rejection->cause);
      return *rejection;
    }
  }
  return checker.conclude(proof.claims);
}

}  // namespace shuffleproof::kernel
