#include "enumerate/engines/iteration.hpp"

#include <algorithm>
#include <random>
#include <unordered_map>

#include "enumerate/engines/retry_solver.hpp"
#include "enumerate/graph/components.hpp"
#include "support/deadline.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

// The chances of the states after some number of draws, as whole numbers over one denominator.
struct Snapshot {
  std::vector<mpz_class> weights;
  mpz_class total = 1;
};

class OrderChain {
 public:
  struct State {
    NodeId node;
    Order deck;
  };

  // None if there are too many states.
  static std::optional<OrderChain> of(const Graph& graph) {
    if (graph.cards > limits::kernel_counted_cards) return std::nullopt;
    OrderChain chain;
    for (const mpq_class& chance : graph.chances) chain.denominator_ = lcm(chain.denominator_, chance.get_den());
    for (const mpq_class& chance : graph.chances) chain.numerators_.emplace_back(chance * chain.denominator_);

    std::unordered_map<std::uint64_t, std::size_t> numbers;
    const auto state_after = [&](const Order& before, const Edge& edge) {
      Order deck = after_move(before, graph.moves[edge.move]);
      const auto [entry, is_new] = numbers.emplace(rank_of(deck) << 32 | edge.target, chain.states_.size());
      if (is_new) chain.states_.push_back({edge.target, std::move(deck)});
      return entry->second;
    };
    state_after(first_order(graph.cards), graph.edges_of(Graph::start).front());
    for (std::size_t next = 0, transitions = 0; next < chain.states_.size(); ++next) {
      poll_deadline();
      const State state = chain.states_[next];
      std::vector<Transition>& onward = chain.transitions_.emplace_back();
      for (const Edge& edge : graph.edges_of(state.node))
        onward.push_back({state_after(state.deck, edge), edge.chance});
      transitions += onward.size();
      if (chain.states_.size() > limits::loop_states || transitions > limits::graph_edges) return std::nullopt;
    }
    return chain;
  }

  const std::vector<State>& states() const { return states_; }
  bool has_ended(std::size_t state) const { return states_[state].node == Graph::end; }
  bool is_past_limit() const { return work_ > limits::loop_work; }

  Snapshot first() const {
    Snapshot snapshot{std::vector<mpz_class>(states_.size())};
    snapshot.weights[0] = 1;
    return snapshot;
  }

  Snapshot after_draw(const Snapshot& before) {
    poll_deadline();
    Snapshot after{std::vector<mpz_class>(states_.size()), before.total * denominator_};
    const std::size_t cost = 20 + mpz_size(before.total.get_mpz_t()) * mpz_size(denominator_.get_mpz_t());
    for (std::size_t state = 0; state < states_.size(); ++state) {
      const mpz_class& weight = before.weights[state];
      work_ += 1 + (weight == 0 ? 0 : cost * (1 + transitions_[state].size()));
      if (weight == 0) continue;
      if (has_ended(state)) after.weights[state] += weight * denominator_;
      for (const Transition& next : transitions_[state]) {
        mpz_addmul(after.weights[next.target].get_mpz_t(), weight.get_mpz_t(), numerators_[next.chance].get_mpz_t());
      }
    }
    return after;
  }

 private:
  struct Transition {
    std::size_t target;
    ChanceId chance;
  };

  std::vector<State> states_;
  std::vector<std::vector<Transition>> transitions_;
  mpz_class denominator_ = 1;
  std::vector<mpz_class> numerators_;  // of the graph's chances
  std::uint64_t work_ = 0;
};

// The running paths, folded into a few sums. Where the paths cancel out, so do these; the converse is only likely.
std::vector<mpq_class> sketch_of(const OrderChain& chain, const Snapshot& snapshot) {
  std::vector<mpz_class> sums(2 * limits::loop_depth);
  std::minstd_rand mixer;  // NOLINT(cert-msc32-c): every snapshot must be folded alike
  for (std::size_t state = 0; state < snapshot.weights.size(); ++state) {
    const auto mixed = mixer();
    if (chain.has_ended(state)) continue;
    mpz_class& sum = sums[state < sums.size() ? state : mixed % sums.size()];
    mpz_addmul_ui(sum.get_mpz_t(), snapshot.weights[state].get_mpz_t(), 1 + mixed / sums.size());
  }
  std::vector<mpq_class> sketch;
  sketch.reserve(sums.size());
  for (const mpz_class& sum : sums) sketch.push_back(fraction(sum, snapshot.total));
  return sketch;
}

// The first linear dependence among the sketches, by Gaussian elimination.
std::optional<std::vector<mpq_class>> propose_weights(OrderChain& chain) {
  struct Row {
    std::vector<mpq_class> entries;  // a sketch, and then the weights of the snapshots that make it up
    std::size_t pivot;
  };
  std::vector<Row> rows;
  std::uint64_t work = 0;
  for (Snapshot now = chain.first(); rows.size() < limits::loop_depth; now = chain.after_draw(now)) {
    std::vector<mpq_class> entries = sketch_of(chain, now);
    const auto width = std::ssize(entries);
    entries.resize(entries.size() + rows.size());
    entries.emplace_back(1);
    for (const Row& row : rows) {
      if (entries[row.pivot] == 0) continue;
      const mpq_class factor = entries[row.pivot] / row.entries[row.pivot];
      for (std::size_t k = 0; k < row.entries.size(); ++k) entries[k] -= factor * row.entries[k];
      const std::size_t limbs = mpz_size(factor.get_den_mpz_t());
      work += row.entries.size() * (100 + limbs * (100 + limbs));
    }
    const auto pivot =
        std::ranges::find_if(entries, [](const mpq_class& entry) { return entry != 0; }) - entries.begin();
    if (pivot >= width) return std::vector(entries.begin() + width, entries.end());
    if (chain.is_past_limit() || work > limits::loop_work) break;
    rows.push_back({std::move(entries), static_cast<std::size_t>(pivot)});
  }
  return std::nullopt;
}

}  // namespace

bool needs_iteration(const Graph& graph) {
  constexpr std::size_t quick_nodes = 150;
  constexpr int quick_cards = 4;
  if (graph.cards > limits::kernel_counted_cards || graph.cards <= quick_cards) return false;
  const Components components(graph);
  MoveTable moves;
  RetrySolver solver(graph, &moves);
  for (std::uint32_t component = 0; component < components.size(); ++component) {
    if (!components.is_loop(component)) continue;
    const std::span<const NodeId> members = components.members(component);
    const auto inside = [&](NodeId node) { return components.of(node) == component; };
    if (members.size() > quick_nodes || solver.moves_cards(members.front(), inside)) return true;
  }
  return false;
}

std::optional<Extrapolated> extrapolate(const Graph& graph) {
  std::optional<OrderChain> chain = OrderChain::of(graph);
  std::optional<std::vector<mpq_class>> weights = chain ? propose_weights(*chain) : std::nullopt;
  if (!chain || !weights) return std::nullopt;
  mpq_class sum;
  for (const mpq_class& weight : *weights) sum += weight;
  if (sum == 0) return std::nullopt;
  for (mpq_class& weight : *weights) weight /= sum;

  Extrapolated result{std::move(*weights)};
  std::vector<mpq_class> mixture(chain->states().size());
  mpq_class draws_so_far;  // on average; this is extrapolated like the chances
  Snapshot now = chain->first();
  for (const mpq_class& weight : result.weights) {
    const mpq_class unit = weight / now.total;
    mpz_class running;
    for (std::size_t state = 0; state < mixture.size(); ++state) {
      if (unit != 0 && now.weights[state] != 0) mixture[state] += unit * now.weights[state];
      if (!chain->has_ended(state)) running += now.weights[state];
    }
    result.expected_draws += weight * draws_so_far;
    draws_so_far += fraction(running, now.total);
    now = chain->after_draw(now);
  }
  for (std::size_t state = 0; state < mixture.size(); ++state) {
    if (mixture[state] == 0) continue;
    if (!chain->has_ended(state)) return std::nullopt;  // only the sketches cancelled
    result.chances[chain->states()[state].deck] = mixture[state];
  }
  return result;
}

std::optional<EarlyExcess> find_excess(const Graph& graph, const OutcomeSpace& space) {
  std::optional<OrderChain> chain = OrderChain::of(graph);
  if (!chain) return std::nullopt;
  std::map<Order, std::vector<std::size_t>> states_of;
  for (std::size_t state = 0; state < chain->states().size(); ++state) {
    if (chain->has_ended(state)) states_of[space.outcome_of(chain->states()[state].deck)].push_back(state);
  }
  const mpz_class wanted = space.wanted();
  Snapshot now = chain->first();
  for (std::int64_t depth = 0; !chain->is_past_limit(); ++depth, now = chain->after_draw(now)) {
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
