#include "languages/c/c_shuffle.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "languages/c/interpreter_process.hpp"
#include "languages/c/protocol.hpp"
#include "languages/c/source_text.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace c {
namespace {

// The states stay in the interpreter, and only their numbers cross.
class RemoteMachine final : public Machine {
 public:
  RemoteMachine(InterpreterProcess& process, int cards, SeedCheck seeds)
      : process_(process), id_(process.new_machine()), cards_(cards), seeds_(seeds) {}

  ~RemoteMachine() override {
    try {
      process_.ask(Request::discard, id_);
    } catch (const std::exception&) {
      // An interpreter that has gone holds nothing.
    }
  }

  void start(Outcomes& outcomes) override { report(process_.ask(Request::start, id_, cards_, seeds_), outcomes); }

  void resume(std::string_view state, Outcomes& outcomes) override {
    report(process_.ask(Request::resume, id_, MessageReader(std::string(state)).next<StateId>()), outcomes);
  }

  Notes notes() const override { return notes_; }

 private:
  void report(MessageReader reply, Outcomes& outcomes) {
    auto expansion = reply.next<Expansion>();
    notes_ = std::move(expansion.notes);
    outcomes.draw(expansion.place, expansion.total);
    for (const Outcome& outcome : expansion.outcomes) {
      const DrawRun draws{.first = outcome.value};
      const Arrival& arrival = outcome.arrival;
      if (arrival.kind == NodeKind::fault) {
        outcomes.fault(draws, outcome.weight, arrival.fault);
      } else if (arrival.kind == NodeKind::end) {
        outcomes.sample(draws, outcome.weight, arrival.move, arrival.result_size);
      } else {
        MessageWriter state;
        state(arrival.state);
        outcomes.next(draws, outcome.weight, arrival.move, state.bytes());
      }
    }
    outcomes.spend(expansion.steps, expansion.bytes);
  }

  InterpreterProcess& process_;
  std::uint32_t id_;
  int cards_;
  SeedCheck seeds_;
  Notes notes_;
};

class CShuffle final : public Shuffle {
 public:
  CShuffle(Source source, std::uint64_t memory_bytes)
      : Shuffle(memory_bytes),
        source_(std::move(source)),
        process_(std::make_shared<InterpreterProcess>(source_.name)) {
    if (std::exchange(source_.is_file, false)) source_.text = self_contained_text(source_);
    const std::uint64_t allowed = std::min(memory_bytes, limits::c_memory_bytes);
    source_.call = process_->ask(Request::open, protocol_version, allowed, source_).next<CallRecord>();
  }

  const Source& source() const override { return source_; }
  std::optional<int> own_size() override {
    return source_.call && source_.call->cards > 0 ? std::optional(source_.call->cards) : std::nullopt;
  }
  std::unique_ptr<Machine> machine(int cards) override {
    return std::make_unique<RemoteMachine>(*process_, cards, seeds_);
  }

  std::unique_ptr<Shuffle> apart_from_seeds() const override {
    auto apart = std::make_unique<CShuffle>(*this);
    apart->seeds_ = SeedCheck::off;
    return apart;
  }

 private:
  Source source_;
  std::shared_ptr<InterpreterProcess> process_;
  SeedCheck seeds_ = SeedCheck::on;
};

}  // namespace
}  // namespace c

std::unique_ptr<Shuffle> open_c_shuffle(Source source, std::uint64_t memory_bytes) {
  return std::make_unique<c::CShuffle>(std::move(source), memory_bytes);
}

}  // namespace shuffleproof
