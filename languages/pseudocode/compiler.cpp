// Syntax trees to instructions.
#include <algorithm>
#include <optional>
#include <utility>

#include "languages/pseudocode/code.hpp"
#include "languages/pseudocode/tree_building.hpp"
#include "support/limits.hpp"

namespace shuffleproof::language {
namespace {

using namespace syntax;

bool can_return(const Block& block) {
  return std::ranges::any_of(block, [](const Statement& statement) {
    return std::visit(
        []<class Action>(const Action& action) {
          if constexpr (requires { action.body; }) return can_return(action.body);
          if constexpr (requires { action.branches; }) {
            return std::ranges::any_of(action.branches, can_return, &Branch::body) || can_return(action.otherwise);
          }
          return std::is_same_v<Action, Return>;
        },
        statement.action);
  });
}

class Compiler {
 public:
  Compiler(const Program& program, const std::map<std::string, mpz_class>& parameters, LongLoops long_loops)
      : arrays_(program.arrays), parameters_(parameters), long_loops_(long_loops) {
    for (const std::string& name : arrays_) {
      code_.arrays.push_back(name == "a" ? program.deck_name : name == program.deck_name ? "a" : name);
    }
    code_.is_result.resize(arrays_.size());
    code_.is_result[deck_array] = true;
    code_.origin = program.origin;
    block(program.body);
    emit({.opcode = Opcode::end, .place = program.end});
  }

  Code release() && { return std::move(code_); }

 private:
  // A variable, or a cell whose index has been worked out.
  struct Location {
    const Expression& source;
    Register variable_or_index;
  };

  struct Counting {
    Register counter;
    Operator within;
    Register last;
    Register step;
  };

  void block(const Block& statements) {
    for (const Statement& statement : statements) {
      const std::size_t outer_temporaries = temporaries_in_use_;
      std::visit([&](const auto& action) { this->action(action, statement.place); }, statement.action);
      temporaries_in_use_ = outer_temporaries;
    }
  }

  void action(const Assign& assign, Place /*place*/) {
    const Location target = locate(assign.target);
    write(target, value(assign.value));
  }

  void action(const Parameter& parameter, Place place) {
    const auto given = parameters_.find(parameter.name);
    copy(variable(parameter.name), given != parameters_.end() ? constant(given->second) : value(parameter.value),
         place);
  }

  void action(const Swap& swap, Place /*place*/) {
    const Location left = locate(swap.left);
    const Location right = locate(swap.right);
    const Register from_left = read(left);
    const Register from_right = read(right);
    write(left, from_right);
    write(right, from_left);
  }

  void action(const MoveTo& move, Place place) {
    emit({.opcode = Opcode::move,
          .left = value(move.cell.operands[0]),
          .right = value(move.position),
          .array = array(move.cell.name),
          .place = place});
  }

  void action(const Sort& sort, Place place) {
    emit({.opcode = Opcode::sort, .array = array(sort.array), .keys = array(sort.keys), .place = place});
  }

  void action(const Riffle& riffle, Place place) {
    const Address start = emit({.opcode = Opcode::riffle, .array = array(riffle.array), .place = place});
    const LongLoops outside = std::exchange(long_loops_, LongLoops::counted);
    block(riffle.steps);
    long_loops_ = outside;
    land(start);
  }

  void action(const Return& result, Place place) {
    Instruction end{.opcode = Opcode::end, .array = array(result.array), .place = place};
    if (result.slice) {
      end.opcode = Opcode::end_slice;
      end.left = value(result.slice->first);
      end.right = value(result.slice->last);
    }
    code_.is_result[end.array] = true;
    emit(end);
  }

  void action(const For& loop, Place place) {
    const Register step = constant(loop.direction == Direction::up ? 1 : -1);
    const Operator within = loop.direction == Direction::up ? Operator::less_equal : Operator::greater_equal;
    const Register first = value(loop.first);
    const Register last = snapshot(value(loop.last), loop.last.place);
    const Register counter = variable(loop.variable);
    copy(counter, first, loop.first.place);
    if (loop.body_names_variable) return count_along(loop.body, {counter, within, last, step}, place);

    // Only the turns that are left matter, so loops of different lengths share their states.
    const Register from_last = compute(Operator::subtract, counter, last, place);
    const Address no_turns = jump_unless(compute(within, from_last, constant(0), place), place);
    compute_into(counter, Operator::add, last, step, place);
    std::optional<Address> after_folded;
    if (!can_return(loop.body)) {
      code_.has_foldable_loop = true;
      if (long_loops_ == LongLoops::folded) after_folded = fold_if_long(loop.body, from_last, step, place);
    }
    count_along(loop.body, {from_last, within, constant(0), step}, place);
    land(no_turns);
    if (after_folded) land(*after_folded);
  }

  // Returns the jump by which the folded loop is left. A short loop goes on to the next instruction.
  Address fold_if_long(const Block& body, Register from_last, Register step, Place place) {
    const Register turns_done = compute(Operator::multiply, from_last, step, place);  // before the last: 0 or less
    const Address is_short =
        jump_unless(compute(Operator::less_equal, turns_done, constant(-limits::unfolded_turns), place), place);
    const Address top = here();
    long_loops_ = LongLoops::counted;
    block(body);
    long_loops_ = LongLoops::folded;
    const Register again = temporary();
    emit({.opcode = Opcode::draw,
          .result = again,
          .left = constant(0),
          .right = constant(1),
          .place = place,
          .is_loop_test = true});
    const Address leave = jump_unless(again, place);
    emit({.opcode = Opcode::jump, .target = top, .place = place});
    land(is_short);
    return leave;
  }

  void count_along(const Block& body, const Counting& counting, Place place) {
    const Address top = here();
    const Address leave = jump_unless(compute(counting.within, counting.counter, counting.last, place), place);
    block(body);
    compute_into(counting.counter, Operator::add, counting.counter, counting.step, place);
    emit({.opcode = Opcode::jump, .target = top, .place = place});
    land(leave);
  }

  void action(const While& loop, Place place) {
    const Address top = here();
    const Address leave = jump_unless(value(loop.condition), loop.condition.place);
    block(loop.body);
    emit({.opcode = Opcode::jump, .target = top, .place = place});
    land(leave);
  }

  void action(const Repeat& loop, Place /*place*/) {
    const Address top = here();
    block(loop.body);
    const Address again = jump_unless(value(loop.until), loop.until.place);
    code_.instructions[again].target = top;
  }

  void action(const If& choice, Place place) {
    std::vector<Address> exits;
    const std::size_t outer_temporaries = temporaries_in_use_;
    for (const Branch& branch : choice.branches) {
      const Address skip = jump_unless(value(branch.condition), branch.condition.place);
      temporaries_in_use_ = outer_temporaries;
      block(branch.body);
      exits.push_back(emit({.opcode = Opcode::jump, .place = place}));
      land(skip);
    }
    block(choice.otherwise);
    for (const Address exit : exits) land(exit);
  }

  Register value(const Expression& expression) {
    const Place place = expression.place;
    switch (expression.op) {
      case Operator::number:
        return constant(expression.number);
      case Operator::variable:
        return variable(expression.name);
      case Operator::cell:
        return read(locate(expression));
      case Operator::negate:
        return compute(Operator::subtract, constant(0), value(expression.operands[0]), place);
      case Operator::logical_not:
      case Operator::logical_and:
      case Operator::logical_or:
        return truth(expression);
      default:
        break;
    }
    const std::size_t outer_temporaries = temporaries_in_use_;
    const Register left = value(expression.operands[0]);
    const Register right = value(expression.operands[1]);
    if (expression.op == Operator::modulo || expression.op == Operator::floor_divide) {
      const Register shifted = compute(Operator::add, compute(Operator::remainder, left, right, place), right, place);
      const Register modulo = compute(Operator::remainder, shifted, right, place);
      if (expression.op == Operator::modulo) return modulo;
      return compute(Operator::divide, compute(Operator::subtract, left, modulo, place), right, place);
    }
    temporaries_in_use_ = outer_temporaries;
    if (expression.op != Operator::random) return compute(expression.op, left, right, place);
    const Register result = temporary();
    emit({.opcode = Opcode::draw, .result = result, .left = left, .right = right, .place = place});
    return result;
  }

  // Leaves 1 or 0, and stops as soon as the answer is known.
  Register truth(const Expression& expression) {
    const Register result = temporary();
    const std::size_t outer_temporaries = temporaries_in_use_;
    const auto test = [&](const Expression& operand) {
      const Address on_false = jump_unless(value(operand), operand.place);
      temporaries_in_use_ = outer_temporaries;
      return on_false;
    };
    std::vector<Address> to_false{test(expression.operands[0])};
    std::vector<Address> to_true;
    if (expression.op == Operator::logical_or) {
      to_true.push_back(emit({.opcode = Opcode::jump}));
      land(to_false.back());
      to_false.clear();
    }
    const bool negated = expression.op == Operator::logical_not;
    if (!negated) to_false.push_back(test(expression.operands[1]));
    for (const Address jump : to_true) land(jump);
    copy(result, constant(negated ? 0 : 1), expression.place);
    const Address done = emit({.opcode = Opcode::jump});
    for (const Address jump : to_false) land(jump);
    copy(result, constant(negated ? 1 : 0), expression.place);
    land(done);
    return result;
  }

  Location locate(const Expression& target) {
    if (target.op == Operator::variable) return {target, variable(target.name)};
    // In `swap i, a[i]` the index must outlive the change to i.
    return {target, snapshot(value(target.operands[0]), target.place)};
  }

  Register read(const Location& from) {
    if (from.source.op == Operator::variable) return snapshot(from.variable_or_index, from.source.place);
    note_cursor(from.source);
    const Register result = temporary();
    emit({.opcode = Opcode::load,
          .result = result,
          .left = from.variable_or_index,
          .array = array(from.source.name),
          .place = from.source.place,
          .names_a_member = is_member(from.source)});
    return result;
  }

  void note_cursor(const Expression& cell) {
    constexpr std::size_t most_cursors = 8;
    const Expression& index = cell.operands[0];
    const bool has_offset = (index.op == Operator::add || index.op == Operator::subtract) &&
                            index.operands[1].op == Operator::number && index.operands[1].number.fits_sint_p();
    const Expression& base = has_offset ? index.operands[0] : index;
    if (base.op != Operator::variable || base.name == "n" || code_.cursors.size() == most_cursors) return;
    const std::int64_t offset = has_offset ? index.operands[1].number.get_si() : 0;
    const Cursor cursor{array(cell.name), variable(base.name), index.op == Operator::subtract ? -offset : offset};
    if (std::ranges::count(code_.cursors, cursor) == 0) code_.cursors.push_back(cursor);
  }

  void write(const Location& to, Register content) {
    if (to.source.op == Operator::variable) return copy(to.variable_or_index, content, to.source.place);
    emit({.opcode = Opcode::store,
          .left = to.variable_or_index,
          .right = content,
          .array = array(to.source.name),
          .place = to.source.place,
          .names_a_member = is_member(to.source)});
  }

  // A register with the same value that no assignment can change.
  Register snapshot(Register source, Place place) {
    if (source < 0 || code_.variables[source].empty()) return source;
    const Register result = temporary();
    copy(result, source, place);
    return result;
  }

  void copy(Register result, Register source, Place place) {
    emit({.opcode = Opcode::copy, .result = result, .left = source, .place = place});
  }

  void compute_into(Register result, Operator op, Register left, Register right, Place place) {
    emit({.opcode = Opcode::compute, .op = op, .result = result, .left = left, .right = right, .place = place});
  }

  Register compute(Operator op, Register left, Register right, Place place) {
    const Register result = temporary();
    compute_into(result, op, left, right, place);
    return result;
  }

  Address jump_unless(Register condition, Place place) {
    return emit({.opcode = Opcode::jump_unless, .left = condition, .place = place});
  }
  void land(Address jump) { code_.instructions[jump].target = here(); }
  Address here() const { return static_cast<Address>(code_.instructions.size()); }
  Address emit(const Instruction& instruction) {
    code_.instructions.push_back(instruction);
    return here() - 1;
  }

  Register new_register(const std::string& name) {
    code_.variables.push_back(name);
    return static_cast<Register>(code_.variables.size()) - 1;
  }

  Register variable(const std::string& name) {
    const auto [entry, is_new] = variables_.try_emplace(name);
    if (is_new) entry->second = new_register(name);
    return entry->second;
  }

  Register temporary() {
    if (temporaries_in_use_ == temporaries_.size()) temporaries_.push_back(new_register(""));
    return temporaries_[temporaries_in_use_++];
  }

  Register constant(const mpz_class& number) {
    const auto [entry, is_new] = constants_.try_emplace(number, -1 - static_cast<Register>(code_.constants.size()));
    if (is_new) code_.constants.push_back(number);
    return entry->second;
  }

  std::uint32_t array(const std::string& name) const {
    return static_cast<std::uint32_t>(std::ranges::find(arrays_, name) - arrays_.begin());
  }

  const std::vector<std::string>& arrays_;
  const std::map<std::string, mpz_class>& parameters_;
  LongLoops long_loops_;
  Code code_;
  std::map<std::string, Register> variables_{{"n", cards_register}};
  std::map<mpz_class, Register> constants_;
  std::vector<Register> temporaries_;
  std::size_t temporaries_in_use_ = 0;
};

}  // namespace

Code compile(const Program& program, const std::map<std::string, mpz_class>& parameters, LongLoops long_loops) {
  return Compiler(program, parameters, long_loops).release();
}

}  // namespace shuffleproof::language
