// Shows the runs of a call to the reduction for shuffles that draw again.
#include <algorithm>
#include <string>
#include <utility>

#include "enumerate/reductions/redraws.hpp"
#include "languages/scripted/code/limits.hpp"
#include "languages/scripted/reduce/watching_machine.hpp"

namespace shuffleproof::scripted {
namespace {

class WatchedCall final : public WatchedMachine, Outcomes {
 public:
  WatchedCall(const SizedCall& call, IndexLists index_lists) : machine_(call, std::move(index_lists)) {}

  WatchedState start() override {
    machine_.start(*this);
    std::optional<WatchedState> state = std::exchange(draw_, {}).runs.at(0).next;
    if (!state) throw NotReducible();
    return std::move(*state);
  }

  WatchedDraw resume(const WatchedState& state) override {
    machine_.resume_from(state, *this);
    return std::exchange(draw_, {});
  }

  WatchedDraw resume_some(const WatchedState& state, std::span<const DrawRun> values) override {
    return machine_.resume_some_from(state, values, *this) ? std::exchange(draw_, {}) : resume(state);
  }

  Notes notes() const override { return machine_.notes(); }

 private:
  void add_run(const DrawRun& draws, Weight weight, std::size_t number) {
    WatchedRun& run = draw_.runs.emplace_back(machine_.take_run(number));
    run.draws = draws;
    run.weight = weight;
  }

  void draw(Place place, Weight total) override { draw_ = {place, total, {}, draw_.steps}; }
  void next(const DrawRun& draws, Weight weight, std::span<const Shift> /*move*/, std::string_view state) override {
    add_run(draws, weight, std::stoul(std::string(state)));
  }
  void sample(const DrawRun& draws, Weight weight, std::span<const Shift> /*move*/, int number) override {
    add_run(draws, weight, number);
  }
  void end(const DrawRun& /*draws*/, Weight /*weight*/, std::span<const Shift> /*move*/) override {
    throw NotReducible();
  }
  void fault(const DrawRun& /*draws*/, Weight /*weight*/, const Fault& /*fault*/) override { throw NotReducible(); }
  void spend(std::uint64_t steps, std::uint64_t /*bytes*/) override { draw_.steps += steps; }

  WatchingMachine machine_;
  WatchedDraw draw_;
};

// Those that a trial run leaves with different numbers from 0 to n in them. A wrong guess can only fail a check.
IndexLists guess_index_lists(const SizedCall& call) {
  Interpreter trial = CallSetup(call.loaded, call.record, call.cards).start(Mode::trial);
  const std::uint32_t older = trial.world.library_objects;
  trial.run(limits::script_trial_steps);
  IndexLists found{.first = call.record.source.empty() ? call.record.first : 0};
  for (ObjectId id = older; id < trial.world.used; ++id) {
    const Object& list = trial.world.objects[id];
    std::set<std::int64_t> numbers;
    for (const Value item : list.items) {
      const Value number = trial.current(item);
      if (number.is(Kind::integer) && number.bits >= 0 && number.bits <= call.cards) numbers.insert(number.bits);
    }
    if (list.shape != Shape::list || numbers.size() < 2 || numbers.size() < list.items.size()) continue;
    found.lists.insert(id);
    if (numbers.contains(call.cards) && std::ssize(numbers) == call.cards) found.first = 1;
  }
  return found;
}

}  // namespace

std::optional<Graph> graph_of_redraws(const SizedCall& call) try {
  const auto reduced = [&](IndexLists index_lists) {
    WatchedCall watched(call, std::move(index_lists));
    return reduce_redraws(watched, call.cards);
  };
  IndexLists guess = guess_index_lists(call);
  std::optional<Graph> graph = guess.lists.empty() ? std::nullopt : reduced(std::move(guess));
  return graph || call.record.source.empty() ? std::move(graph) : reduced({});
} catch (const Faulted&) {
  return std::nullopt;
} catch (const Stuck&) {
  return std::nullopt;
}

}  // namespace shuffleproof::scripted
