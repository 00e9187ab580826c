#include "enumerate/engines/iteration.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "enumerate/engines/order_chain.hpp"
#include "enumerate/engines/retry_solver.hpp"
#include "enumerate/graph/components.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

// The chances of the states after the draws so far, as whole numbers over one total.
class Iteration {
 public:
  explicit Iteration(const OrderChain& chain) : weights(chain.transitions.size()), chain_(chain) { weights[0] = 1; }

  void draw() {
    poll_deadline();
    const std::size_t cost = 20 + mpz_size(total.get_mpz_t()) * mpz_size(chain_.denominator.get_mpz_t());
    spare_.resize(weights.size());
    std::ranges::fill(spare_, 0);
    for (std::size_t state = 0; state < weights.size(); ++state) {
      ++work_;
      if (weights[state] == 0) continue;
      work_ += cost * chain_.transitions[state].size();
      for (const OrderChain::Transition& next : chain_.transitions[state]) {
        mpz_addmul(spare_[next.target].get_mpz_t(), weights[state].get_mpz_t(), next.weight.get_mpz_t());
      }
    }
    weights.swap(spare_);
    total *= chain_.denominator;
  }

  bool is_past_limit() const { return work_ > limits::loop_work; }

  std::vector<mpz_class> weights;
  mpz_class total = 1;

 private:
  const OrderChain& chain_;
  std::vector<mpz_class> spare_;
  std::uint64_t work_ = 0;
};

// The running paths, folded into a few sums. Where the paths cancel out, so do these; the converse is only likely.
std::vector<mpz_class> sketch_of(const OrderChain& chain, const Iteration& now) {
  std::vector<mpz_class> sums(2 * limits::loop_depth);
  std::minstd_rand mixer;  // NOLINT(cert-msc32-c): the states must be folded alike after every draw
  for (std::size_t state = 0; state < now.weights.size(); ++state) {
    const auto mixed = mixer();
    if (now.weights[state] == 0 || chain.ended.contains(state)) continue;
    mpz_class& sum = sums[state < sums.size() ? state : mixed % sums.size()];
    mpz_addmul_ui(sum.get_mpz_t(), now.weights[state].get_mpz_t(), 1 + mixed / sums.size());
  }
  return sums;
}

// Finds the first linear dependence among vectors by Gaussian elimination, over the rationals or modulo a prime.
class Dependence {
 public:
  explicit Dependence(std::optional<mpz_class> prime = std::nullopt) : prime_(std::move(prime)) {}

  // The multiples of this vector and the earlier ones that add up to 0, if there are any.
  std::optional<std::vector<mpz_class>> add(std::vector<mpz_class> entries) {
    poll_deadline();
    const auto width = std::ssize(entries);
    entries.resize(entries.size() + rows_.size());
    entries.emplace_back(1);
    reduce(entries);
    for (const Row& row : rows_) {
      const mpz_class factor = entries[row.pivot];
      if (factor == 0) continue;
      for (mpz_class& entry : entries) entry *= row.entries[row.pivot];
      for (std::size_t k = 0; k < row.entries.size(); ++k) entries[k] -= factor * row.entries[k];
      reduce(entries);
    }
    const auto pivot =
        std::ranges::find_if(entries, [](const mpz_class& entry) { return entry != 0; }) - entries.begin();
    if (pivot >= width) return std::vector(entries.begin() + width, entries.end());
    rows_.push_back({std::move(entries), static_cast<std::size_t>(pivot)});
    return std::nullopt;
  }

 private:
  struct Row {
    std::vector<mpz_class> entries;  // a sum of vectors, and then the multiple of each that it holds
    std::size_t pivot;
  };

  void reduce(std::vector<mpz_class>& entries) const {
    if (prime_) {
      for (mpz_class& entry : entries) entry %= *prime_;
      return;
    }
    mpz_class common;
    for (const mpz_class& entry : entries) common = gcd(common, entry);
    for (mpz_class& entry : entries) entry /= common;
  }

  std::optional<mpz_class> prime_;
  std::vector<Row> rows_;
};

// Exact elimination is costly, so it waits until the sketches are dependent modulo a prime.
std::optional<std::vector<mpz_class>> propose_weights(const OrderChain& chain) {
  Dependence modular(2'147'483'647);
  std::vector<std::vector<mpz_class>> sketches;
  for (Iteration now(chain); !modular.add(sketches.emplace_back(sketch_of(chain, now))); now.draw()) {
    if (sketches.size() == limits::loop_depth || now.is_past_limit()) return std::nullopt;
  }
  Dependence exact;
  std::optional<std::vector<mpz_class>> weights;
  for (auto sketch = sketches.begin(); !weights && sketch != sketches.end(); ++sketch) weights = exact.add(*sketch);
  if (!weights) return std::nullopt;

  // They are multiples of whole numbers, whose total grows with each draw, and must become multiples of chances.
  mpz_class total = 1;
  mpz_class common;
  for (mpz_class& weight : *weights) {
    weight *= total;
    total *= chain.denominator;
    common = gcd(common, weight);
  }
  for (mpz_class& weight : *weights) weight /= common;
  return weights;
}

std::size_t largest_loop(const Components& components) {
  std::size_t nodes = 0;
  for (std::uint32_t component = 0; component < components.size(); ++component) {
    nodes = std::max(nodes, components.members(component).size());
  }
  return nodes;
}

}  // namespace

bool needs_iteration(const Graph& graph) {
  constexpr std::size_t quick_nodes = 150;
  constexpr int quick_cards = 4;
  if (graph.cards > limits::kernel_counted_cards || graph.cards <= quick_cards) return false;
  const Components components(graph);
  if (largest_loop(components) > quick_nodes) return true;
  MoveTable moves;
  RetrySolver solver(graph, &moves);
  for (std::uint32_t component = 0; component < components.size(); ++component) {
    if (!components.is_loop(component)) continue;
    const std::span<const NodeId> members = components.members(component);
    const auto inside = [&](NodeId node) { return components.of(node) == component; };
    if (solver.moves_cards(members.front(), inside)) return true;
  }
  return false;
}

void require_elimination_in_reach(const Graph& graph) {
  constexpr std::size_t hopeless_nodes = 2000;
  if (largest_loop(Components(graph)) <= hopeless_nodes) return;
  throw Undecided(
      "a loop that tries again has too many cases to work out, as each try depends on what the last one left",
      "try a smaller n");
}

std::optional<Extrapolated> extrapolate(const Graph& graph) {
  const std::optional<OrderChain> chain = order_chain_of(graph);
  std::optional<std::vector<mpz_class>> weights = chain ? propose_weights(*chain) : std::nullopt;
  if (!chain || !weights) return std::nullopt;
  const mpz_class sum = std::accumulate(weights->begin(), weights->end(), mpz_class());
  if (sum == 0) return std::nullopt;

  Extrapolated result{std::move(*weights)};
  std::vector<mpq_class> mixture(chain->transitions.size());
  mpq_class draws_so_far;  // on average; this is extrapolated like the chances
  Iteration now(*chain);
  for (const mpz_class& weight : result.weights) {
    const mpq_class unit = fraction(weight, sum * now.total);
    for (std::size_t state = 0; state < mixture.size() && unit != 0; ++state) {
      if (now.weights[state] != 0) mixture[state] += unit * now.weights[state];
    }
    mpz_class running = now.total;
    for (const auto& [state, deck] : chain->ended) running -= now.weights[state];
    result.expected_draws += fraction(weight, sum) * draws_so_far;
    draws_so_far += fraction(running, now.total);
    now.draw();
  }
  for (std::size_t state = 0; state < mixture.size(); ++state) {
    if (mixture[state] == 0) continue;
    if (!chain->ended.contains(state)) return std::nullopt;  // only the sketches cancelled
    result.chances[chain->ended.at(state)] = mixture[state];
  }
  return result;
}

std::optional<EarlyExcess> find_excess(const Graph& graph) {
  const std::optional<OrderChain> chain = order_chain_of(graph);
  if (!chain) return std::nullopt;
  const OutcomeSpace space = OutcomeSpace::of(graph);
  std::map<Order, std::vector<std::size_t>> states_of;
  for (const auto& [state, deck] : chain->ended) states_of[space.outcome_of(deck)].push_back(state);
  const mpz_class wanted = space.wanted();
  Iteration now(*chain);
  for (std::int64_t depth = 0; !now.is_past_limit(); ++depth, now.draw()) {
    const mpz_class fair_weight = now.total / wanted;
    for (const auto& [outcome, states] : states_of) {
      mpz_class weight;
      for (const std::size_t state : states) weight += now.weights[state];
      if (space.wants(outcome) ? weight > fair_weight : weight > 0) return EarlyExcess{depth, outcome};
    }
  }
  return std::nullopt;
}

}  // namespace shuffleproof
