#include "languages/pseudocode/watched_program.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "enumerate/engines/orders.hpp"
#include "enumerate/reductions/pattern.hpp"
#include "enumerate/reductions/redraws.hpp"

namespace shuffleproof::language {
namespace {

// A cell is named by its number, and a card's slot is its number. The control is the address of the draw and the live
// variables, as each of those is read sooner or later.
class WatchedProgram final : public WatchedMachine, ProgramMachine, WorkMeter, Observer {
 public:
  WatchedProgram(const Source& source, const Compiled& program, int cards, int lowest_value)
      : ProgramMachine(source, program, cards),
        memory_(interpreter_.memory()),
        cards_(cards),
        lowest_value_(lowest_value) {
    interpreter_.observer = this;
  }

  WatchedState start() override {
    from_.reset();
    if (lowest_value_ == 0) interpreter_.values().guess_numbering_from_zero();
    ProgramMachine::start(*this);
    std::optional<WatchedState> state = std::exchange(draw_, {}).runs.at(0).next;
    if (!state) throw NotReducible();
    return std::move(*state);
  }

  WatchedDraw resume(const WatchedState& state) override {
    make_draw(load(state), std::nullopt, *this);
    return std::exchange(draw_, {});
  }

  WatchedDraw resume_some(const WatchedState& state, std::span<const DrawRun> values) override {
    make_draw(load(state), values, *this);
    return std::exchange(draw_, {});
  }

  Notes notes() const override { return ProgramMachine::notes(); }

 private:
  using ProgramMachine::resume;
  using ProgramMachine::start;

  static constexpr int kind_bits = 3;

  static std::uint64_t bits_of(Value value) {
    const std::uint64_t bits = static_cast<std::uint64_t>(value.payload) << kind_bits;
    redraws::require(value.kind != Kind::card && static_cast<std::int64_t>(bits) >> kind_bits == value.payload);
    return bits | static_cast<std::uint64_t>(value.kind);
  }

  static Value value_of(std::uint64_t bits) {
    return {static_cast<Kind>(bits % (1 << kind_bits)), static_cast<std::int64_t>(bits) >> kind_bits};
  }

  Address load(const WatchedState& state) {
    const char* control = state.control.data();
    const auto take_word = [&] {
      std::uint64_t word = 0;
      std::memcpy(&word, std::exchange(control, control + sizeof word), sizeof word);
      return word;
    };
    const auto at = static_cast<Address>(take_word());
    const std::span<const Need> needs = liveness_.registers(at);
    for (std::size_t k = 0; k < needs.size(); ++k)
      memory_.variables()[k] = needs[k] == Need::nothing ? Value{} : value_of(take_word());
    const std::span<Value> cells = memory_.cells_to_fill();
    is_present_.assign(cards_, false);
    for (const NamedCell& cell : state.cells) {
      cells[cell.name] = cell.card ? Value{Kind::card, *cell.card} : value_of(cell.bits);
      if (cell.card) is_present_[*cell.card] = true;
    }
    interpreter_.states().adopt_memory(at);
    from_ = at;
    return at;
  }

  void report(const Stop& stop, const DrawRun& draws, Weight weight, Outcomes& /*outcomes*/) override {
    redraws::require(!std::holds_alternative<Fault>(stop) && draw_.runs.size() <= most_runs_of(cards_));
    redraws::require(interpreter_.values().counts_from_zero() == (lowest_value_ == 0));
    WatchedRun& run = draw_.runs.emplace_back(WatchedRun{draws, weight, accesses_});
    if (const auto* end = std::get_if<AtEnd>(&stop)) {
      run.result = after_move(first_order(cards_), end->move);
      run.result.resize(end->size);
      return;
    }
    const Address at = std::get<AtDraw>(stop).address;
    redraws::require(!interpreter_.values().are_kept_at(at));
    std::vector<NamedCell>& cells = run.next.emplace(WatchedState{control_at(at)}).cells;
    run.lists_only_changes = from_ && std::ranges::equal(liveness_.arrays(at), liveness_.arrays(*from_));
    if (run.lists_only_changes) {
      for (const Memory::Change& change : memory_.journal()) cells.push_back(named(change.cell, at));
      std::ranges::sort(cells, {}, &NamedCell::name);
    } else {
      for (std::size_t cell = 0; cell < memory_.cells().size(); ++cell) cells.push_back(named(cell, at));
    }
  }

  std::string control_at(Address at) const {
    std::string control;
    const auto add_word = [&](std::uint64_t word) {
      control.append(reinterpret_cast<const char*>(&word), sizeof word);
    };
    const std::span<const Need> needs = liveness_.registers(at);
    control.reserve((1 + needs.size()) * sizeof(std::uint64_t));
    add_word(at);
    for (std::size_t k = 0; k < needs.size(); ++k) {
      const Value value = memory_.variables()[k];
      if (needs[k] == Need::nothing) continue;
      add_word(bits_of(needs[k] == Need::value || value.kind == Kind::unset ? value : Value::of(0)));
    }
    return control;
  }

  NamedCell named(std::size_t cell, Address at) const {
    const Value value = liveness_.arrays(at)[cell / cards_] == Need::value ? memory_.cells()[cell] : Value::of(0);
    return value.kind == Kind::card ? NamedCell{cell, 0, static_cast<Slot>(value.payload)}
                                    : NamedCell{cell, bits_of(value)};
  }

  void begin_run() override { accesses_.clear(); }

  void read(std::size_t first_cell, std::size_t count) override {
    accesses_.push_back({Access::Kind::read, first_cell, static_cast<std::uint32_t>(count)});
  }

  // The value of a card in the result is that card. If the card is elsewhere too, the run has made a second copy of a
  // card by its number, which is as good as a test for it.
  Value write(std::size_t cell, Value value) override {
    accesses_.push_back({Access::Kind::write, cell});
    if (!from_ || !code_.is_result[cell / cards_] || !is_value_of_card(value)) return value;
    const auto card = static_cast<Slot>(value.payload - lowest_value_);
    if (is_present_[card]) accesses_.push_back({Access::Kind::names_card, card});
    return {Kind::card, card};
  }

  std::optional<bool> has_value(Slot slot, std::int64_t value) override {
    if (!is_value_of_card(Value::of(value))) return false;
    accesses_.push_back({Access::Kind::names_card, static_cast<CellName>(value - lowest_value_)});
    return slot == value - lowest_value_;
  }

  void rearrange(const Instruction& /*instruction*/) override { throw NotReducible(); }

  bool is_value_of_card(Value value) const {
    return value.kind == Kind::number && value.payload >= lowest_value_ && value.payload < lowest_value_ + cards_;
  }

  void draw(Place place, Weight total) override { draw_ = {place, total}; }
  void spend(std::uint64_t steps, std::uint64_t /*bytes*/) override { draw_.steps += steps; }

  Memory& memory_;
  int cards_;
  int lowest_value_;  // of a card: 1, or 0 if the program makes the numbers 0..n-1

  std::optional<Address> from_;   // none before the first draw
  std::vector<bool> is_present_;  // for each card: whether the loaded state has it
  WatchedDraw draw_;
  std::vector<Access> accesses_;
};

}  // namespace

std::optional<Graph> reduced_graph_of(const Source& source, const Compiled& program, int cards) {
  for (const int lowest_value : {1, 0}) {
    WatchedProgram watched(source, program, cards, lowest_value);
    if (std::optional<Graph> graph = reduce_redraws(watched, cards)) return graph;
  }
  return std::nullopt;
}

}  // namespace shuffleproof::language
