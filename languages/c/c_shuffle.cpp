#include "languages/c/c_shuffle.hpp"

#include <algorithm>
#include <exception>
#include <map>
#include <utility>

#include "languages/c/gathering.hpp"
#include "languages/c/interpreter_process.hpp"
#include "languages/c/protocol.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace c {
namespace {

// The states stay in the interpreter, and only their numbers cross.
class RemoteMachine final : public Machine {
 public:
  RemoteMachine(InterpreterProcess& process, int cards, SeedCheck seeds, Mode mode)
      : process_(process), id_(process.new_machine()), cards_(cards), seeds_(seeds), mode_(mode) {}

  ~RemoteMachine() override {
    try {
      process_.ask(Request::discard, id_);
    } catch (const std::exception&) {
      // An interpreter that has gone holds nothing.
    }
  }

  void start(Outcomes& outcomes) override {
    report(process_.ask(Request::start, id_, cards_, seeds_, mode_), outcomes);
  }

  void resume(std::string_view state, Outcomes& outcomes) override {
    report(process_.ask(Request::resume, id_, MessageReader(std::string(state)).next<StateId>()), outcomes);
  }

  Notes notes() const override { return notes_; }

 private:
  void report(MessageReader reply, Outcomes& outcomes) {
    auto expansion = reply.next<Expansion>();
    notes_ = std::move(expansion.notes);
    outcomes.draw(expansion.place, expansion.total);
    if (expansion.is_loop_test) outcomes.loop_test();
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
  Mode mode_;
  Notes notes_;
};

class CShuffle final : public Shuffle {
 public:
  CShuffle(Source source, std::uint64_t memory_bytes)
      : Shuffle(memory_bytes),
        source_(std::move(source)),
        process_(std::make_shared<InterpreterProcess>(source_.name)) {
    Opened opened =
        source_.location ? open_in_project(*source_.location) : open({unbundled(source_.text)}).value_or(Opened{});
    if (source_.location) source_.text = std::move(opened.text);
    source_.location.reset();
    source_.language = opened.language;
    source_.call = std::move(opened.call);
    styles_ = opened.styles;
  }

  const Source& source() const override { return source_; }
  std::optional<int> own_size() override {
    return source_.call && source_.call->cards > 0 ? std::optional(source_.call->cards) : std::nullopt;
  }
  std::unique_ptr<Machine> machine(int cards) override {
    return std::make_unique<RemoteMachine>(*process_, cards, seeds_, Mode::plain);
  }

  std::optional<Graph> reduced_graph(int cards) override {
    return process_->ask(Request::reduce, cards, seeds_).next<std::optional<Graph>>();
  }

  std::unique_ptr<Machine> variant_machine(Variant variant, int cards) override {
    const Mode mode = variant == Variant::index_lists ? Mode::index_lists : Mode::postponed_draws;
    return std::make_unique<RemoteMachine>(*process_, cards, seeds_, mode);
  }

  std::unique_ptr<Machine> folding_machine(int cards) override {
    if (!styles_.has_counted_loop) return nullptr;
    return std::make_unique<RemoteMachine>(*process_, cards, seeds_, Mode::folded_loops);
  }

  std::optional<KeySort> key_sort(int cards) override {
    if (!styles_.sorts) return std::nullopt;
    const auto known = key_sorts_.find(cards);
    if (known != key_sorts_.end()) return known->second;
    return key_sorts_[cards] = process_->ask(Request::find_key_sort, cards, seeds_).next<std::optional<KeySort>>();
  }

  std::unique_ptr<Shuffle> apart_from_seeds() const override {
    auto apart = std::make_unique<CShuffle>(*this);
    apart->seeds_ = SeedCheck::off;
    apart->key_sorts_.clear();
    return apart;
  }

 private:
  std::optional<Opened> open(const Project& project) {
    const std::uint64_t allowed = std::min(memory_bytes(), limits::c_memory_bytes);
    return process_->ask(Request::open, protocol_version, allowed, paths_for_preambles(), source_, project)
        .next<std::optional<Opened>>();
  }

  // Most files need no other source, and their folder is then not even listed.
  Opened open_in_project(const FileLocation& location) {
    Gatherer gatherer(source_);
    const Membership membership = location.is_whole_submission ? Membership::submission : Membership::neighbours;
    std::optional<Opened> opened = open({gatherer.files(), membership, false});
    if (!opened) {
      gatherer.add_sources();
      opened = open({gatherer.files(), membership});
    }
    Opened found = std::move(opened).value_or(Opened{});
    if (file_named(gatherer.files(), found.call.file) != nullptr) found.call.file = gatherer.path_of(found.call.file);
    return found;
  }

  Source source_;
  std::shared_ptr<InterpreterProcess> process_;
  SeedCheck seeds_ = SeedCheck::on;
  Styles styles_;
  std::map<int, std::optional<KeySort>> key_sorts_;  // by size
};

}  // namespace
}  // namespace c

void share_c_preambles() { c::paths_for_preambles(); }

std::unique_ptr<Shuffle> open_c_shuffle(Source source, std::uint64_t memory_bytes) {
  return std::make_unique<c::CShuffle>(std::move(source), memory_bytes);
}

}  // namespace shuffleproof
