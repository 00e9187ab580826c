#include "tests/enumerate/plain_runner.hpp"

#include <algorithm>
#include <map>

#include "languages/pseudocode/parser.hpp"

namespace shuffleproof::testing {
namespace {

using namespace syntax;

struct Faulted {};
struct CutOff {};

struct Thing {
  mpz_class number;
  bool is_card = false;
  bool operator==(const Thing&) const = default;
};

struct Choice {
  std::int64_t value;
  std::int64_t last;
};

class Runner {
 public:
  Runner(const Program& program, int cards, std::vector<Choice>& choices, std::size_t most_draws)
      : cards_(cards), choices_(choices), most_draws_(most_draws) {
    variables_["n"] = {cards};
    for (const std::string& name : program.arrays) arrays_[name].resize(cards);
    for (int card = 0; card < cards; ++card) arrays_["a"][card] = {card, true};
    try {
      run(program.body);
      Order order;
      for (const Thing& thing : arrays_["a"])
        order.push_back(static_cast<Slot>(thing.is_card ? thing.number.get_si() : cards));
      if (std::ranges::is_permutation(order, first_order(cards))) path.order = order;
    } catch (const Faulted&) {
    } catch (const CutOff&) {
      path.cut_off = true;
    }
  }

  PlainPath path;

 private:
  void run(const Block& block) {
    if (++blocks_run_ > 300) throw Faulted();
    for (const Statement& statement : block)
      std::visit([this](const auto& action) { this->act(action); }, statement.action);
  }

  void act(const Assign& assign) {
    Thing* cell = assign.target.op == Operator::cell ? &place(assign.target) : nullptr;
    Thing content = value(assign.value);
    (cell != nullptr ? *cell : variables_[assign.target.name]) = std::move(content);
  }
  void act(const Parameter& parameter) { variables_[parameter.name] = value(parameter.value); }
  void act(const Swap& swap) {
    Thing& left = place(swap.left);
    std::swap(left, place(swap.right));
  }
  void act(const MoveTo& move) {
    std::vector<Thing>& array = arrays_[move.cell.name];
    const long from = index(move.cell.operands[0]);
    const long to = index(move.position);
    const Thing moved = array[from];
    array.erase(array.begin() + from);
    array.insert(array.begin() + to, moved);
  }
  void act(const Sort& sort) {
    std::multimap<mpz_class, Thing> sorted;
    for (int k = 0; k < cards_; ++k) sorted.emplace(arrays_[sort.keys][k].number, arrays_[sort.array][k]);
    arrays_[sort.array].clear();
    for (const auto& [key, thing] : sorted) arrays_[sort.array].push_back(thing);
  }
  void act(const For& loop) {
    const mpz_class first = number(loop.first);
    const mpz_class last = number(loop.last);
    const int step = loop.direction == Direction::up ? 1 : -1;
    mpz_class& counter = variables_[loop.variable].number;
    for (counter = first; (last - counter) * step >= 0; counter += step) run(loop.body);
  }
  void act(const While& loop) {
    while (number(loop.condition) != 0) run(loop.body);
  }
  void act(const Repeat& loop) {
    do run(loop.body);
    while (number(loop.until) == 0);
  }
  void act(const If& choice) {
    const auto taken =
        std::ranges::find_if(choice.branches, [this](const Branch& branch) { return number(branch.condition) != 0; });
    run(taken == choice.branches.end() ? choice.otherwise : taken->body);
  }

  long index(const Expression& expression) {
    const mpz_class position = number(expression);
    if (position < 0 || position >= cards_) throw Faulted();
    return position.get_si();
  }

  Thing& place(const Expression& target) {
    if (target.op == Operator::cell) return arrays_[target.name][index(target.operands[0])];
    if (!variables_.contains(target.name)) throw Faulted();
    return variables_[target.name];
  }

  Thing value(const Expression& expression) {
    if (expression.op == Operator::variable || expression.op == Operator::cell) return place(expression);
    if (expression.op == Operator::number) return {expression.number};
    const Thing left = value(expression.operands[0]);
    switch (expression.op) {
      case Operator::negate:
        return {-left.number};
      case Operator::logical_not:
        return truth(left.number == 0);
      case Operator::logical_and:
        return truth(left.number != 0 && number(expression.operands[1]) != 0);
      case Operator::logical_or:
        return truth(left.number != 0 || number(expression.operands[1]) != 0);
      case Operator::equal:
        return truth(left == value(expression.operands[1]));
      case Operator::not_equal:
        return truth(left != value(expression.operands[1]));
      default:
        return compute(expression.op, left.number, number(expression.operands[1]));
    }
  }

  Thing compute(Operator op, const mpz_class& left, const mpz_class& right) {
    if ((op == Operator::divide || op == Operator::remainder) && right == 0) throw Faulted();
    switch (op) {
      case Operator::add:
        return {left + right};
      case Operator::subtract:
        return {left - right};
      case Operator::multiply:
        return {left * right};
      case Operator::divide:
        return {left / right};
      case Operator::remainder:
        return {left % right};
      case Operator::power:
        return right == 0 ? Thing{1} : Thing{left * compute(op, left, right - 1).number};
      case Operator::less:
        return truth(left < right);
      case Operator::less_equal:
        return truth(left <= right);
      case Operator::greater:
        return truth(left > right);
      case Operator::greater_equal:
        return truth(left >= right);
      default:
        return draw(left.get_si(), right.get_si());
    }
  }

  Thing draw(long low, long high) {
    if (low > high) throw Faulted();
    if (path.draws.size() == most_draws_) throw CutOff();
    if (path.draws.size() == choices_.size()) choices_.push_back({low, high});
    path.draws.push_back(choices_[path.draws.size()].value);
    path.chance /= high - low + 1;
    return {path.draws.back()};
  }

  mpz_class number(const Expression& expression) { return value(expression).number; }
  static Thing truth(bool holds) { return {holds ? 1 : 0}; }

  int cards_;
  std::vector<Choice>& choices_;
  std::size_t most_draws_;
  int blocks_run_ = 0;
  std::map<std::string, Thing> variables_;
  std::map<std::string, std::vector<Thing>> arrays_;
};

}  // namespace

std::optional<std::vector<PlainPath>> plain_paths(const std::string& program, int cards, std::size_t most_draws,
                                                  std::size_t most_paths) {
  const Program tree = parse_program("test", program);
  std::vector<PlainPath> paths;
  std::vector<Choice> choices;
  while (paths.size() < most_paths) {
    paths.push_back(Runner(tree, cards, choices, most_draws).path);
    while (!choices.empty() && choices.back().value == choices.back().last) choices.pop_back();
    if (choices.empty()) return paths;
    ++choices.back().value;
  }
  return std::nullopt;
}

}  // namespace shuffleproof::testing
