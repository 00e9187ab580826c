#include "enumerate/engines/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <string>
#include <utility>

#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

class Tracer final : public Outcomes {
 public:
  Tracer(Machine& machine, int cards, const DrawSource& source)
      : machine_(machine),
        cards_(first_order(cards)),
        script_(std::get_if<std::vector<std::int64_t>>(&source)),
        engine_(script_ != nullptr ? 0 : std::get<Seed>(source).value) {}

  Trace run() && {
    machine_.start(*this);
    trace_.first_cards = cards_;
    started_ = true;
    while (state_ && !trace_.wanted) {
      const std::size_t draws = trace_.steps.size() + 1;
      if (draws > limits::traced_draws || draws * cards_.size() > limits::traced_cards) refuse();
      const std::string state = *std::exchange(state_, std::nullopt);
      machine_.resume(state, *this);
      finish_step();
    }
    if (script_ != nullptr && script_->size() > trace_.steps.size()) {
      throw InputError(fmt::format("--draws has {}, but the path is over after {}", counted(script_->size(), "value"),
                                   trace_.steps.size()),
                       "remove the rest");
    }
    return std::move(trace_);
  }

 private:
  void finish_step() {
    if (chosen_) {
      step_.cards = cards_;
      trace_.steps.push_back(step_);
    } else if (script_->size() == trace_.steps.size()) {
      trace_.wanted = step_.place;
    } else {
      throw InputError(Problem{.source = "--draws",
                               .cause = fmt::format("draw {}, at line {}, cannot give {}", trace_.steps.size() + 1,
                                                    step_.place.line, (*script_)[trace_.steps.size()]),
                               .remedy = fmt::format("its values run from {} to {}", step_.lowest, step_.highest)});
    }
  }

  void draw(Place place, Weight total) override {
    step_ = {.place = place, .lowest = INT64_MAX, .highest = INT64_MIN};
    total_ = total;
    chosen_ = false;
    if (!started_ || script_ != nullptr) return;
    // The standard fixes the engine's output, but not what its distributions make of it.
    const Weight unfair_below = -total % total;
    do {
      ticket_ = Weight{engine_()} << 64;
      ticket_ |= engine_();
    } while (ticket_ < unfair_below);
    ticket_ %= total;
  }

  // Which value of the run is drawn, if any.
  std::optional<std::uint64_t> pick(const DrawRun& draws, Weight weight) {
    if (!started_) return 0;
    if (chosen_) return std::nullopt;
    if (script_ == nullptr) {
      if (ticket_ < weight) return static_cast<std::uint64_t>(ticket_ % draws.count);
      ticket_ -= weight;
    } else if (trace_.steps.size() < script_->size()) {
      return index_in(draws, (*script_)[trace_.steps.size()]);
    }
    return std::nullopt;
  }

  bool takes(const DrawRun& draws, Weight weight, std::span<const Shift> move) {
    step_.lowest = std::min(step_.lowest, draws.first);
    step_.highest = std::max(step_.highest, draws.at(draws.count - 1));
    const std::optional<std::uint64_t> index = pick(draws, weight);
    if (!index) return false;
    chosen_ = true;
    step_.value = draws.at(*index);
    trace_.chance *= fraction(to_integer(weight), to_integer(total_) * draws.count);
    cards_ = after_move(cards_, move);
    return true;
  }

  void next(const DrawRun& draws, Weight weight, std::span<const Shift> move, std::string_view state) override {
    if (takes(draws, weight, move)) state_ = state;
  }
  void end(const DrawRun& draws, Weight weight, std::span<const Shift> move) override { takes(draws, weight, move); }
  void sample(const DrawRun& draws, Weight weight, std::span<const Shift> move, int size) override {
    if (!takes(draws, weight, move) || size == std::ssize(cards_)) return;
    cards_.resize(size);
    trace_.sample = size;
  }
  void fault(const DrawRun& draws, Weight weight, const Fault& fault) override {
    if (takes(draws, weight, {})) trace_.fault = fault;
  }

  void spend(std::uint64_t steps, std::uint64_t bytes) override {
    poll_deadline();
    steps_ += steps;
    bytes_ += bytes;

    if (steps_ > limits::graph_steps || bytes_ > limits::graph_bytes) {
      throw Undecided(fmt::format("after {} this trace is past the limit on work, since it tries each value of a draw",
                                  counted(trace_.steps.size(), "draw")),
                      "try a smaller n, or smaller ranges");
    }
  }

  [[noreturn]] void refuse() const {
    throw Undecided(fmt::format("this path is still going after {}, and is past the limit on a trace",
                                counted(trace_.steps.size(), "draw")),
                    "`check` tells whether it can end");
  }

  Machine& machine_;
  Order cards_;
  const std::vector<std::int64_t>* script_;
  std::mt19937_64 engine_;
  Trace trace_;
  std::optional<std::string> state_;
  bool started_ = false;
  std::uint64_t steps_ = 0;
  std::uint64_t bytes_ = 0;

  // The draw being made.
  TraceStep step_;
  Weight total_ = 1;
  Weight ticket_ = 0;
  bool chosen_ = false;
};

}  // namespace

std::vector<std::int64_t> Trace::draws() const {
  std::vector<std::int64_t> values;
  values.reserve(steps.size());
  for (const TraceStep& step : steps) values.push_back(step.value);
  return values;
}

Trace trace_path(Machine& machine, int cards, const DrawSource& source) {
  return until_guesses_hold([&] { return Tracer(machine, cards, source).run(); });
}

}  // namespace shuffleproof
