#include "tests/enumerate/plain_runner.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "languages/pseudocode/parser.hpp"

namespace shuffleproof::testing {
namespace {

using namespace syntax;

struct Faulted {};
struct CutOff {};

struct Returned {
  std::vector<mpz_class> cells;
};

struct Choice {
  std::int64_t value;
  std::int64_t last;
};

class Runner {
 public:
  Runner(const Program& program, int cards, std::int64_t take, std::vector<Choice>& choices, std::size_t most_draws)
      : cards_(cards), origin_(program.origin), choices_(choices), most_draws_(most_draws) {
    variables_["n"] = cards;
    for (const std::string& name : program.arrays) arrays_[name].resize(cards);
    for (int card = 0; card < cards; ++card) arrays_["a"][card] = card + 1;
    try {
      run(program.body);
      deliver(arrays_["a"], take);
    } catch (const Returned& returned) {
      deliver(returned.cells, take);
    } catch (const Faulted&) {
    } catch (const CutOff&) {
      path.cut_off = true;
    }
  }

  PlainPath path;

 private:
  void deliver(std::span<const mpz_class> cells, std::int64_t take) {
    Order order;
    for (const mpz_class& card : take > 0 ? cells.first(take) : take < 0 ? cells.last(-take) : cells) {
      if (card < 1 || card > cards_ || std::ranges::count(order, card.get_si() - 1) > 0) return;
      order.push_back(static_cast<Slot>(card.get_si() - 1));
    }
    path.order = order;
  }

  void run(const Block& block) {
    if (++blocks_run_ > 300) throw Faulted();
    for (const Statement& statement : block)
      std::visit([this](const auto& action) { this->act(action); }, statement.action);
  }

  void act(const Assign& assign) {
    mpz_class* cell = assign.target.op == Operator::cell ? &place(assign.target) : nullptr;
    mpz_class content = value(assign.value);
    (cell != nullptr ? *cell : variables_[assign.target.name]) = std::move(content);
  }
  void act(const Parameter& parameter) { variables_[parameter.name] = value(parameter.value); }
  void act(const Swap& swap) {
    mpz_class& left = place(swap.left);
    std::swap(left, place(swap.right));
  }
  void act(const MoveTo& move) {
    std::vector<mpz_class>& array = arrays_[move.cell.name];
    const long from = index(move.cell.operands[0]);
    const long to = index(move.position);
    const mpz_class moved = array[from];
    array.erase(array.begin() + from);
    array.insert(array.begin() + to, moved);
  }
  void act(const Riffle& riffle) { run(riffle.steps); }

  void act(const Sort& sort) {
    std::multimap<mpz_class, mpz_class> sorted;
    for (int k = 0; k < cards_; ++k) sorted.emplace(arrays_[sort.keys][k], arrays_[sort.array][k]);
    arrays_[sort.array].clear();
    for (const auto& [key, cell] : sorted) arrays_[sort.array].push_back(cell);
  }
  void act(const For& loop) {
    const mpz_class first = value(loop.first);
    const mpz_class last = value(loop.last);
    const int step = loop.direction == Direction::up ? 1 : -1;
    mpz_class& counter = variables_[loop.variable];
    for (counter = first; (last - counter) * step >= 0; counter += step) run(loop.body);
  }
  void act(const While& loop) {
    while (value(loop.condition) != 0) run(loop.body);
  }
  void act(const Repeat& loop) {
    do run(loop.body);
    while (value(loop.until) == 0);
  }
  void act(const If& choice) {
    const auto taken =
        std::ranges::find_if(choice.branches, [this](const Branch& branch) { return value(branch.condition) != 0; });
    run(taken == choice.branches.end() ? choice.otherwise : taken->body);
  }
  void act(const Return& result) {
    const long first = result.slice ? index(result.slice->first) : 0;
    const long last = result.slice ? index(result.slice->last) : cards_ - 1;
    const std::vector<mpz_class>& array = arrays_[result.array];
    throw Returned{{array.begin() + first, array.begin() + last + 1}};
  }

  long index(const Expression& expression) {
    const mpz_class position = value(expression) - origin_;
    if (position < 0 || position >= cards_) throw Faulted();
    return position.get_si();
  }

  mpz_class& place(const Expression& target) {
    if (target.op == Operator::cell) return arrays_[target.name][index(target.operands[0])];
    if (!variables_.contains(target.name)) throw Faulted();
    return variables_[target.name];
  }

  mpz_class value(const Expression& expression) {
    if (expression.op == Operator::variable || expression.op == Operator::cell) return place(expression);
    if (expression.op == Operator::number) return expression.number;
    const mpz_class left = value(expression.operands[0]);
    switch (expression.op) {
      case Operator::negate:
        return -left;
      case Operator::logical_not:
        return truth(left == 0);
      case Operator::logical_and:
        return truth(left != 0 && value(expression.operands[1]) != 0);
      case Operator::logical_or:
        return truth(left != 0 || value(expression.operands[1]) != 0);
      default:
        return compute(expression.op, left, value(expression.operands[1]));
    }
  }

  mpz_class compute(Operator op, const mpz_class& left, const mpz_class& right) {
    if ((op == Operator::divide || op == Operator::remainder) && right == 0) throw Faulted();
    switch (op) {
      case Operator::add:
        return left + right;
      case Operator::subtract:
        return left - right;
      case Operator::multiply:
        return left * right;
      case Operator::divide:
        return left / right;
      case Operator::remainder:
        return left % right;
      case Operator::power:
        return right == 0 ? mpz_class(1) : mpz_class(left * compute(op, left, right - 1));
      case Operator::modulo:
        return left - right * compute(Operator::floor_divide, left, right);
      case Operator::floor_divide: {
        if (right == 0) throw Faulted();
        mpz_class quotient;
        mpz_fdiv_q(quotient.get_mpz_t(), left.get_mpz_t(), right.get_mpz_t());
        return quotient;
      }
      case Operator::equal:
        return truth(left == right);
      case Operator::not_equal:
        return truth(left != right);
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

  mpz_class draw(long low, long high) {
    if (low > high) throw Faulted();
    if (path.draws.size() == most_draws_) throw CutOff();
    if (path.draws.size() == choices_.size()) choices_.push_back({low, high});
    path.draws.push_back(choices_[path.draws.size()].value);
    path.chance /= high - low + 1;
    return path.draws.back();
  }

  static mpz_class truth(bool holds) { return holds ? 1 : 0; }

  int cards_;
  int origin_;
  std::vector<Choice>& choices_;
  std::size_t most_draws_;
  int blocks_run_ = 0;
  std::map<std::string, mpz_class> variables_;
  std::map<std::string, std::vector<mpz_class>> arrays_;
};

}  // namespace

std::optional<std::vector<PlainPath>> plain_paths(const std::string& program, int cards, std::size_t most_draws,
                                                  std::size_t most_paths, std::int64_t take) {
  const Program tree = parse_program("test", program);
  std::vector<PlainPath> paths;
  std::vector<Choice> choices;
  while (paths.size() < most_paths) {
    paths.push_back(Runner(tree, cards, take, choices, most_draws).path);
    while (!choices.empty() && choices.back().value == choices.back().last) choices.pop_back();
    if (choices.empty()) return paths;
    ++choices.back().value;
  }
  return std::nullopt;
}

}  // namespace shuffleproof::testing
