#include "proofs/kernel/loop_normaliser.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "support/limits.hpp"

namespace shuffleproof::kernel {
namespace {

using syntax::Expression;
using syntax::Operator;
using Passes = std::optional<mpz_class>;

void require_shape(bool holds) {
  require(holds, Premise::loop_shape, "the program is not made of plain loops of swaps with linear bounds");
}

bool is_loop(const syntax::Statement& statement) {
  return std::holds_alternative<syntax::For>(statement.action) ||
         std::holds_alternative<syntax::While>(statement.action);
}

class Normaliser {
 public:
  Normaliser(const ShuffleSubject& shuffle, const SizeRange& sizes) : shuffle_(shuffle), loop_{sizes} {}

  std::vector<NormalLoop> read() && {
    read_block(shuffle_.program->body, 1);
    return std::move(loops_);
  }

 private:
  // Statements outside any loop of swaps, which run so many times.
  void read_block(const syntax::Block& block, const Passes& passes) {
    for (const syntax::Statement& statement : block) {
      if (const auto* loop = std::get_if<syntax::For>(&statement.action)) {
        read_for(*loop, passes);
      } else if (const auto* guarded = std::get_if<syntax::While>(&statement.action)) {
        read_while(*guarded, passes);
      } else if (const auto* parameter = std::get_if<syntax::Parameter>(&statement.action)) {
        const auto set = shuffle_.parameters.find(parameter->name);
        const Linear usual = value_of(parameter->value);
        assign(parameter->name, set == shuffle_.parameters.end() ? usual : Linear(set->second));
      } else if (const auto* sort = std::get_if<syntax::Sort>(&statement.action)) {
        require_shape(sort->array == "a" && sort->keys != "a");  // no card ever leaves the deck, so keys are numbers
      } else {
        read_assignment(statement);
      }
    }
  }

  // A new unknown, which runs from 0 to count - 1.
  Linear unknown_below(const Linear& count) {
    require_shape(loop_.counts.size() <= limits::kernel_loop_draws);
    loop_.counts.push_back(count);
    return Linear::unknown(Linear::turn + loop_.counts.size() - 1);
  }

  // A cell is refused here, so no number ever depends on a card.
  Linear value_of(const Expression& expression) {
    if (expression.op == Operator::number) return expression.number;
    if (expression.op == Operator::variable) {
      if (expression.name == "n") return Linear::unknown(Linear::size);
      require_shape(variables_.contains(expression.name));
      return variables_.at(expression.name);
    }
    if (expression.op == Operator::power && !mentions_n(expression)) return kernel::value_of(expression, 0, budget_);
    if (expression.op == Operator::negate) return value_of(expression.operands[0]) * -1;
    require_shape(expression.operands.size() == 2);
    const Linear left = value_of(expression.operands[0]);
    const Linear right = value_of(expression.operands[1]);
    if (expression.op == Operator::add) return left + right;
    if (expression.op == Operator::subtract) return left - right;
    if (expression.op == Operator::random) {
      require_shape(!loop_.counts.empty());
      return left + unknown_below(right - left + 1);
    }
    require_shape(expression.op == Operator::multiply);
    if (left.only_before(Linear::size)) return right * left[Linear::constant];
    require_shape(right.only_before(Linear::size));
    return left * right[Linear::constant];
  }

  Linear position_at(const Expression& index) { return value_of(index) - shuffle_.program->origin; }

  Linear position_of(const Expression& cell) {
    require_shape(cell.op == Operator::cell && cell.name == "a");
    return position_at(cell.operands[0]);
  }

  void assign(const std::string& name, const Linear& value) {
    require_shape(name != "n");
    variables_.insert_or_assign(name, value);
  }

  void read_assignment(const syntax::Statement& statement) {
    const auto* assignment = std::get_if<syntax::Assign>(&statement.action);
    require_shape(assignment != nullptr && assignment->target.op == Operator::variable);
    assign(assignment->target.name, value_of(assignment->value));
  }

  // t = a[x]; a[x] = a[y]; a[y] = t
  void read_long_swap(std::span<const syntax::Statement> statements) {
    require_shape(statements.size() >= 3);
    const auto* save = std::get_if<syntax::Assign>(&statements[0].action);
    const auto* copy = std::get_if<syntax::Assign>(&statements[1].action);
    const auto* restore = std::get_if<syntax::Assign>(&statements[2].action);
    require_shape(save != nullptr && copy != nullptr && restore != nullptr && save->target.op == Operator::variable &&
                  restore->value.op == Operator::variable && restore->value.name == save->target.name);
    const Linear from = position_of(save->value);
    variables_.erase(save->target.name);  // it now holds a card
    const Linear overwritten = position_of(copy->target);
    const Linear to = position_of(copy->value);
    const Linear refilled = position_of(restore->target);
    loop_.some_zero.push_back({from - overwritten});
    loop_.some_zero.push_back({to - refilled});
    loop_.actions.push_back({true, from, to});
  }

  // What a body assigns is unknown at the top of a turn, and after the loop. It must leave `fixed` alone.
  void forget_assigned(const syntax::Block& body, const std::string& fixed = "n") {
    const auto forget = [&](const std::string& name) {
      require_shape(name != fixed && name != "n");
      variables_.erase(name);
    };
    for (const syntax::Statement& statement : body) {
      require_shape(!std::holds_alternative<syntax::Parameter>(statement.action));
      if (const auto* assignment = std::get_if<syntax::Assign>(&statement.action)) forget(assignment->target.name);
      if (const auto* guarded = std::get_if<syntax::While>(&statement.action)) forget_assigned(guarded->body, fixed);
      // Only an `if` of one branch is ever accepted.
      if (const auto* guard = std::get_if<syntax::If>(&statement.action))
        forget_assigned(guard->branches[0].body, fixed);
      if (const auto* loop = std::get_if<syntax::For>(&statement.action)) {
        forget(loop->variable);
        forget_assigned(loop->body, fixed);
      }
    }
  }

  // `if x != y { swap a[x], a[y] }`, which skips only a swap that would do nothing.
  void read_guarded_swap(const syntax::If& guard) {
    const syntax::Branch& branch = guard.branches[0];
    require_shape(guard.branches.size() == 1 && guard.otherwise.empty() && branch.condition.op == Operator::not_equal);
    const Linear left = value_of(branch.condition.operands[0]);
    const Linear gap = left - value_of(branch.condition.operands[1]);
    const std::size_t draws = loop_.counts.size() + loop_.key_widths.size();
    const std::size_t actions = loop_.actions.size();
    read_turn(branch.body);
    forget_assigned(branch.body);
    require_shape(loop_.counts.size() + loop_.key_widths.size() == draws && loop_.actions.size() == actions + 1);
    const Linear distance = loop_.actions.back().from - loop_.actions.back().to;
    loop_.some_zero.push_back({distance - gap, distance + gap});
  }

  // key[x] = a linear value, or a draw such as random(1, n^3)
  void read_key(const syntax::Assign& assignment) {
    require_shape(assignment.target.name != "a");
    loop_.keys.push_back(position_at(assignment.target.operands[0]));
    const std::vector<Expression>& bounds = assignment.value.operands;
    if (assignment.value.op != Operator::random || (bound_of(bounds[0]) && bound_of(bounds[1]))) {
      value_of(assignment.value);
      return;
    }
    const Expression span{.op = Operator::subtract, .operands = {bounds[1], bounds[0]}};
    std::optional<Polynomial> width = polynomial_of(span, 0, budget_);
    if (!width) return require_shape(false);
    ++width->front();
    loop_.key_widths.push_back(std::move(*width));
  }

  void read_turn(const syntax::Block& body) {
    for (std::size_t next = 0; next < body.size(); ++next) {
      const auto& action = body[next].action;
      const auto* assignment = std::get_if<syntax::Assign>(&action);
      if (const auto* swap = std::get_if<syntax::Swap>(&action)) {
        const Linear from = position_of(swap->left);
        loop_.actions.push_back({true, from, position_of(swap->right)});
      } else if (const auto* move = std::get_if<syntax::MoveTo>(&action)) {
        const Linear from = position_of(move->cell);
        loop_.actions.push_back({false, from, position_at(move->position)});
      } else if (const auto* guard = std::get_if<syntax::If>(&action)) {
        read_guarded_swap(*guard);
      } else if (assignment != nullptr && assignment->target.op == Operator::cell) {
        read_key(*assignment);
      } else if (assignment != nullptr && assignment->value.op == Operator::cell) {
        read_long_swap(std::span(body).subspan(next));
        next += 2;
      } else {
        read_assignment(body[next]);
      }
    }
  }

  void end_loop(const Passes& passes) {
    loop_.passes = passes;
    loops_.push_back(std::exchange(loop_, NormalLoop{loop_.sizes}));
  }

  // Whether it has a value for every n, without a draw.
  bool is_harmless(const Expression& expression) const {
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.op) {
      case Operator::number:
        return true;
      case Operator::variable:
        return expression.name == "n" || variables_.contains(expression.name);
      case Operator::divide:
      case Operator::power:
        return is_harmless(operands[0]) && operands[1].op == Operator::number && operands[1].number > 0;
      case Operator::negate:
      case Operator::add:
      case Operator::subtract:
      case Operator::multiply:
        return is_harmless(operands.front()) && (operands.size() == 1 || is_harmless(operands.back()));
      default:
        return false;
    }
  }

  // None for a bound that is harmless but not linear, such as n * n.
  std::optional<Linear> bound_of(const Expression& expression) {
    require_shape(is_harmless(expression));
    try {
      return value_of(expression);
    } catch (const Rejection&) {
      return std::nullopt;
    }
  }

  // A loop of swaps with linear bounds, or else passes over a body that does not look at the loop's variable.
  void read_for(const syntax::For& loop, const Passes& passes) {
    const std::optional<Linear> first = bound_of(loop.first);
    const std::optional<Linear> last = bound_of(loop.last);
    const int direction = loop.direction == syntax::Direction::up ? 1 : -1;
    const std::optional<Linear> turns = first && last ? std::optional((*last - *first) * direction + 1) : std::nullopt;
    forget_assigned(loop.body, loop.variable);
    variables_.erase(loop.variable);
    if (std::any_of(loop.body.begin(), loop.body.end(), is_loop)) {
      const bool is_known = passes && turns && turns->only_before(Linear::size) && (*turns)[Linear::constant] >= 1;
      read_block(loop.body, is_known ? Passes(*passes * (*turns)[Linear::constant]) : std::nullopt);
    } else {
      const Linear turn = unknown_below(turns.value_or(1));
      if (turns) assign(loop.variable, *first + turn * direction);
      read_turn(loop.body);
      end_loop(turns ? passes : std::nullopt);
    }
    forget_assigned(loop.body);
    variables_.erase(loop.variable);
  }

  // `while counter > bound` or the like, where each turn takes the counter one step towards a bound that stays put.
  void read_while(const syntax::While& loop, const Passes& passes) {
    const Operator test = loop.condition.op;
    const bool strict = test == Operator::less || test == Operator::greater;
    const int direction = test == Operator::less || test == Operator::less_equal ? 1 : -1;
    require_shape(strict || test == Operator::less_equal || test == Operator::greater_equal);
    const Expression& counter = loop.condition.operands[0];
    require_shape(counter.op == Operator::variable);
    const Linear first = value_of(counter);
    forget_assigned(loop.body);
    const Linear turns = (value_of(loop.condition.operands[1]) - first) * direction + (strict ? 0 : 1);
    const Linear at_top = first + unknown_below(turns) * direction;
    assign(counter.name, at_top);
    read_turn(loop.body);
    loop_.some_zero.push_back({value_of(counter) - at_top - direction});
    end_loop(passes);
    forget_assigned(loop.body);
  }

  const ShuffleSubject& shuffle_;
  Budget budget_{"reading the loops"};
  std::vector<NormalLoop> loops_;
  NormalLoop loop_;  // has no counts outside a loop
  std::map<std::string, Linear> variables_;
};

}  // namespace

std::vector<NormalLoop> normalise(const ShuffleSubject& shuffle, const SizeRange& sizes) {
  require_shape(shuffle.program != nullptr);
  return Normaliser(shuffle, sizes).read();
}

}  // namespace shuffleproof::kernel
