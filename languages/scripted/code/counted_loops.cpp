#include "languages/scripted/code/counted_loops.hpp"

#include <algorithm>
#include <span>

namespace shuffleproof::scripted {
namespace {

bool is_jump(const Instruction& instruction) {
  return (instruction.op >= Op::jump && instruction.op <= Op::jump_unless) || instruction.op == Op::next;
}
bool is_load(const Instruction& instruction) { return instruction.op == Op::load || instruction.op == Op::load_global; }

bool have_same_variable(const Instruction& one, const Instruction& other) {
  return one.a == other.a && one.b == other.b && one.name == other.name;
}

class LoopReader {
 public:
  // `back` is the jump to the top of the loop.
  LoopReader(const Program& program, std::span<const Instruction> users_code, Address back)
      : program_(program), code_(program.code), users_code_(users_code), back_(back) {
    loop_.top = code_[back].a;
  }

  std::optional<CountedLoop> read() && {
    loop_.test = loop_.top;
    while (loop_.test < back_ && !is_jump(code_[loop_.test])) ++loop_.test;
    if (!is_load(code_[loop_.top]) || static_cast<Address>(code_[loop_.test].a) != back_ + 1) return std::nullopt;
    loop_.is_over_range = code_[loop_.test].op == Op::next;
    const bool fits = is_closed() && (loop_.is_over_range ? is_over_range() : read_counter());
    return fits ? std::optional(loop_) : std::nullopt;
  }

 private:
  // Nothing leads out but the test, and each turn goes by way of the top. The loop may hold whole functions.
  bool is_closed() const {
    const auto around = std::find_if(program_.functions.rbegin(), program_.functions.rend(),
                                     [&](const Function& each) { return each.begin <= loop_.top && back_ < each.end; });
    const auto function = program_.functions.rend() - around - 1;
    bool calls = false;
    for (Address at = loop_.test + 1; at < back_; ++at) {
      const Instruction& each = code_[at];
      const auto target = static_cast<Address>(each.a);
      if (each.op == Op::yield || (each.op == Op::return_value && each.b == function)) return false;
      if (is_jump(each) && (target <= loop_.test || target > back_)) return false;
      calls = calls || each.is_callee;
    }
    return calls;
  }

  // A loop that reads this variable is not worth folding.
  bool is_read_in_body(const Instruction& variable) const {
    for (Address at = loop_.test + 1; at < back_; ++at) {
      if (is_load(code_[at]) && have_same_variable(code_[at], variable) && at != loop_.step) return true;
    }
    return false;
  }

  // As Lowering::for_each writes it: the call, `iterate`, a store and a pop, and then the top.
  bool is_over_range() const {
    const Instruction& call = code_[loop_.top - 4];
    const std::string& name = program_.text_of(call.name);
    const auto redefines = [&](const Instruction& each) { return each.op == Op::store && each.name == call.name; };
    const auto joins = [&](const Instruction& each) {
      return is_jump(each) && static_cast<Address>(each.a) == loop_.top - 3;
    };
    return program_.dialect == Dialect::python && call.op == Op::call && (name == "range" || name == "xrange") &&
           code_[loop_.test + 1].op == Op::store && !is_read_in_body(code_[loop_.test + 1]) &&
           std::ranges::none_of(users_code_, redefines) && std::ranges::none_of(users_code_, joins);
  }

  // `i++`, `--i`, `i += 1` or `i = i - 1`, as a statement or for its value.
  bool read_step(Address at, bool is_statement) {
    const Address first = at;
    const auto skips = [&](Op op) { return code_[at].op == op && ++at > 0; };
    if (!is_load(code_[at]) || !have_same_variable(code_[at++], code_[loop_.top])) return false;
    if (code_[at].a == static_cast<int>(Unary::plus)) skips(Op::unary);
    const bool keeps_old_value = code_[at].a == 0 && skips(Op::copy);
    if (!skips(Op::constant) || !program_.constants[code_[at - 1].a].matches(Value::integer(1))) return false;
    const auto operation = static_cast<Binary>(code_[at].a);
    if (!skips(Op::binary) || operation > Binary::subtract) return false;
    skips(Op::convert);
    if (!skips(Op::store) || !have_same_variable(code_[at - 1], code_[loop_.top])) return false;
    if ((keeps_old_value && !skips(Op::pop)) || (is_statement && !skips(Op::pop))) return false;
    loop_.step = first;
    loop_.after_step = at;
    loop_.direction = operation == Binary::add ? 1 : -1;
    return true;
  }

  // No turn may get round the step, or take it twice.
  bool is_stepped_once() const {
    for (Address at = loop_.test + 1; at < back_; ++at) {
      const auto target = static_cast<Address>(code_[at].a);
      if (is_jump(code_[at]) && (at < loop_.step ? target > loop_.step : target < loop_.after_step)) return false;
    }
    return true;
  }

  bool read_counter() {
    if (read_step(loop_.top, false)) {
      loop_.bound = loop_.after_step;
    } else {
      loop_.bound = loop_.top + 1;
      Address at = loop_.test + 1;
      while (at < back_ && !read_step(at, true)) ++at;
      if (at == back_ || !is_stepped_once()) return false;
    }
    if (code_[loop_.test].op != Op::jump_unless || is_read_in_body(code_[loop_.top])) return false;
    if (!loop_.has_bound()) return loop_.direction < 0;
    const Instruction& comparison = code_[loop_.test - 1];
    const auto operation = static_cast<Binary>(comparison.a);
    return comparison.op == Op::binary &&
           (loop_.direction > 0 ? operation == Binary::less || operation == Binary::less_or_equal
                                : operation == Binary::greater || operation == Binary::greater_or_equal);
  }

  const Program& program_;
  const std::vector<Instruction>& code_;
  std::span<const Instruction> users_code_;
  Address back_;
  CountedLoop loop_;
};

}  // namespace

std::vector<CountedLoop> counted_loops_of(const Program& program) {
  std::vector<CountedLoop> loops;
  for (Address at = program.first_of_users(); at < program.code.size(); ++at) {
    if (program.code[at].op != Op::jump || static_cast<Address>(program.code[at].a) >= at) continue;
    if (const auto loop = LoopReader(program, program.users_code(), at).read()) loops.push_back(*loop);
  }
  return loops;
}

}  // namespace shuffleproof::scripted
