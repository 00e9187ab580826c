#include "enumerate/reductions/redraws.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "enumerate/graph/move_table.hpp"
#include "enumerate/reductions/run_reader.hpp"
#include "support/deadline.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace redraws {
namespace {

// Targets of edges, until the nodes that they stand for are known.
constexpr NodeId next_try = UINT32_MAX;
constexpr NodeId next_turn = UINT32_MAX - 1;

// Which real states a turn is checked from.
enum class Cover {
  free_and_taken,     // each item is free in one, and taken in one
  taken_in_each_turn  // and more, each item was taken in each turn so far in one
};
struct NeedsEachTurn {};

// A point in a turn at which a try can begin. There are two if the draw is written once more inside the loop.
struct TryStart {
  Pattern pattern;
  std::vector<WatchedState> states;  // that fit it, one for each path
  NodeId node = 0;
};

// For each draw of a try so far, the chance that it is simply made again. Items that are picked with equal chances
// by each route are picked with equal chances after any given number of draws.
using Route = std::vector<mpq_class>;

void widen(std::optional<Pattern>& pattern, const Pattern& more) {
  if (pattern) return pattern->widen(more);
  pattern = more;
}

class Induction {
 public:
  Induction(WatchedMachine& machine, int cards, Cover cover) : machine_(machine), cards_(cards), cover_(cover) {
    graph_.cards = cards;
    graph_.reduction = Reduction::redraws;
    graph_.nodes = {{.kind = NodeKind::start, .edge_count = 1}, {.kind = NodeKind::end}};
    graph_.edges.push_back({{}, chance_id(1), Graph::unmoved, next_turn});
  }

  Graph run() && {
    const WatchedState first = machine_.start();
    reader_.emplace(guess_items(first, cards_, [&](const WatchedState& state) { return resume(state); }), cards_);
    std::optional<TryStart> start = TryStart{reader_->first_pattern(first), {first}};
    while (start) start = check_turn(std::move(*start));
    lead(next_turn, Graph::end);
    if (reader_->result_size() != cards_) graph_.sample = reader_->result_size();
    graph_.moves = std::move(moves_).release();
    graph_.notes = machine_.notes();
    return std::move(graph_);
  }

 private:
  // What the tries from one start come to, on all the paths.
  struct Tries {
    const TryStart& start;
    std::optional<Pattern> taking;  // changes to the start's pattern
    std::optional<Pattern> refusing;
    std::vector<WatchedState> refused;
    bool ends = false;
  };

  // The try from one start, on one path. Only the first path's gets nodes in the graph.
  struct Try {
    Tries& all;
    std::size_t path = 0;
    std::map<Route, std::vector<mpq_class>> chances;  // of picking each item
  };

  // Returns the start of the next turn, or none if the program ends.
  std::optional<TryStart> check_turn(TryStart first) {
    require_cover();
    const bool is_last = std::ssize(paths_[0]) + 1 == cards_;
    extensions_ = is_last ? std::vector<Extension>{}
                          : (cover_ == Cover::free_and_taken ? extend_to_cover : extend_in_rotation)(paths_, cards_);
    extended_.assign(extensions_.size(), {});
    first.node = add_node();
    lead(next_turn, first.node);

    std::optional<Pattern> next;
    bool ends = false;
    std::vector<TryStart> starts{std::move(first)};
    for (std::size_t index = 0; index < starts.size(); ++index) {
      Tries tries = check_tries(starts[index]);
      ends = ends || tries.ends;
      if (tries.taking) widen(next, starts[index].pattern.with(*tries.taking));
      if (!tries.refusing) continue;
      Pattern again = starts[index].pattern.with(*tries.refusing);
      const auto known = std::ranges::find_if(starts, [&](const TryStart& each) { return each.pattern.covers(again); });
      if (known != starts.end()) {
        lead(next_try, known->node);
        continue;
      }
      constexpr std::size_t most_starts = 4;
      require(starts.size() < most_starts);
      starts.push_back({std::move(again), std::move(tries.refused), add_node()});
      lead(next_try, starts.back().node);
    }
    require(ends != next.has_value());
    if (ends) return std::nullopt;

    std::vector<History> longer;
    for (const Extension& extension : extensions_)
      longer.emplace_back(paths_[extension.path]).push_back(extension.item);
    paths_ = std::move(longer);
    return TryStart{std::move(*next), std::move(extended_)};
  }

  void require_cover() const {
    const int turn = static_cast<int>(paths_[0].size());
    std::vector<std::size_t> times_taken(cards_);
    std::vector<bool> taken_in(static_cast<std::size_t>(cards_) * turn);
    for (const History& history : paths_) {
      for (int earlier = 0; earlier < turn; ++earlier) {
        ++times_taken[history[earlier]];
        taken_in[earlier * cards_ + history[earlier]] = true;
      }
    }
    for (const std::size_t times : times_taken) require(times < paths_.size() && (times > 0 || turn == 0));
    require(cover_ == Cover::free_and_taken || std::ranges::all_of(taken_in, std::identity()));
  }

  Tries check_tries(const TryStart& start) {
    Tries tries{start};
    for (std::size_t path = 0; path < paths_.size(); ++path) {
      Try one{tries, path};
      follow(one, start.pattern, {start.pattern.control}, start.states[path], {}, 1, start.node);
      require(!one.chances.empty());
      for (const auto& [route, chances] : one.chances) require(std::ranges::count(chances, chances[0]) == cards_);
    }
    return tries;
  }

  // Makes one draw of a try. `so_far` has the changes that turned the start's pattern into this one.
  void follow(Try& one, const Pattern& pattern, const Pattern& so_far, const WatchedState& state, Route route,
              const mpq_class& chance, NodeId node) {
    constexpr std::size_t most_draws = 8;
    require(route.size() < most_draws);
    WatchedDraw draw = resume(state);
    std::vector<Weight> picks(cards_);
    Weight repeats = 0;
    struct Onward {
      const WatchedRun& run;
      Pattern changes;
      NodeId node;
    };
    std::vector<Onward> onward;
    const std::size_t first_edge = graph_.edges.size();
    for (WatchedRun& run : draw.runs) {
      Effect effect = reader_->read(pattern, state, paths_[one.path], run);
      NodeId target = effect.is_free ? next_turn : next_try;
      if (effect.item) {
        picks[*effect.item] += run.weight;
        note_pick(one, so_far, effect, run);
      } else if (const Pattern after = pattern.with(effect.changes); pattern.covers(after)) {
        repeats += run.weight;
        target = node;
      } else if (one.all.start.pattern.covers(after)) {
        target = one.all.start.node;
      } else {
        target = one.path == 0 ? add_node() : 0;
        onward.push_back({run, std::move(effect.changes), target});
      }
      if (one.path == 0) add_edge(run, draw.total, effect.is_free ? effect.item : std::nullopt, target);
    }
    if (one.path == 0) close_node(node, draw.place, first_edge);

    const mpz_class total = to_integer(draw.total);
    require(repeats < draw.total);
    route.push_back(fraction(to_integer(repeats), total));
    if (std::ranges::count(picks, 0) < cards_) {
      std::vector<mpq_class>& chances = one.chances.try_emplace(route, cards_).first->second;
      mpq_class share;
      for (int item = 0; item < cards_; ++item) {
        if (item == 0 || picks[item] != picks[item - 1]) share = chance * fraction(to_integer(picks[item]), total);
        if (picks[item] != 0) chances[item] += share;
      }
    }
    for (const Onward& each : onward) {
      const Pattern after = pattern.with(each.changes);
      follow(one, after, one.all.start.pattern.changes_by(so_far, each.changes), *each.run.next, route,
             chance * fraction(to_integer(each.run.weight), total), each.node);
    }
  }

  void note_pick(Try& one, const Pattern& so_far, const Effect& effect, WatchedRun& run) {
    if (effect.depends_on_turn && cover_ != Cover::taken_in_each_turn) throw NeedsEachTurn();
    Tries& all = one.all;
    if (!run.next) {
      all.ends = true;
      return;
    }
    widen(effect.is_free ? all.taking : all.refusing, all.start.pattern.changes_by(so_far, effect.changes));
    if (!effect.is_free && all.refused.size() == one.path) all.refused.push_back(std::move(*run.next));
    for (std::size_t index = 0; effect.is_free && index < extensions_.size(); ++index) {
      if (extensions_[index].path == one.path && extensions_[index].item == effect.item) extended_[index] = *run.next;
    }
  }

  WatchedDraw resume(const WatchedState& state) {
    poll_deadline();
    WatchedDraw draw = machine_.resume(state);
    steps_ += draw.steps + draw.runs.size() * state.cells.size();
    require(steps_ <= limits::graph_steps);
    std::ranges::sort(draw.runs, {}, [](const WatchedRun& run) { return run.draws.first; });
    return draw;
  }

  NodeId add_node() {
    graph_.nodes.push_back({.kind = NodeKind::draw});
    return static_cast<NodeId>(graph_.nodes.size() - 1);
  }

  // The free items lie in the slots from the turn's own onwards, and the one that is taken comes to the first of them.
  void add_edge(const WatchedRun& run, Weight total, std::optional<int> taken, NodeId target) {
    const History& history = paths_[0];
    const auto first = static_cast<Slot>(history.size());
    const auto is_earlier = [&](int item) { return item < taken; };
    const auto slot = static_cast<Slot>(first + taken.value_or(0) - std::ranges::count_if(history, is_earlier));
    const Move move = slot == first ? Move{} : Move{{first, slot}, {slot, first}};
    const ChanceId chance = chance_id(fraction(to_integer(run.weight), to_integer(total)));
    graph_.edges.push_back({run.draws, chance, moves_.add(move), target});
  }

  void close_node(NodeId node, Place place, std::size_t first_edge) {
    graph_.nodes[node] = {NodeKind::draw, place, static_cast<std::uint32_t>(first_edge),
                          static_cast<std::uint32_t>(graph_.edges.size() - first_edge)};
  }

  ChanceId chance_id(const mpq_class& chance) {
    const auto [entry, is_new] = chance_ids_.try_emplace(chance, graph_.chances.size());
    if (is_new) graph_.chances.push_back(chance);
    return entry->second;
  }

  void lead(NodeId stand_in, NodeId node) {
    for (Edge& edge : graph_.edges) edge.target = edge.target == stand_in ? node : edge.target;
  }

  WatchedMachine& machine_;
  int cards_;
  Cover cover_;
  std::optional<RunReader> reader_;
  std::uint64_t steps_ = 0;

  std::vector<History> paths_{History{}};
  std::vector<Extension> extensions_;
  std::vector<WatchedState> extended_;  // the state to which each leads

  Graph graph_;
  MoveTable moves_;
  std::map<mpq_class, ChanceId> chance_ids_;
};

}  // namespace
}  // namespace redraws

std::optional<Graph> reduce_redraws(WatchedMachine& machine, int cards) {
  using namespace redraws;
  if (cards > limits::redrawn_cards) return std::nullopt;
  for (Cover cover = Cover::free_and_taken;;) {
    try {
      return until_guesses_hold([&] { return Induction(machine, cards, cover).run(); });
    } catch (const NeedsEachTurn&) {
      cover = Cover::taken_in_each_turn;
    } catch (const NotReducible&) {
      return std::nullopt;
    } catch (const Undecided&) {
      poll_deadline();  // which is the one limit that also binds the exploring that follows
      return std::nullopt;
    }
  }
}

}  // namespace shuffleproof
