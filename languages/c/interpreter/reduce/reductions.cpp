// The parts of SizedMachine that set a reduction to work, on the first call and on a later one.
#include "languages/c/interpreter/reduce/reductions.hpp"

#include <algorithm>

#include "enumerate/reductions/redraws.hpp"
#include "languages/c/interpreter/explore/machine.hpp"
#include "languages/c/interpreter/reduce/index_lists.hpp"
#include "languages/c/interpreter/reduce/key_sorts.hpp"
#include "languages/c/interpreter/reduce/long_loops.hpp"
#include "languages/c/interpreter/reduce/watched_call.hpp"

namespace shuffleproof::c {
namespace {

std::unique_ptr<Observer> observer_for(Mode mode) {
  switch (mode) {
    case Mode::folded_loops:
      return std::make_unique<LoopFolder>();
    case Mode::postponed_draws:
      return std::make_unique<DrawPostponer>();
    case Mode::key_sort:
      return std::make_unique<KeySortFinder>();
    case Mode::index_lists:
      return std::make_unique<IndexTagger>();
    case Mode::plain:
      break;
  }
  return nullptr;
}

bool are_alike(const Graph& one, const Graph& other) {
  return one.edges == other.edges && one.chances == other.chances && one.moves == other.moves &&
         one.sample == other.sample;
}

}  // namespace

Styles styles_of(CallBuilder& builder) {
  Program& program = builder.unit.program;
  std::vector<Function*> functions = builder.graph.reach(builder.function).functions;
  functions.push_back(&builder.function);
  Styles styles;
  for (Function* function : functions) {
    const Body& body = program.body(*function);
    styles.has_counted_loop = styles.has_counted_loop || !counted_loops_of(body).empty();
    styles.sorts = styles.sorts || std::ranges::any_of(body.constants, [&](Value constant) {
                     return constant.kind == Kind::pointer && constant.ref >= first_global &&
                            program.global(constant.ref).is_function && is_library_sort(program.function(constant.ref));
                   });
  }
  return styles;
}

void SizedMachine::attach_observers() {
  observers_ = {observer_for(mode_), observer_for(mode_)};
  first_->observer = observers_[0].get();
  if (later_) later_->observer = observers_[1].get();
}

void SizedMachine::change_guess_of_observers() {
  for (const std::unique_ptr<Observer>& observer : observers_) {
    if (!observer->guesses_again()) refuse("the reduction that was tried does not fit", "");
  }
  throw WrongGuess();
}

std::optional<Graph> SizedMachine::reduced_graph() try {
  until_guesses_hold([&] { set_up(); });
  if (fault_ || doubt_) return std::nullopt;
  std::optional<DrawnList> list;
  const auto reduce = [&](CallMachine& machine, bool is_later) {
    WatchedCall watched(
        machine,
        [&] {
          prepare_calls();
          if (fault_ || endless_entry_ || (is_later && !later_entry_)) throw NotReducible();
          return start_call(machine, is_later);
        },
        list);
    return reduce_redraws(watched, static_cast<int>(cards_));
  };
  std::optional<Graph> graph = reduce(*first_, false);
  if (!graph && origin_.holder && (list = drawn_list_of(builder_.unit, call_.value()))) graph = reduce(*first_, false);
  if (graph && later_entry_) {
    const std::optional<Graph> later = reduce(*later_, true);
    // The first call must leave behind what a later one has turned out to need.
    if (later && std::ranges::count(later_calls_->lasting.words, true, &LastingMemory::Word::is_needed) > 0)
      graph = reduce(*first_, false);
    if (!later || !graph || !are_alike(*graph, *later)) return std::nullopt;
  }
  if (!graph) return std::nullopt;
  const Assumptions assumed = std::exchange(graph->notes, notes_).assumptions;
  graph->notes.assumptions.add(assumed);
  return graph;
} catch (const Undecided&) {
  return std::nullopt;
}

// The one run goes from the start to the end, and so does that of a later call.
std::optional<KeySort> SizedMachine::key_sort() try {
  const Expansion run = start();
  const Arrival& arrival = run.outcomes.at(0).arrival;
  const bool is_whole = arrival.result_size == static_cast<int>(cards_) || builder_.unit.source.options.take;
  if (arrival.kind != NodeKind::end || !is_whole) return std::nullopt;
  std::optional<KeySort> sort = static_cast<KeySortFinder&>(*observers_[0]).found();
  const std::optional<KeySort>& later = later_entry_ ? static_cast<KeySortFinder&>(*observers_[1]).found() : sort;
  if (!sort || !later || later->values != sort->values || later->most_alike != sort->most_alike) return std::nullopt;
  sort->is_stable = sort->is_stable && later->is_stable && arrival.move.empty();
  sort->notes = run.notes;
  return sort;
} catch (const Undecided&) {
  return std::nullopt;
}

}  // namespace shuffleproof::c
