#include "languages/c/interpreter/reduce/long_loops.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

bool reads(const Instruction& instruction, Operand operand) {
  return std::ranges::count(instruction.operands(), operand) > 0;
}

// Reads the loop that a comparison may control, as clang leaves it at -O0: the counter is loaded for each use.
class LoopReader {
 public:
  LoopReader(const Body& body, std::uint32_t test, bool has_counter_first)
      : body_(body), code_(body.instructions), loop_{test, has_counter_first} {}

  std::optional<CountedLoop> read() && {
    if (!read_test()) return std::nullopt;
    const auto first = static_cast<std::uint32_t>(code_[loop_.test + 1].c);
    turn_ = reached_from(first, loop_.test);
    const bool fits = turn_[loop_.test] && has(Opcode::call) && !has(Opcode::give_back) && read_step() &&
                      !reached_from(first, store_)[loop_.test] && !reached_from(store_ + 1, loop_.test)[store_] &&
                      ends() && is_counter_private();
    return fits ? std::optional(loop_) : std::nullopt;
  }

 private:
  // The instructions that can be reached without going on from `last`.
  std::vector<bool> reached_from(std::uint32_t first, std::uint32_t last) const {
    std::vector<bool> reached(code_.size());
    for (std::vector<std::uint32_t> waiting{first}; !waiting.empty();) {
      const std::uint32_t at = waiting.back();
      waiting.pop_back();
      if (reached[at]) continue;
      reached[at] = true;
      if (at != last) std::ranges::copy(body_.successors(at), std::back_inserter(waiting));
    }
    return reached;
  }

  bool has(Opcode opcode) const {
    for (std::uint32_t at = 0; at < code_.size(); ++at) {
      if (turn_[at] && code_[at].opcode == opcode) return true;
    }
    return false;
  }

  // The counter may be widened on its way to the test, or be tested just after its step, as in `--k > 0`.
  bool read_test() {
    const Instruction& test = code_[loop_.test];
    Operand operand = loop_.has_counter_first ? test.a : test.b;
    for (std::uint32_t at = loop_.test; at-- > 0 && !code_[at].jumps() && operand >= 0;) {
      const Instruction& each = code_[at];
      if (each.result != operand) continue;
      uses_.push_back(at);
      if (each.opcode == Opcode::load) {
        loop_.counter = each.a;
        loop_.counter_size = static_cast<std::uint32_t>(each.size);
        return each.size >= sizeof(std::int32_t);
      }
      const bool is_step = code_[at + 1].opcode == Opcode::store && code_[at + 1].b == operand;
      if (each.opcode != Opcode::compute || (each.operation.op != Op::sext && !is_step)) return false;
      operand = each.a;
    }
    return false;
  }

  bool read_step() {
    const auto is_step = [&] {
      return turn_[store_] && code_[store_].opcode == Opcode::store && code_[store_].a == loop_.counter;
    };
    for (store_ = 2; store_ < code_.size() && !is_step();) ++store_;
    if (store_ >= code_.size()) return false;
    const Instruction& load = code_[store_ - 2];
    const Instruction& add = code_[store_ - 1];
    const Instruction& store = code_[store_];
    if (load.opcode != Opcode::load || add.opcode != Opcode::compute || add.operation.op > Op::sub) return false;
    if (load.a != loop_.counter || add.a != load.result || add.b >= 0 || store.b != add.result) return false;
    const Value amount = body_.constants[~add.b];
    const std::int64_t step = sign_extended(amount.bits, add.operation.width);
    if (amount.kind != Kind::number || (step != 1 && step != -1)) return false;
    loop_.step = static_cast<int>(add.operation.op == Op::add ? step : -step);
    const auto is_other_sum = [&](std::uint32_t at) {
      return code_[at].opcode == Opcode::compute && code_[at].operation.op != Op::sext && at != store_ - 1;
    };
    if (std::ranges::any_of(uses_, is_other_sum)) return false;
    uses_.insert(uses_.end(), {store_ - 2, store_ - 1, store_});
    return load.size == loop_.counter_size && store.size == load.size;
  }

  Operand bound() const { return loop_.has_counter_first ? code_[loop_.test].b : code_[loop_.test].a; }

  bool ends() const {
    const Operation test = code_[loop_.test].operation;
    if (test.relations == (less | greater)) return bound() < 0;  // a bound that moved could be missed
    const int short_of_bound = (loop_.step > 0) == loop_.has_counter_first ? less : greater;
    // An unsigned counter is never below 0.
    const bool can_pass = loop_.step > 0 || test.op == Op::scompare;
    return test.relations == short_of_bound || (can_pass && test.relations == (short_of_bound | equal));
  }

  bool is_counter_private() const {
    bool is_local = false;
    for (std::uint32_t at = 0; at < code_.size(); ++at) {
      const Instruction& each = code_[at];
      const bool is_known_use = std::ranges::count(uses_, at) > 0;
      const auto gives_operand = [&](std::uint32_t use) {
        const Operand result = code_[use].result;
        return result >= 0 && (at == loop_.test ? result == bound() : reads(each, result));
      };
      if (!is_known_use && std::ranges::any_of(uses_, gives_operand)) return false;
      if (at != loop_.test + 1 && reads(each, code_[loop_.test].result)) return false;
      is_local = is_local || (each.opcode == Opcode::allocate && each.result == loop_.counter);
      if (!reads(each, loop_.counter) || each.opcode == Opcode::declare) continue;
      const bool escapes = (each.opcode != Opcode::load && each.opcode != Opcode::store) || each.b == loop_.counter;
      if (escapes || turn_[at] != is_known_use) return false;
    }
    return is_local;
  }

  const Body& body_;
  const std::vector<Instruction>& code_;
  CountedLoop loop_;
  std::vector<bool> turn_;           // for each instruction: whether a turn may pass it
  std::uint32_t store_ = 0;          // that ends the step
  std::vector<std::uint32_t> uses_;  // the instructions of the step, and those that bring the counter to the test
};

std::uint64_t name_of_loop(const State& state, const CountedLoop& loop) {
  return state.frames.size() << 32 | loop.test;
}

// None if the counter could overflow on its way there or from there.
std::optional<std::int64_t> tame(Memory& memory, Value value, Operation comparison) {
  constexpr std::int64_t largest = INT32_MAX - 2;
  const std::int64_t number = sign_extended(memory.number(value), comparison.operand_width);
  const bool fits = number <= largest && number >= (comparison.op == Op::scompare ? -largest : 0);
  return fits ? std::optional(number) : std::nullopt;
}

}  // namespace

std::vector<CountedLoop> counted_loops_of(const Body& body) {
  std::vector<CountedLoop> loops;
  for (std::uint32_t at = 0; at + 1 < body.instructions.size(); ++at) {
    const Instruction& test = body.instructions[at];
    const Instruction& branch = body.instructions[at + 1];
    const bool compares = test.operation.op == Op::ucompare || test.operation.op == Op::scompare;
    if (test.opcode != Opcode::compute || !compares || branch.opcode != Opcode::branch || branch.a != test.result)
      continue;
    std::optional<CountedLoop> loop = LoopReader(body, at, true).read();
    if (!loop) loop = LoopReader(body, at, false).read();
    if (loop) loops.push_back(*loop);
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

  if (!loop->has_counter_first) std::swap(a, b);
  const std::optional<std::int64_t> bound = tame(memory, b, instruction.operation);
  if (state.observed != 0) {
    if (!bound) memory.give_up("the counter of this loop could overflow");
    state.registers[frame.first_register + instruction.result] = Value::number(0);  // so that all turns are one state
    state.draw = Draw{.high = 1, .has_chosen_bounds = true, .origin = Draw::Origin::loop_test};
    return true;
  }
  const std::optional<std::int64_t> counter = tame(memory, a, instruction.operation);
  if (!bound || !counter || (*bound - *counter) * loop->step <= limits::unfolded_turns) return false;
  memory.store(memory.address(operand_of(state, loop->counter)), Opaque{Unknown::input}.value(), loop->counter_size);
  state.observed = name_of_loop(state, *loop);
  give_result(state, Value::number(1));
  return true;
}

void LoopFolder::answer(Memory& memory, std::optional<Exact> value) {
  give_result(memory.state, Value::number(value == 1 ? 1 : 0));
  if (value != 1) memory.state.observed = 0;
}

}  // namespace shuffleproof::c
