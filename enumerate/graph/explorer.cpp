#include "enumerate/graph/explorer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "enumerate/graph/faults.hpp"
#include "enumerate/graph/move_table.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/interner.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"
#include "support/resources.hpp"

namespace shuffleproof {
namespace {

struct Work {
  std::uint64_t nodes = 0;
  std::uint64_t edges = 0;
  std::uint64_t bytes = 0;
  std::uint64_t steps = 0;

  constexpr Work operator/(std::uint64_t parts) const {
    return {nodes / parts, edges / parts, bytes / parts, steps / parts};
  }
  constexpr Work operator*(std::uint64_t times) const {
    return {nodes * times, edges * times, bytes * times, steps * times};
  }
  bool exceeds(const Work& other) const {
    return nodes > other.nodes || edges > other.edges || bytes > other.bytes || steps > other.steps;
  }
  // Lists and tables hold more than they need, as they grow.
  std::uint64_t memory() const {
    return bytes + bytes / 2 + 2 * (nodes * (sizeof(Node) + sizeof(std::string_view)) + edges * sizeof(Edge));
  }
  Work operator+(const Work& more) const {
    return {nodes + more.nodes, edges + more.edges, bytes + more.bytes, steps + more.steps};
  }
};

constexpr Work full_effort{limits::graph_nodes, limits::graph_edges, limits::graph_bytes, limits::graph_steps};
constexpr Work glance = full_effort / 50;

class Explorer final : public Outcomes {
 public:
  Explorer(Machine& machine, int cards, const Work& allowed, std::uint64_t memory_bytes)
      : machine_(machine), allowed_(allowed), memory_bytes_(memory_bytes) {
    graph_.cards = cards;
    add_node({});
    add_node({.kind = NodeKind::end});
  }

  Graph run(const std::vector<std::int64_t>* lead, Shortcut& shortcut) && {
    const auto take_shortcut = [&] {
      has_shortcut_ = false;
      return shortcut && graph_.faults.empty() ? std::exchange(shortcut, {})() : std::nullopt;
    };
    has_shortcut_ = static_cast<bool>(shortcut);
    const Work for_search = allowed_ / 8;
    NodeId node = Graph::start;
    try {
      // Breadth first, so that the first fault found is the nearest.
      for (Work next_look = glance; node < graph_.nodes.size(); ++node) {
        if (!expand_unless_wide(node) || graph_.nodes.size() > many()) {
          if (std::optional<Graph> reduced = take_shortcut()) return std::move(*reduced);
          expand_unless_wide(node);
        }
        if (!graph_.faults.empty() || is_trapped_ || !spent_.exceeds(next_look)) continue;
        // The graph is large. If it is faulty anyway, it deserves less effort.
        if (!next_look.exceeds(glance)) search_for_fault(node, spent_ + glance / 4);
        if (!graph_.faults.empty()) {
          allowed_ = spent_ + full_effort / 10;
        } else if (find_fault(graph_)) {
          is_trapped_ = true;
          allowed_ = spent_ + glance;
        }
        next_look = next_look * 4;
      }
    } catch (const Undecided& limit) {
      if (std::optional<Graph> reduced = take_shortcut()) return std::move(*reduced);
      graph_.unfinished = limit.problem();
      allowed_ = spent_ + for_search;
      try {
        search_for_fault(node, allowed_);
      } catch (const Undecided&) {
        // The graph already says why it is unfinished.
      }
    }
    if (graph_.unfinished && lead != nullptr) follow(*lead);
    graph_.moves = std::move(moves_).release();
    graph_.notes = machine_.notes();
    if (graph_.notes.doubt_of_loops) withdraw_trap(*graph_.notes.doubt_of_loops);
    return std::move(graph_);
  }

 private:
  // More nodes than a shuffle needs that has a few states for each card, and more edges than one of those has.
  std::size_t many() const { return 1000 + 8 * static_cast<std::size_t>(graph_.cards); }

  // A machine refuses any other fault that is in doubt, but cannot see that no draw leads out of a loop.
  void withdraw_trap(Problem doubt) {
    const std::optional<FaultPath> path = graph_.faults.empty() ? find_fault(graph_) : std::nullopt;
    if (!path) return;
    doubt.place = path->fault.place;
    doubt.cause = fmt::format("{}, but that may rest on {}", path->fault.cause, doubt.cause);
    graph_.unfinished = doubt;
    graph_.nodes = {{}, {.kind = NodeKind::end}};
    graph_.edges.clear();
    graph_.loop_tests.clear();
  }

  struct WideNode {};

  // False if it has left the node unexplored, for the shortcut to be tried first.
  bool expand_unless_wide(NodeId node) {
    if (graph_.nodes[node].kind != NodeKind::unexplored) return true;
    try {
      interruptible_ = node;
      expand(node);
      return true;
    } catch (const WideNode&) {
      graph_.edges.resize(graph_.nodes[node].first_edge);
      graph_.nodes[node].edge_count = 0;
      return false;
    }
  }

  void expand(NodeId node) {
    poll_deadline();
    current_ = node;
    graph_.nodes[node].first_edge = static_cast<std::uint32_t>(graph_.edges.size());
    graph_.nodes[node].edge_count = 0;
    if (node == Graph::start) {
      machine_.start(*this);
    } else {
      machine_.resume(state_of_[node], *this);
    }
    graph_.nodes[node].kind = node == Graph::start ? NodeKind::start : NodeKind::draw;
    std::ranges::sort(std::span(graph_.edges).subspan(graph_.nodes[node].first_edge), {},
                      [](const Edge& edge) { return edge.draws.first; });
  }

  // Depth first, to reach the ends of paths in a graph that is too wide to finish.
  void search_for_fault(NodeId done, Work until) {
    std::vector<NodeId> stack;
    for (NodeId node = done + 1; node < graph_.nodes.size(); ++node) stack.push_back(node);
    while (!stack.empty() && graph_.faults.empty() && !spent_.exceeds(until)) {
      const NodeId node = stack.back();
      stack.pop_back();
      if (graph_.nodes[node].kind != NodeKind::unexplored) continue;
      expand(node);
      for (const Edge& edge : graph_.edges_of(node)) stack.push_back(edge.target);
    }
  }

  // Where a limit cuts the graph off depends on the size of its states, so a saved path may lie beyond the cut.
  void follow(const std::vector<std::int64_t>& draws) try {
    allowed_ = spent_ + full_effort;
    const auto edges_of = [&](NodeId node) {
      if (graph_.nodes[node].kind == NodeKind::unexplored) expand(node);
      return graph_.edges_of(node);
    };
    if (edges_of(Graph::start).empty()) return;
    NodeId last = edges_of(Graph::start).front().target;
    for (const std::int64_t value : draws) {
      const auto edges = edges_of(last);
      const auto edge =
          std::ranges::find_if(edges, [&](const Edge& each) { return index_in(each.draws, value).has_value(); });
      if (edge == edges.end()) return;
      last = edge->target;
    }
    std::set<NodeId> seen{last};
    for (std::vector<NodeId> stack{last}; !stack.empty() && !seen.contains(Graph::end);) {
      const NodeId node = stack.back();
      stack.pop_back();
      for (const Edge& edge : edges_of(node)) {
        if (seen.insert(edge.target).second) stack.push_back(edge.target);
      }
    }
  } catch (const Undecided&) {
    // The graph already says why it is unfinished.
  }

  void draw(Place place, Weight total) override {
    graph_.nodes[current_].place = place;
    total_ = total;
  }

  void loop_test() override { graph_.loop_tests.push_back(current_); }

  void next(const DrawRun& draws, Weight weight, std::span<const Shift> move, std::string_view state) override {
    const Interner::Entry entry = states_.add(state);
    if (entry.is_new) {
      node_of_state_.push_back(add_node({}, states_[entry.id]));
      spent_.bytes += state.size() + Interner::overhead_bytes;
    }
    add_edge(draws, weight, move, node_of_state_[entry.id]);
  }

  void end(const DrawRun& draws, Weight weight, std::span<const Shift> move) override {
    sample(draws, weight, move, graph_.cards);
  }

  void sample(const DrawRun& draws, Weight weight, std::span<const Shift> move, int size) override {
    if (std::exchange(has_ended_, true) && size != graph_.result_size()) {
      throw Undecided(
          fmt::format("the result has {} on one path and {} on another", counted(graph_.result_size(), "card"), size),
          "a fair sample has a fixed size");
    }
    if (size != graph_.cards) graph_.sample = size;
    add_edge(draws, weight, move, Graph::end);
  }

  void fault(const DrawRun& draws, Weight weight, const Fault& fault) override {
    // The verdict is now known. Going on a little keeps small graphs whole.
    if (graph_.faults.empty()) allowed_ = spent_ + glance;
    const auto [entry, is_new] = node_of_fault_.try_emplace(fault);
    if (is_new) {
      entry->second = add_node(
          {.kind = NodeKind::fault, .place = fault.place, .fault = static_cast<std::uint32_t>(graph_.faults.size())});
      graph_.faults.push_back(fault);
    }
    add_edge(draws, weight, {}, entry->second);
  }

  void spend(std::uint64_t steps, std::uint64_t bytes) override {
    constexpr int steps_between_polls_log2 = 20;
    if ((spent_.steps + steps) >> steps_between_polls_log2 != spent_.steps >> steps_between_polls_log2) poll_deadline();
    spent_.steps += steps;
    spent_.bytes += bytes;
    if (spent_.nodes > allowed_.nodes) refuse(counted(allowed_.nodes, "setting") + " of its variables");
    if (spent_.edges > allowed_.edges) refuse(counted(allowed_.edges, "result") + " of its draws");
    if (spent_.bytes > allowed_.bytes) refuse(readable_bytes(allowed_.bytes) + " of data");
    if (spent_.steps > allowed_.steps) refuse(counted(allowed_.steps, "step"));
    if (spent_.memory() > memory_bytes_) {
      refuse_more_memory("following this shuffle", memory_bytes_);
    }
  }

  [[noreturn]] void refuse(const std::string& size) const {
    const Node& widest = *std::ranges::max_element(graph_.nodes, {}, &Node::edge_count);
    const std::string cause = "this shuffle is too large to follow, with more than " + size;
    if (widest.edge_count > 1000 + 4 * static_cast<std::uint32_t>(graph_.cards)) {
      throw Undecided(
          fmt::format("{}, as each of the many values of the draw on line {} counts", cause, widest.place.line),
          "draw from a smaller range, or reduce the value before the next draw");
    }
    throw Undecided(Problem{
        .cause =
            cause + ", as happens when it remembers earlier draws in flags, keys or a counter, or draws very often",
        .remedy = graph_.cards > 3 ? "try a smaller n" : "give each loop a bound",
        .kind = ProblemKind::too_large});
  }

  NodeId add_node(const Node& node, std::string_view state = {}) {
    graph_.nodes.push_back(node);
    state_of_.push_back(state);
    return static_cast<NodeId>(spent_.nodes++);
  }

  void add_edge(const DrawRun& draws, Weight weight, std::span<const Shift> move, NodeId target) {
    const std::size_t known_moves = moves_.size();
    graph_.edges.push_back({draws, chance_of(weight), moves_.add(move), target});
    if (++graph_.nodes[current_].edge_count > many() && has_shortcut_ && current_ == interruptible_) throw WideNode();
    ++spent_.edges;
    spend(move.size(), moves_.size() > known_moves ? move.size_bytes() + Interner::overhead_bytes : 0);
  }

  ChanceId chance_of(Weight weight) {
    const auto [entry, is_new] = chance_of_weight_.try_emplace({weight, total_});
    if (is_new) {
      const mpq_class chance = fraction(to_integer(weight), to_integer(total_));
      entry->second = chance_ids_.try_emplace(chance, graph_.chances.size()).first->second;
      if (entry->second == graph_.chances.size()) graph_.chances.push_back(chance);
    }
    return entry->second;
  }

  struct Share {
    Weight weight;
    Weight total;
    auto operator<=>(const Share&) const = default;
  };

  Machine& machine_;
  Work allowed_;
  std::uint64_t memory_bytes_;
  Work spent_;
  Graph graph_;
  NodeId current_ = Graph::start;
  Weight total_ = 1;
  bool has_ended_ = false;
  bool has_shortcut_ = false;  // that is still to be tried
  NodeId interruptible_ = Graph::start;
  bool is_trapped_ = false;  // a loop is known that no draw leads out of
  MoveTable moves_;
  Interner states_;
  std::vector<NodeId> node_of_state_;
  std::vector<std::string_view> state_of_;
  std::map<Fault, NodeId> node_of_fault_;
  std::map<Share, ChanceId> chance_of_weight_;
  std::map<mpq_class, ChanceId> chance_ids_;
};

}  // namespace

Move move_to_front(std::span<const Slot> result, int cards) {
  std::vector<bool> in_result(cards);
  Move move;
  Slot to = 0;
  const auto place = [&](Slot from) {
    if (from != to) move.push_back({to, from});
    ++to;
  };
  for (const Slot from : result) {
    in_result[from] = true;
    place(from);
  }
  for (int from = 0; from < cards; ++from) {
    if (!in_result[from]) place(static_cast<Slot>(from));
  }
  return move;
}

Graph explore(Machine& machine, int cards, Effort effort, std::uint64_t memory_bytes,
              const std::vector<std::int64_t>* lead, Shortcut shortcut) {
  return until_guesses_hold([&] {
    return Explorer(machine, cards, effort == Effort::full ? full_effort : glance, memory_bytes).run(lead, shortcut);
  });
}

}  // namespace shuffleproof
