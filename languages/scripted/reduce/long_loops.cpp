// Folds a long counted loop: its counter is forgotten, and its test becomes a choice. See Outcomes::loop_test.
//
// The counter's variable gets a marker that cannot be read, and each test and step sees that it is still there. So
// nothing else uses or changes the counter, which steps by 1 towards a bound that is far from overflow. The loop
// therefore ends, whatever the bound is each time. One loop is folded at a time.
#include <cmath>
#include <map>

#include "languages/scripted/reduce/reductions.hpp"
#include "support/limits.hpp"

namespace shuffleproof::scripted {
namespace {

// None if a counter could overflow on its way to this number or from it.
std::optional<double> tame(Value number) {
  const bool fits = (number.is(Kind::integer) || number.is(Kind::real)) && number.type != Type::float32 &&
                    std::abs(number.as_real()) < INT32_MAX;
  return fits ? std::optional(number.as_real()) : std::nullopt;
}

class FoldingMachine final : public CallMachine, Observer {
 public:
  explicit FoldingMachine(const SizedCall& call)
      : CallMachine(call.loaded, call.record, call.cards), has_part_(it_.program.code.size()) {
    it_.observer = this;
    for (const CountedLoop& loop : call.loaded.counted_loops) {
      const auto parts = loop.is_over_range ? std::vector{loop.top - 3, loop.test}
                                            : std::vector{loop.top, loop.test - 1, loop.test, loop.step};
      for (const Address at : parts) {
        has_part_[at] = true;
        loop_at_[at] = loop;
      }
    }
  }

 private:
  bool executes(Address at) override {
    if (!has_part_[at]) return false;
    const CountedLoop& loop = loop_at_[at];
    if (it_.world.folded == FoldedLoop{}) return loop.is_over_range ? folds_range(loop, at) : folds_counter(loop, at);
    if (it_.world.folded != name_of(loop)) return false;
    return loop.is_over_range ? tests_range(loop) : runs_folded(loop, at);
  }

  void reads(Value /*concealed*/) override { refuse(); }
  [[noreturn]] void refuse() { it_.give_up("this loop does more with its counter than count its turns"); }

  FoldedLoop name_of(const CountedLoop& loop) const {
    return {loop.top, static_cast<std::uint32_t>(it_.world.frames.size())};
  }
  static Value marker_of(const CountedLoop& loop) { return {.kind = Kind::concealed, .ref = loop.top, .bits = -1}; }

  // The variable that the instruction at this address loads.
  Cell counter_at(Address at) {
    const Instruction& load = it_.program.code[at];
    return {it_.scope_outwards(load.b), Cell::Part::variable, static_cast<std::uint32_t>(load.a)};
  }

  void require_marker(const CountedLoop& loop, Address at) {
    const Cell counter = counter_at(at);
    if (!it_.world.objects[counter.object].items[counter.key].matches(marker_of(loop))) refuse();
  }

  // The top of the stack becomes the choice, and the loop's test then finds it there.
  void choose(const CountedLoop& loop) {
    it_.top() = it_.await({.span = 1, .is_enumerated = true, .is_loop_test = true, .place = it_.place()});
    it_.frame().next = loop.test;
  }

  // The range is about to become an iterator. In Python 2 it is a list.
  bool folds_range(const CountedLoop& loop, Address at) {
    const Value range = it_.top();
    if (at == loop.test || !range.is(Kind::object)) return false;
    const auto number = [&](std::string_view name) {
      Field* field = it_.at(range).field(it_.program.symbol(name));
      return (field != nullptr ? tame(it_.read(field->value)) : std::nullopt).value_or(std::nan(""));
    };
    const double turns = it_.has_shape(range, Shape::list) ? static_cast<double>(it_.items_of(range).size())
                                                           : (number("stop") - number("start")) / number("step");
    if (!(turns > limits::unfolded_turns)) return false;
    it_.world.folded = name_of(loop);
    // The first turn is certain.
    const Instruction& keep = it_.program.code[loop.top - 2];
    it_.change(counter_at(loop.top - 2)).items[keep.a] = {Kind::null};
    it_.top() = unknown_turn(loop);
    it_.frame().next = loop.test + 1;
    return true;
  }

  Value unknown_turn(const CountedLoop& loop) const {
    return Value::unknown(Origin::skipped, it_.program.code[loop.test + 1].name);
  }

  bool tests_range(const CountedLoop& loop) {
    if (it_.top().is(Kind::null)) {
      choose(loop);
    } else if (it_.pop().bits != 0) {
      it_.push(unknown_turn(loop));
    } else {
      it_.world.folded = {};
      it_.frame().next = it_.program.code[loop.test].a;
    }
    return true;
  }

  // The comparison is then made as usual, and leads into the first turn.
  bool folds_counter(const CountedLoop& loop, Address at) {
    if (at != loop.test - loop.has_bound()) return false;
    const Cell counter = counter_at(loop.top);
    const Value own = it_.read(it_.world.objects[counter.object].items[counter.key]);
    const std::optional<double> from = tame(it_.top(loop.has_bound()));
    const std::optional<double> to = loop.has_bound() ? tame(it_.top()) : 0;
    const bool is_wide = own.type == Type::any || own.type == Type::int32 || own.type == Type::int64;
    if (!own.is(Kind::integer) || !is_wide || !tame(own) || !from || !to) return false;
    if ((*to - *from) * loop.direction <= limits::unfolded_turns) return false;
    it_.change(counter).items[counter.key] = marker_of(loop);
    it_.world.folded = name_of(loop);
    return false;
  }

  // On the stack the counter is a sign, which nothing can compute with.
  bool runs_folded(const CountedLoop& loop, Address at) {
    const Value stand_in{.kind = Kind::sign, .ref = loop.top, .bits = 1};
    if (at == loop.top || at == loop.step) {
      require_marker(loop, at);
      if (at == loop.top) it_.push(stand_in);
      it_.frame().next = at == loop.top ? loop.bound : loop.after_step;
    } else if (at != loop.test) {
      if (!tame(it_.pop()) || !it_.top().matches(stand_in)) refuse();
      choose(loop);
    } else if (it_.top().matches(stand_in)) {
      choose(loop);
    } else {
      if (it_.top().bits == 0) it_.world.folded = {};
      return false;
    }
    return true;
  }

  std::vector<bool> has_part_;  // for each instruction: whether it is in `loop_at_`
  std::map<Address, CountedLoop> loop_at_;
};

}  // namespace

std::unique_ptr<Machine> make_folding_machine(const SizedCall& call) {
  return call.loaded.counted_loops.empty() ? nullptr : std::make_unique<FoldingMachine>(call);
}

}  // namespace shuffleproof::scripted
