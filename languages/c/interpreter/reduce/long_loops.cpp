#include "languages/c/interpreter/reduce/long_loops.hpp"

#include <algorithm>

#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

bool reads(const Instruction& instruction, Operand operand) {
  return std::ranges::count(instruction.operands(), operand) > 0;
}

// As clang leaves it at -O0: load the counter, work out the bound, compare, branch to the body, jump out; and at the
// end load the counter, add to it, store it, and jump back.
class LoopReader {
 public:
  LoopReader(const Body& body, std::uint32_t back)
      : body_(body), code_(body.instructions), top_(code_[back].c), loop_{.back = back} {}

  std::optional<CountedLoop> read() && {
    const bool fits = top_ + 6 < loop_.back && read_step() && read_test() && is_closed() && is_counter_private();
    return fits ? std::optional(loop_) : std::nullopt;
  }

 private:
  bool is_inside(std::uint32_t index) const { return index >= top_ && index <= loop_.back; }

  bool is_read_once(Operand operand) const {
    return std::ranges::count_if(code_, [&](const Instruction& each) { return reads(each, operand); }) == 1;
  }

  bool read_step() {
    const Instruction& load = code_[loop_.back - 3];
    const Instruction& add = code_[loop_.back - 2];
    const Instruction& store = code_[loop_.back - 1];
    if (load.opcode != Opcode::load || add.opcode != Opcode::compute || store.opcode != Opcode::store) return false;
    if (add.operation.op > Op::sub || add.a != load.result || add.b >= 0 || store.b != add.result) return false;
    const Value amount = body_.constants[~add.b];
    const std::int64_t step = sign_extended(amount.bits, add.operation.width);
    loop_.counter = load.a;
    loop_.counter_size = static_cast<std::uint32_t>(load.size);
    if (amount.kind != Kind::number || (step != 1 && step != -1)) return false;
    loop_.step = static_cast<int>(add.operation.op == Op::add ? step : -step);
    return store.a == load.a && load.size >= sizeof(std::int32_t) && store.size == load.size &&
           is_read_once(load.result) && is_read_once(add.result);
  }

  bool read_test() {
    const Instruction& load = code_[top_];
    if (load.opcode != Opcode::load || load.a != loop_.counter || load.size != loop_.counter_size) return false;
    Operand counter = load.result;
    std::uint32_t at = top_ + 1;
    if (code_[at].opcode == Opcode::compute && code_[at].operation.op == Op::sext && code_[at].a == counter) {
      if (!is_read_once(counter)) return false;
      counter = code_[at].result;
    }
    while (code_[at].opcode != Opcode::branch && at + 6 < loop_.back) ++at;
    const Instruction& test = code_[at - 1];
    if (code_[at].opcode != Opcode::branch || code_[at + 1].opcode != Opcode::jump) return false;
    if (test.opcode != Opcode::compute || code_[at].a != test.result || test.a != counter) return false;
    loop_.test = at - 1;
    loop_.body = code_[at].c;
    loop_.exit = code_[at + 1].c;
    // An unsigned counter is never below 0.
    const bool is_signed = test.operation.op == Op::scompare;
    const int relations = test.operation.relations;
    const bool ends = loop_.step > 0 ? (relations & ~equal) == less
                                     : relations == greater || (is_signed && relations == (greater | equal));
    return (is_signed || test.operation.op == Op::ucompare) && ends && is_read_once(counter) &&
           is_read_once(test.result) && loop_.body > at + 1 && is_inside(loop_.body) && !is_inside(loop_.exit);
  }

  // No jump leads in but to the top, none leads out but the test's, and none gets round the test or the step.
  bool is_closed() const {
    for (std::uint32_t at = 0; at < code_.size(); ++at) {
      if (is_inside(at) && code_[at].opcode == Opcode::give_back) return false;
      if (!code_[at].jumps() || at == loop_.back || at == loop_.test + 2) continue;
      const auto target = static_cast<std::uint32_t>(code_[at].c);
      const bool is_in_test = at <= loop_.test;
      const bool stays =
          is_in_test ? target > at && target <= loop_.test : target > loop_.test + 2 && target <= loop_.back - 3;
      if (is_inside(at) ? !stays : is_inside(target) && target != top_) return false;
    }
    return true;
  }

  bool is_counter_private() const {
    bool is_local = false;
    for (std::uint32_t at = 0; at < code_.size(); ++at) {
      const Instruction& each = code_[at];
      is_local = is_local || (each.opcode == Opcode::allocate && each.result == loop_.counter);
      if (!reads(each, loop_.counter) || each.opcode == Opcode::declare) continue;
      const bool escapes = (each.opcode != Opcode::load && each.opcode != Opcode::store) || each.b == loop_.counter;
      if (escapes || (is_inside(at) && at != top_ && at < loop_.back - 3)) return false;
    }
    const auto turn = std::span(code_).subspan(top_, loop_.back - top_);
    return is_local && std::ranges::count(turn, Opcode::call, &Instruction::opcode) > 0;
  }

  const Body& body_;
  const std::vector<Instruction>& code_;
  std::uint32_t top_;
  CountedLoop loop_;
};

std::uint64_t name_of_loop(const State& state, const CountedLoop& loop) {
  return state.frames.size() << 32 | loop.test;
}

// None if the counter could overflow on its way there or from there.
std::optional<std::int64_t> tame(Memory& memory, Value value, Operation comparison) {
  constexpr std::int64_t largest = INT32_MAX - 1;
  const std::int64_t number = sign_extended(memory.number(value), comparison.operand_width);
  const bool fits = number <= largest && number >= (comparison.op == Op::scompare ? -largest : 0);
  return fits ? std::optional(number) : std::nullopt;
}

}  // namespace

std::vector<CountedLoop> counted_loops_of(const Body& body) {
  std::vector<CountedLoop> loops;
  for (std::uint32_t at = 0; at < body.instructions.size(); ++at) {
    const Instruction& instruction = body.instructions[at];
    if (instruction.opcode != Opcode::jump || static_cast<std::uint32_t>(instruction.c) >= at) continue;
    if (const std::optional<CountedLoop> loop = LoopReader(body, at).read()) loops.push_back(*loop);
  }
  return loops;
}

const std::vector<CountedLoop>& LoopFolder::loops_of(const Body& body) {
  const auto [entry, is_new] = loops_.try_emplace(&body);
  if (is_new) entry->second = counted_loops_of(body);
  return entry->second;
}

bool LoopFolder::executes(Memory& memory, const Instruction& instruction, Value a, Value b) {
  State& state = memory.state;
  Frame& frame = state.frames.back();
  if (instruction.opcode != Opcode::compute || !instruction.operation.is_comparison() || !frame.function->is_users)
    return false;
  const std::vector<CountedLoop>& loops = loops_of(*frame.body);
  const auto loop = std::ranges::find(loops, frame.next, &CountedLoop::test);
  if (loop == loops.end() || (state.observed != 0 && state.observed != name_of_loop(state, *loop))) return false;

  const std::optional<std::int64_t> bound = tame(memory, b, instruction.operation);
  if (state.observed != 0) {
    if (!bound) memory.give_up("the counter of this loop could overflow");
    // All that either way needs is live at the jump back.
    frame.next = loop->back;
    state.draw = Draw{.high = 1, .has_chosen_bounds = true, .origin = Draw::Origin::loop_test};
    return true;
  }
  const std::optional<std::int64_t> counter = tame(memory, a, instruction.operation);
  if (!bound || !counter || (*bound - *counter) * loop->step <= limits::unfolded_turns) return false;
  memory.store(memory.address(operand_of(state, loop->counter)), Opaque{Unknown::input}.value(), loop->counter_size);
  state.observed = name_of_loop(state, *loop);
  frame.next = loop->body;
  return true;
}

void LoopFolder::answer(Memory& memory, std::optional<Exact> value) {
  Frame& frame = memory.state.frames.back();
  const CountedLoop& loop = *std::ranges::find(loops_of(*frame.body), frame.next, &CountedLoop::back);
  frame.next = value == 1 ? loop.body : loop.exit;
  if (value != 1) memory.state.observed = 0;
}

}  // namespace shuffleproof::c
