// Trial runs: a call is run a few times with draws that look random, to see what becomes of each sequence. They may
// propose a call or exhibit a fault, and never show that something is absent.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "languages/c/interpreter/call/setup.hpp"

namespace shuffleproof::c {

// After so many, a trial run is cut off.
std::uint64_t trial_steps(std::size_t cards);

enum class Ending : std::uint8_t { done, cut_off, fault, obstacle };

struct TrialRun {
  Ending ending = Ending::done;
  State state;  // wherever it stopped
  std::uint64_t draws = 0;
  Printed printed = Printed::nothing;
  Fault fault;
  Problem obstacle;
};

// Thrown when Unit::steps_for_trials has run out.
struct TrialsExhausted {};

// Runs on from a state within the call. Throws ValueNeeded.
TrialRun run_trial(Context& context, const PreparedCall& call, State state, std::uint64_t seed);

// The call, up to its first draw. Throws Faulted or Undecided if its region cannot be reached.
struct TrialStart {
  State at_shuffle;
  State at_first_draw;  // or wherever it stopped
};
TrialStart start_trials(Unit& unit, const PreparedCall& call);

class TrialRuns {
 public:
  TrialRuns(Unit& unit, PreparedCall prepared, int count);

  PreparedCall call;
  TrialStart start;
  std::vector<TrialRun> runs;

  // By sequence. A local's row before the shuffle is that at the first draw.
  const Row& before(std::size_t sequence);
  const Row& at_first_draw(std::size_t sequence);
  const Row& after(std::size_t sequence, std::size_t run);

  // After the run that has left most in it.
  const Row& fullest(std::size_t sequence);
  bool has_changed(std::size_t sequence, std::size_t element);
  // Behind the last element that some run has changed.
  std::uint32_t reach(std::size_t sequence);
  // Whether the runs that were done have left the same cards in it, and not all in one order.
  bool is_shuffled(std::size_t sequence);
  // Whether the test holds for it after each run that is done, and some is.
  bool holds_when_done(std::size_t sequence, const std::function<bool(const Row&)>& test);

  const Context& context() const { return context_; }
  std::size_t count_of(Ending ending) const;
  Printed printed() const;
  std::uint64_t fewest_draws() const;

 private:
  const Row& row_in(State& state, std::size_t sequence);

  Context context_;
  std::map<std::pair<const State*, std::size_t>, Row> rows_;
};

}  // namespace shuffleproof::c
