#include "languages/pseudocode/watched_program.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "enumerate/engines/orders.hpp"
#include "enumerate/reductions/redraws.hpp"

namespace shuffleproof::language {
namespace {

// A cell is named by its number. The variables are all in the control, as a live one is read sooner or later.
class WatchedProgram final : public WatchedMachine, Outcomes, Observer {
 public:
  WatchedProgram(const Source& source, const Compiled& program, int cards)
      : code_(program.code), machine_(source, program, cards), cards_(cards) {
    machine_.interpreter().observer = this;
  }

  WatchedState start() override {
    const Own first{{}, first_order(cards_)};
    from_ = &first;
    before_ = nullptr;
    machine_.start(*this);
    std::optional<WatchedState> state = std::exchange(draw_, {}).runs.at(0).next;
    if (!state) throw NotReducible();
    return std::move(*state);
  }

  WatchedDraw resume(const WatchedState& state) override {
    from_ = static_cast<const Own*>(state.own.get());
    before_ = &state;
    machine_.resume(from_->bytes, *this);
    return std::exchange(draw_, {});
  }

  Notes notes() const override { return machine_.notes(); }

 private:
  struct Own {
    std::string bytes;
    Order card_in_slot;
  };

  void begin_run() override { accesses_.clear(); }

  void read(std::size_t first_cell, std::size_t count) override {
    accesses_.push_back({Access::Kind::read, first_cell, static_cast<std::uint32_t>(count)});
  }

  // A number from 1 to n in the result is that card. If the card is elsewhere too, the run has made a second copy of a
  // card by its number, which is as good as a test for it.
  Value write(std::size_t cell, Value value) override {
    accesses_.push_back({Access::Kind::write, cell});
    if (before_ == nullptr || !code_.is_result[cell / cards_] || !is_value_of_card(value)) return value;
    const auto card = static_cast<Slot>(value.payload - 1);
    if (std::ranges::count(before_->cells, card, &NamedCell::card) > 0) {
      accesses_.push_back({Access::Kind::names_card, card});
    }
    return {Kind::card, std::ranges::find(from_->card_in_slot, card) - from_->card_in_slot.begin()};
  }

  std::optional<bool> has_value(Slot slot, std::int64_t value) override {
    if (!is_value_of_card(Value::of(value))) return false;
    accesses_.push_back({Access::Kind::names_card, static_cast<CellName>(value - 1)});
    return from_->card_in_slot[slot] == value - 1;
  }

  void rearrange(const Instruction& /*instruction*/) override { throw NotReducible(); }

  bool is_value_of_card(Value value) const {
    return value.kind == Kind::number && value.payload >= 1 && value.payload <= cards_;
  }

  void draw(Place place, Weight total) override { draw_ = {place, total}; }

  void next(const DrawRun& draws, Weight weight, std::span<const Shift> move, std::string_view state) override {
    auto own = std::make_shared<const Own>(Own{std::string(state), after_move(from_->card_in_slot, move)});
    std::optional<std::string> control = machine_.interpreter().states().take_apart(state, cells_);
    if (!control) throw NotReducible();
    std::vector<NamedCell> named(cells_.size());
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      constexpr int tag_bits = 3;
      const Value value = cells_[cell];
      const std::uint64_t bits = static_cast<std::uint64_t>(value.payload) << tag_bits;
      if (static_cast<std::int64_t>(bits) >> tag_bits != value.payload) throw NotReducible();
      named[cell] = value.kind == Kind::card ? NamedCell{cell, 0, own->card_in_slot[value.payload]}
                                             : NamedCell{cell, bits | static_cast<std::uint64_t>(value.kind)};
    }
    draw_.runs.push_back({draws, weight, accesses_, WatchedState{std::move(*control), std::move(named), own}});
  }

  void end(const DrawRun& draws, Weight weight, std::span<const Shift> move) override {
    sample(draws, weight, move, cards_);
  }

  void sample(const DrawRun& draws, Weight weight, std::span<const Shift> move, int size) override {
    Order result = after_move(from_->card_in_slot, move);
    result.resize(size);
    draw_.runs.push_back({draws, weight, accesses_, std::nullopt, std::move(result)});
  }

  void fault(const DrawRun& /*draws*/, Weight /*weight*/, const Fault& /*fault*/) override { throw NotReducible(); }

  void spend(std::uint64_t steps, std::uint64_t /*bytes*/) override {
    draw_.steps += steps;
    if (draw_.runs.size() > most_runs_of(cards_)) throw NotReducible();
  }

  const Code& code_;
  ProgramMachine machine_;
  int cards_;

  const WatchedState* before_ = nullptr;  // null before the first draw
  const Own* from_ = nullptr;
  WatchedDraw draw_;
  std::vector<Access> accesses_;
  std::vector<Value> cells_;
};

}  // namespace

std::optional<Graph> reduced_graph_of(const Source& source, const Compiled& program, int cards) {
  WatchedProgram watched(source, program, cards);
  return reduce_redraws(watched, cards);
}

}  // namespace shuffleproof::language
