#include "enumerate/reductions/redraws.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "enumerate/reductions/run_reader.hpp"
#include "enumerate/reductions/turn_graph.hpp"
#include "support/deadline.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace redraws {
namespace {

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

// One draw of a try, as the first path found it. Up to the first cell of an item, it goes alike on every path.
struct TryDraw {
  struct Pick {
    DrawRun values;
    int item;
  };
  // The runs that lead to one further draw of the try.
  struct Onward;

  Pattern pattern;
  Pattern so_far;  // the changes that turned the start's pattern into this one
  NodeId node = 0;
  Weight total = 1;
  std::vector<Pick> picks;
  std::vector<Weight> weight_of;  // for each item: of the runs that pick it
  std::vector<Onward> onward;

  bool can_pick(const std::vector<bool>& items) const;
};

struct TryDraw::Onward {
  Pattern changes;
  WatchedState state;
  TryDraw draw;
  std::vector<DrawRun> values;
  Weight weight = 0;
};

bool TryDraw::can_pick(const std::vector<bool>& items) const {
  return std::ranges::any_of(picks, [&](const Pick& pick) { return items[pick.item]; }) ||
         std::ranges::any_of(onward, [&](const Onward& each) { return each.draw.can_pick(items); });
}

class Induction {
 public:
  Induction(WatchedMachine& machine, int cards, Cover cover)
      : machine_(machine), cards_(cards), cover_(cover), paths_{History(cards)}, graph_(cards) {}

  Graph run() && {
    const WatchedState first = machine_.start();
    const auto with_whole_states = [&](const WatchedState& state) {
      WatchedDraw draw = charged(machine_.resume(state));
      for (WatchedRun& run : draw.runs) {
        if (run.next && run.lists_only_changes) run.next = state_after(state, run);
      }
      return draw;
    };
    reader_.emplace(guess_items(first, cards_, with_whole_states), cards_);
    std::optional<TryStart> start = TryStart{reader_->first_pattern(first), {first}};
    while (start) start = check_turn(std::move(*start));
    return std::move(graph_).finish(reader_->result_size(), machine_.notes());
  }

 private:
  // What the tries from one start come to, on all the paths.
  struct Tries {
    const TryStart& start;
    std::map<Route, std::vector<mpq_class>> chances;  // of picking each item
    std::optional<Pattern> taking;                    // changes to the start's pattern
    std::optional<Pattern> refusing;
    std::vector<WatchedState> refused;
    bool ends = false;
  };

  // Returns the start of the next turn, or none if the program ends.
  std::optional<TryStart> check_turn(TryStart first) {
    plan_turn();
    first.node = graph_.begin_turn(paths_[0]);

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
        graph_.lead(TurnGraph::next_try, known->node);
        continue;
      }
      constexpr std::size_t most_starts = 4;
      require(starts.size() < most_starts && tries.refused.size() == paths_.size());
      starts.push_back({std::move(again), std::move(tries.refused), graph_.add_node()});
      graph_.lead(TurnGraph::next_try, starts.back().node);
    }
    require(ends != next.has_value());
    if (ends) return std::nullopt;

    std::vector<History> longer;
    for (const Extension& extension : extensions_) longer.emplace_back(paths_[extension.path]).take(extension.item);
    paths_ = std::move(longer);
    return TryStart{std::move(*next), std::move(extended_)};
  }

  // Chooses the paths of the next turn, and the items to pick on each path of this one.
  void plan_turn() {
    const int turn = paths_[0].turns();
    extensions_ = turn + 1 == cards_
                      ? std::vector<Extension>{}
                      : (cover_ == Cover::free_and_taken ? extend_to_cover : extend_in_rotation)(paths_, cards_);
    extended_.assign(extensions_.size(), {});

    // An item is free, or taken; if need be, in one or another turn.
    const int conditions = 1 + (cover_ == Cover::free_and_taken ? std::min(turn, 1) : turn);
    std::vector<bool> is_covered(static_cast<std::size_t>(cards_) * conditions);
    to_pick_.assign(paths_.size(), std::vector<bool>(cards_));
    for (std::size_t path = 0; path < paths_.size(); ++path) {
      const History& history = paths_[path];
      for (int item = 0; item < cards_; ++item) {
        const int condition = history.is_free(item) ? 0 : std::min(1 + history.turn_of[item], conditions - 1);
        to_pick_[path][item] = !is_covered[item * conditions + condition];
        is_covered[item * conditions + condition] = true;
      }
      if (turn > 0) to_pick_[path][history.in_order[0]] = true;  // for a state after a failed try
    }
    require(std::ranges::all_of(is_covered, std::identity()));
    for (const Extension& extension : extensions_) to_pick_[extension.path][extension.item] = true;
  }

  Tries check_tries(const TryStart& start) {
    Tries tries{start};
    TryDraw first{start.pattern, {start.pattern.control}, start.node};
    follow_all(tries, first, start.states[0], {}, 1);
    require(!tries.chances.empty());
    for (const auto& [route, chances] : tries.chances) require(std::ranges::count(chances, chances[0]) == cards_);
    for (std::size_t path = 1; path < paths_.size(); ++path) follow_some(tries, first, path, start.states[path]);
    return tries;
  }

  // Makes one draw of a try on the first path, and all that follow it.
  void follow_all(Tries& tries, TryDraw& here, const WatchedState& state, Route route, const mpq_class& chance) {
    constexpr std::size_t most_draws = 8;
    require(route.size() < most_draws);
    const WatchedDraw draw = charged(machine_.resume(state));
    here.total = draw.total;
    here.weight_of.resize(cards_);
    Weight repeats = 0;
    graph_.open_node(here.node, draw.place);
    for (const WatchedRun& run : draw.runs) {
      const Effect effect = reader_->read(here.pattern, state, paths_[0], run);
      NodeId target = effect.is_free ? TurnGraph::next_turn : TurnGraph::next_try;
      if (effect.item) {
        here.picks.push_back({run.draws, *effect.item});
        here.weight_of[*effect.item] += run.weight;
        note_pick(tries, here, 0, state, effect, run);
      } else if (Pattern after = here.pattern.with(effect.changes); here.pattern.covers(after)) {
        repeats += run.weight;
        target = here.node;
      } else if (tries.start.pattern.covers(after)) {
        target = tries.start.node;
      } else {
        auto onward = std::ranges::find(here.onward, effect.changes, &TryDraw::Onward::changes);
        if (onward == here.onward.end()) {
          TryDraw next{std::move(after), tries.start.pattern.changes_by(here.so_far, effect.changes),
                       graph_.add_node()};
          onward = here.onward.insert(onward, {effect.changes, state_after(state, run), std::move(next)});
        }
        onward->values.push_back(run.draws);
        onward->weight += run.weight;
        target = onward->draw.node;
      }
      graph_.add_edge(run, draw.total, effect.is_free ? effect.item : std::nullopt, target);
    }

    require(repeats < draw.total);
    const auto share_of = [&](Weight weight) { return fraction(to_integer(weight), to_integer(draw.total)); };
    route.push_back(share_of(repeats));
    if (!here.picks.empty()) {
      std::vector<mpq_class>& chances = tries.chances.try_emplace(route, cards_).first->second;
      mpq_class share;
      for (int item = 0; item < cards_; ++item) {
        const Weight weight = here.weight_of[item];
        if (item == 0 || weight != here.weight_of[item - 1]) share = chance * share_of(weight);
        if (weight != 0) chances[item] += share;
      }
    }
    for (TryDraw::Onward& each : here.onward)
      follow_all(tries, each.draw, each.state, route, chance * share_of(each.weight));
  }

  // Likewise on another path, but just for the items that are to be picked there. None of their runs may be missing.
  void follow_some(Tries& tries, const TryDraw& here, std::size_t path, const WatchedState& state) {
    const std::vector<bool>& items = to_pick_[path];
    std::vector<DrawRun> values;
    for (const TryDraw::Pick& pick : here.picks) {
      if (items[pick.item]) values.push_back(pick.values);
    }
    std::vector<const TryDraw::Onward*> waiting;
    for (const TryDraw::Onward& each : here.onward) {
      if (!each.draw.can_pick(items)) continue;
      waiting.push_back(&each);
      values.push_back(each.values[0]);
    }

    const WatchedDraw draw = charged(machine_.resume_some(state, values));
    std::vector<Weight> weight_of(cards_);
    for (const WatchedRun& run : draw.runs) {
      const Effect effect = reader_->read(here.pattern, state, paths_[path], run);
      if (effect.item) {
        weight_of[*effect.item] += run.weight;
        note_pick(tries, here, path, state, effect, run);
      } else if (const auto onward = std::ranges::find(waiting, effect.changes, &TryDraw::Onward::changes);
                 onward != waiting.end()) {
        follow_some(tries, (*onward)->draw, path, state_after(state, run));
        waiting.erase(onward);
      }
    }
    require(draw.total == here.total && waiting.empty());
    for (int item = 0; item < cards_; ++item) require(!items[item] || weight_of[item] == here.weight_of[item]);
  }

  void note_pick(Tries& tries, const TryDraw& here, std::size_t path, const WatchedState& state, const Effect& effect,
                 const WatchedRun& run) {
    if (effect.depends_on_turn && cover_ != Cover::taken_in_each_turn) throw NeedsEachTurn();
    if (!run.next) {
      tries.ends = true;
      return;
    }
    widen(effect.is_free ? tries.taking : tries.refusing, tries.start.pattern.changes_by(here.so_far, effect.changes));
    if (!effect.is_free && tries.refused.size() == path) tries.refused.push_back(state_after(state, run));
    for (std::size_t index = 0; effect.is_free && index < extensions_.size(); ++index) {
      if (extensions_[index].path == path && extensions_[index].item == effect.item)
        extended_[index] = state_after(state, run);
    }
  }

  WatchedDraw charged(WatchedDraw draw) {
    constexpr std::uint64_t steps_to_read_a_run = 100;
    poll_deadline();
    steps_ += draw.steps;
    for (const WatchedRun& run : draw.runs) steps_ += steps_to_read_a_run + (run.next ? run.next->cells.size() : 0);
    require(steps_ <= limits::graph_steps);
    const auto first_value = [](const WatchedRun& run) { return run.draws.first; };
    if (!std::ranges::is_sorted(draw.runs, {}, first_value)) std::ranges::sort(draw.runs, {}, first_value);
    return draw;
  }

  WatchedMachine& machine_;
  int cards_;
  Cover cover_;
  std::optional<RunReader> reader_;
  std::uint64_t steps_ = 0;

  std::vector<History> paths_;
  std::vector<std::vector<bool>> to_pick_;  // for each path, by item
  std::vector<Extension> extensions_;
  std::vector<WatchedState> extended_;  // the state to which each leads

  TurnGraph graph_;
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
