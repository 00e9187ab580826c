#include "languages/pseudocode/recursion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/pseudocode/tree_building.hpp"

namespace shuffleproof {

using namespace syntax;

namespace {

// Marks stand in a block as returns of arrays that do not exist.
constexpr const char* call_mark = "(call)";
constexpr const char* return_mark = "(return)";

bool is_mark(const Statement& statement) { return std::holds_alternative<Return>(statement.action); }

auto find_mark(Block& block, std::string_view mark) {
  return std::ranges::find_if(block, [&](const Statement& statement) {
    return is_mark(statement) && std::get<Return>(statement.action).array == mark;
  });
}

// What runs if this branch is taken, up to the return.
Block path_through(Block branch, const Block& rest) {
  branch.insert(branch.end(), rest.begin(), rest.end());
  branch.erase(find_mark(branch, return_mark), branch.end());
  return branch;
}

}  // namespace

Recursion::Recursion(TokenReader& in, Names& names, ExpressionParser& read, std::vector<std::string> name,
                     std::vector<std::string> parameters)
    : in_(in), names_(names), read_(read), name_(std::move(name)), parameters_(std::move(parameters)) {
  for (std::size_t ahead = 0; in.peek(ahead).kind != TokenKind::end; ++ahead) {
    is_needed_ = is_needed_ || at_call(ahead);
    has_empty_set_ = has_empty_set_ || in.sees({"∅"}, ahead) || (in.sees({"{"}, ahead) && in.sees({"}"}, ahead + 1));
  }
}

bool Recursion::at_call(std::size_t ahead) const {
  const auto comes_next = [&](const std::string& text) { return in_.peek(ahead++).text == text; };
  return !name_.empty() && std::ranges::all_of(name_, comes_next) && comes_next("(");
}

bool Recursion::read_statement(Block& block) {
  const Place place = in_.peek().place;
  if (in_.accept_word({"return"})) {
    if (at_call(0)) {
      keeps_result_ = true;
      call(block);
    } else if (!in_.accept("∅") && !in_.accept_all({"{", "}"}) && in_.peek().kind == TokenKind::name &&
               !in_.sees({"end"})) {
      give_back(read_.array(), place);
    }
    block.push_back({place, Return{return_mark, {}}});
    ++marks_;
    return true;
  }
  if (in_.sees({"=", ":="}, 1) && at_call(2)) {
    ArrayUse& array = read_.array();
    if (std::ranges::count(parameters_, array.name) == 0) {
      array.is_declared = true;
      array.is_set = array.is_set || has_empty_set_;
    }
    array.is_written = keeps_result_ = true;
    give_back(array, place);
    in_.take();
  }
  if (!at_call(0)) return false;
  call(block);
  return true;
}

void Recursion::give_back(ArrayUse& array, Place place) {
  if (result_ != nullptr && result_ != &array) reject(place, "its calls give back different arrays");
  result_ = &array;
}

void Recursion::call(Block& block) {
  const Place place = in_.peek().place;
  if (call_) reject(place, "it calls itself in two places");
  call_ = place;
  in_.skip(name_.size() + 1);
  for (const std::string& parameter : parameters_) {
    constexpr std::size_t most_digits = 6;
    const std::string remedy = fmt::format("pass {0}, or {0} plus or minus a number", parameter);
    if (&parameter != parameters_.data()) in_.expect(",", remedy);
    in_.expect(parameter, remedy);
    if (!in_.sees({"+", "-"})) continue;
    names_.use_variable(in_.last_taken());
    const std::string& sign = in_.take().text;
    if (in_.peek().kind != TokenKind::number || in_.peek().text.size() > most_digits)
      in_.unexpected("a small number", remedy);
    steps_[parameter == "n" ? read_.size_name : parameter] = std::stoi(sign + in_.take().text);
  }
  in_.expect(")", "pass the parameters of the heading, each perhaps plus or minus a number");
  for (const std::string& variable : names_.assigned()) set_before_call_[variable] = names_.mentions(variable);
  set_before_call_.erase("n");
  for (const ArrayUse& array : names_.arrays()) {
    if (array.first_use.line == 0 || &array == result_ || std::ranges::count(parameters_, array.name) > 0) continue;
    reject(array.first_use, fmt::format("each call would need its own array {}", array.name));
  }
  block.push_back({place, Return{call_mark, {}}});
  ++marks_;
}

void Recursion::check_variables() const {
  const Place place = call_.value_or(Place{});
  for (const auto& [variable, mentions] : set_before_call_) {
    if (names_.mentions(variable) > mentions)
      reject(place, fmt::format("{} is used both before and after the call", variable));
  }
  for (const std::string& parameter : parameters_) {
    if (names_.is_assigned(parameter == "n" ? read_.size_name : parameter))
      reject(place, fmt::format("it assigns to its parameter {}", parameter));
  }
  if (result_ != nullptr && !keeps_result_ && std::ranges::count(parameters_, result_->name) == 0)
    reject(place, "the result of the call is thrown away");
}

void Recursion::step(int direction, Block& block) const {
  const Place place = call_.value_or(Place{});
  for (const auto& [name, amount] : steps_)
    block.push_back({place, Assign{variable_at(place, name), plus(variable_at(place, name), amount * direction)}});
}

void Recursion::unroll(Block& body, std::size_t first) {
  if (!call_) return;
  const Place place = *call_;
  check_variables();
  const auto start = body.begin() + static_cast<std::ptrdiff_t>(first);
  const auto* test = std::get_if<If>(&start->action);
  if (test == nullptr || test->branches.size() != 1)
    reject(start->place, "it does not start with one `if` for its base case");
  const Block rest(start + 1, body.end());
  const Block& first_branch = test->branches[0].body;
  const auto marks = std::ranges::count_if(first_branch, is_mark) + std::ranges::count_if(test->otherwise, is_mark) +
                     std::ranges::count_if(rest, is_mark);
  if (std::cmp_not_equal(marks, marks_)) reject(place, "a call or a return is inside a loop or a second `if`");

  Expression goes_on = test->branches[0].condition;
  Block deeper = path_through(first_branch, rest);
  Block base = path_through(test->otherwise, rest);
  if (find_mark(deeper, call_mark) == deeper.end()) {
    std::swap(deeper, base);
    goes_on = apply(Operator::logical_not, start->place, std::move(goes_on));
  }
  const auto call = find_mark(deeper, call_mark);
  if (call == deeper.end() || find_mark(base, call_mark) != base.end())
    reject(place, "the call is not in just one branch of the `if`");

  const Expression depth = variable_at(place, "(depth)");
  steps_[depth.name] = 1;
  While down{std::move(goes_on), {deeper.begin(), call}};
  step(1, down.body);
  While up{depth, {}};
  step(-1, up.body);
  up.body.insert(up.body.end(), call + 1, deeper.end());

  body.erase(start, body.end());
  body.push_back({place, Assign{depth, number_at(place, 0)}});
  body.push_back({place, std::move(down)});
  body.insert(body.end(), base.begin(), base.end());
  body.push_back({place, std::move(up)});
}

void Recursion::reject(Place place, std::string_view cause) const {
  in_.source().fail(place, fmt::format("this recursion cannot be followed, as {}", cause), "write it as a loop");
}

}  // namespace shuffleproof
