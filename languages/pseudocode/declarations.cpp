// What a program says about itself: its heading, origin, goal, parameters and arrays, and what it returns.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "languages/pseudocode/program_parser.hpp"
#include "languages/pseudocode/tree_building.hpp"
#include "support/limits.hpp"

namespace shuffleproof {

using namespace syntax;

// "Input: an array A", "Algorithm 2 Sattolo's shuffle", "To shuffle an array a of n elements:"
bool ProgramParser::skip_prose() {
  const bool is_label = in_.sees({"input", "output", "require", "ensure", "data", "result"}) && in_.sees({":"}, 1);
  const bool is_caption =
      in_.sees_word({"to", "algorithm"}) && program_.body.empty() && enclosing_.empty() && !at_heading();
  if (is_label || is_caption) in_.skip_line();
  return is_label || is_caption;
}

bool ProgramParser::at_new_arrays() const {
  if (!in_.sees_word({"let"})) return false;
  std::size_t ahead = 0;
  while (!in_.sees({"array", "arrays", "=", ":=", ";", ""}, ahead) && in_.peek(ahead).kind != TokenKind::newline)
    ++ahead;
  return in_.sees({"array", "arrays"}, ahead);
}

bool ProgramParser::declaration(Block& block) {
  const Place place = in_.peek().place;
  if (recursion_ && recursion_->read_statement(block)) return true;
  if (in_.accept("param")) {
    std::string name = variable_name();
    if (!accept_assignment_sign()) in_.unexpected("'='", "give it a default, as in param k = n");
    program_.parameters.push_back(name);
    block.push_back({place, Parameter{std::move(name), read_.expression()}});
  } else if (in_.accept("origin")) {
    origin(place, block);
  } else if (in_.accept_word({"goal"})) {
    goal();
  } else if (in_.accept_word({"return"})) {
    return_statement(place, block);
  } else if (in_.accept("array")) {
    do declare_array(block);
    while (in_.accept(","));
  } else if (at_new_arrays() && in_.accept("let")) {
    do declare_array(block);
    while (in_.accept_any({",", "and"}));
    in_.expect("be", "write let B[1..n] be a new array");
    in_.accept_any({"a", "an"});
    in_.accept_any({"new", "empty"});
    if (!in_.accept("arrays")) in_.expect("array", "write let B[1..n] be a new array");
  } else if (in_.accept_word({"initialize", "initialise"})) {
    in_.accept("set");
    ArrayUse& set = read_.array();
    if (!in_.accept_all({"to", "empty"})) in_.unexpected("'to empty'", "start a set with S = {}");
    set.is_set = true;
    clear(set, place, block);
  } else if (in_.accept_word({"insert", "add"})) {
    Expression card = read_.sum();
    if (!in_.accept_any({"in", "into", "to"})) in_.unexpected("'into'", "write insert x into S");
    const ArrayUse& set = read_.array();
    if (!set.is_set) in_.source().fail(place, fmt::format("'{}' is not a set", set.name), "start one with S = {}");
    block.push_back({place, Assign{as_member(read_.flag_of(set, std::move(card))), number_at(place, 1)}});
  } else {
    return false;
  }
  return true;
}

// A name, which may have hyphens or several words, and then a bracket.
bool ProgramParser::at_heading() const {
  if (in_.sees({"swap", "exchange", "return", "param", "repeat", "do", "to", "insert", "add", "let", "set"}) &&
      !in_.sees({"-"}, 1))
    return false;
  constexpr std::size_t longest_name = 50;
  std::size_t ahead = 0;
  while (ahead < longest_name &&
         (in_.peek(ahead).kind <= TokenKind::keyword || (ahead > 0 && in_.sees({"-", ":", "."}, ahead))))
    ++ahead;
  const auto is_parameter = [](const Statement& earlier) { return std::holds_alternative<Parameter>(earlier.action); };
  return ahead > 0 && in_.sees({"("}, ahead) && !heading_ && enclosing_.empty() &&
         std::ranges::all_of(program_.body, is_parameter);
}

void ProgramParser::heading(Block& block) {
  constexpr std::string_view remedy = "a heading is written SHUFFLE(A), SHUFFLE(A, n) or SHUFFLE(A[0..n - 1])";
  heading_ = in_.peek().place;
  program_.origin_is_implied = !states_origin_;
  if (!states_origin_) read_.origin = 1;
  std::vector<std::string> name;  // the last word before the bracket, with any that hyphens join to it
  while (!in_.accept("(")) {
    if (!name.empty() && name.back() != "-" && !in_.sees({"-"})) name.clear();
    name.push_back(in_.take().text);
  }
  std::vector<std::string> parameters;
  while (!in_.accept(")")) {
    if (!heading_parameters_.empty()) in_.expect(",", remedy);
    if (parameters.size() == limits::arrays)
      in_.source().refuse(*heading_, fmt::format("a heading may have {} parameters", limits::arrays), "use fewer");
    in_.accept("array");
    if (in_.peek().kind != TokenKind::name) in_.unexpected("the name of a parameter", remedy);
    names_.declare_parameter(in_.peek());
    heading_parameters_.push_back(in_.peek());
    parameters.push_back(in_.peek().text);
    if (!in_.sees({"["}, 1)) {
      in_.take();
      continue;
    }
    if (in_.sees({"0", "1"}, 2) && !states_origin_) set_origin(in_.peek(2).place, in_.peek(2).text == "1" ? 1 : 0);
    ArrayUse& array = read_.array();
    for (std::size_t ahead = 0; !in_.sees({"]", ""}, ahead); ++ahead) {
      if (in_.peek(ahead).kind == TokenKind::name) heading_parameters_.push_back(in_.peek(ahead));  // the k of R[1..k]
    }
    if (!in_.accept_all({"[", "]"})) bounds_of(array, block);
  }
  in_.accept_any({":", "is"});
  const bool is_braced = in_.accept_word_on_any_line({"{"});
  in_.accept_word_on_any_line({"begin"});
  procedure_body(std::move(name), std::move(parameters), block);
  if (is_braced) return in_.expect("}", "close the block of the heading");
  // An `end` that is indented was meant for some block inside.
  if (in_.sees({"end"}) && in_.peek().place.column <= heading_->column && !in_.sees({"for", "while", "if"}, 1))
    in_.skip_line();
}

void ProgramParser::procedure_body(std::vector<std::string> name, std::vector<std::string> parameters, Block& block) {
  const Place place = in_.last_taken().place;
  Recursion& recursion = recursion_.emplace(in_, names_, read_, std::move(name), std::move(parameters));
  if (!recursion.is_needed()) {
    recursion_.reset();
    return statements(block);
  }
  read_.size_name = "(the n of this call)";
  block.push_back({place, Assign{variable_at(place, read_.size_name), variable_at(place, "n")}});
  const std::size_t first = block.size();
  statements(block);
  recursion.unroll(block, first);
  has_return_ = recursion.result() != nullptr;
  if (has_return_) return_array(*recursion.result(), {}, {}, program_.end, block);
  recursion_.reset();
}

void ProgramParser::set_origin(Place place, int origin) {
  if (states_origin_ && origin != read_.origin)
    in_.source().fail(place, "origin holds for the whole program", "give it once, at the top");
  states_origin_ = true;
  program_.origin_is_implied = false;
  read_.origin = origin;
}

void ProgramParser::origin(Place place, const Block& before) {
  const auto is_setup = [](const Statement& earlier) {
    const auto* assign = std::get_if<Assign>(&earlier.action);
    return std::holds_alternative<Parameter>(earlier.action) || (assign && assign->target.op == Operator::variable);
  };
  const auto has_bounds = [](const ArrayUse& array) { return array.last.has_value(); };
  if (!enclosing_.empty() || !std::ranges::all_of(before, is_setup) ||
      std::ranges::any_of(names_.arrays(), has_bounds)) {
    in_.source().fail(place, "origin holds for the whole program", "give it once, at the top");
  }
  if (!in_.sees({"0", "1"})) in_.unexpected("0 or 1", "write origin 1 to count positions from 1");
  sites_.add(EditSite::Role::origin, in_.peek(), in_.peek());
  set_origin(place, in_.take().text == "1" ? 1 : 0);
}

void ProgramParser::goal() {
  const auto* name = std::ranges::find(goal_names, in_.peek().text);
  if (name == goal_names.end()) in_.unexpected("a goal", fmt::format("write one of {}", fmt::join(goal_names, ", ")));
  if (program_.goal || !enclosing_.empty())
    in_.source().fail(in_.peek().place, "the goal holds for the whole program", "give it once, at the top");
  in_.take();
  program_.goal = static_cast<Goal>(name - goal_names.begin());
}

void ProgramParser::declare_array(Block& block) {
  const Place place = in_.peek().place;
  ArrayUse& array = read_.array();
  if (in_.sees({"["})) bounds_of(array, block);
  clear(array, place, block);
}

// [first..last]. Every array has n cells, so the bounds say only how many of them `return` and `length` mean.
void ProgramParser::bounds_of(ArrayUse& array, Block& block) {
  constexpr std::string_view remedy = "write the bounds as B[1..n]";
  in_.take();
  const Expression first = read_.sum();
  if (!in_.accept_any({"..", ":"})) in_.unexpected("'..'", remedy);
  const Expression last = read_.sum();
  in_.expect("]", remedy);
  if (!is_same(first, number_at({}, read_.origin))) {
    in_.source().fail(
        first.place, fmt::format("positions count from {} in this program, in every array", read_.origin),
        fmt::format("start this one at {} too, or put `origin {}` at the top", read_.origin, 1 - read_.origin));
  }
  const Expression size = variable_at({}, "n");
  if ((read_.origin == 0 && is_same(last, size)) || (last.op == Operator::add && is_same(last.operands[0], size))) {
    in_.source().fail(last.place, "an array has at most n cells", "keep what does not fit in a variable");
  }
  array.last.reset();
  if (is_last_position(last)) return;
  array.last = variable_at(last.place, fmt::format("(the last position of {})", array.name));
  block.push_back({last.place, Assign{*array.last, last}});
}

bool ProgramParser::is_last_position(const Expression& position) const {
  return is_same(position, plus(variable_at({}, "n"), read_.origin - 1));
}

// Arrays start as zeros, so a declaration needs code only if the array may have been used: a loop that clears it.
void ProgramParser::clear(ArrayUse& array, Place place, Block& block) {
  array.is_declared = true;
  if (enclosing_.empty() && array.first_use == place) return;
  const Expression index = variable_at(place, "(index)");
  block.push_back({place, For{index.name,
                              number_at(place, read_.origin),
                              Direction::up,
                              plus(variable_at(place, "n"), read_.origin - 1),
                              {{place, Assign{cell_at(place, array.tree_name, index), number_at(place, 0)}}}}});
}

// B = new array, S = {} and S = S ∪ {x}
bool ProgramParser::array_assignment(Block& block) {
  const Token& name = in_.peek();
  if (!in_.sees({"=", ":="}, 1)) return false;
  const std::size_t article = in_.sees({"a", "an", "the"}, 2) ? 1 : 0;
  const bool is_new = in_.sees({"new", "empty"}, 2 + article) && in_.sees({"array", "set"}, 3 + article);
  const bool adds = in_.peek(2).text == name.text && in_.sees({"union"}, 3);
  if (!is_new && !adds && !in_.sees({"∅", "{"}, 2)) return false;
  ArrayUse& array = read_.array();
  in_.take();
  if (adds && array.is_set) {
    in_.skip(2);
    in_.expect("{", "write S = S union {x}");
    block.push_back({name.place, Assign{as_member(read_.flag_of(array, read_.editable(EditSite::Role::value))),
                                        number_at(name.place, 1)}});
    in_.expect("}", "add one card at a time");
    return true;
  }
  if (is_new) in_.skip(article + 2);
  if (!is_new && !in_.accept("∅") && !in_.accept_all({"{", "}"}))
    in_.unexpected("the empty set", "start a set with S = {}");
  array.is_set = in_.last_taken().text != "array";
  if (!array.is_set && in_.accept("of") &&
      !(in_.accept_any({"size", "length"}) && is_same(read_.sum(), variable_at({}, "n")))) {
    in_.source().fail(name.place, "only an array of size n can be made in this way",
                      "write let B[1..k] be a new array");
  }
  clear(array, name.place, block);
  return true;
}

void ProgramParser::return_statement(Place place, Block& block) {
  has_return_ = true;
  if (in_.breaks_ahead() > 0 || at_closer()) return block.push_back({place, Return{"a", {}}});
  std::optional<Expression> first;
  std::optional<Expression> last;
  if (in_.peek().kind != TokenKind::name || names_.mentions(in_.peek().text) > 0) {
    // One card is a sample too.
    ArrayUse& result = names_.use_array("(the result)", place);
    result.is_declared = true;
    first = number_at(place, read_.origin);
    block.push_back({place, Assign{cell_at(place, result.tree_name, *first), read_.expression()}});
    return return_array(result, first, first, place, block);
  }
  const ArrayUse& array = read_.array();
  if (in_.accept("[")) {
    first = read_.sum();
    if (in_.sees({":"}) && read_.origin == 0) {
      in_.source().fail(in_.peek().place, "':' includes the last position in books, and leaves it out in Python",
                        "write b[0..k - 1], which includes both ends");
    }
    if (in_.accept_any({"..", ":"})) {
      last = read_.sum();
    } else {
      last = variable_at(place, "(position)");
      block.push_back({place, Assign{*last, std::move(*first)}});
      first = last;
    }
    in_.expect("]", "write return b[0..k - 1]");
  }
  return_array(array, first, std::move(last), place, block);
}

void ProgramParser::return_array(const ArrayUse& array, const std::optional<Expression>& first,
                                 std::optional<Expression> last, Place place, Block& block) {
  const Expression origin = number_at(place, read_.origin);
  if (array.is_set) {
    // Its cards are listed in ascending order.
    ArrayUse& list = names_.use_array("(the result)", place);
    list.is_declared = true;
    const Expression next = variable_at(place, "(position)");
    const Expression card = variable_at(place, "(card)");
    const Block append{{place, Assign{cell_at(place, list.tree_name, next), card}},
                       {place, Assign{next, plus(next, 1)}}};
    block.push_back({place, Assign{next, origin}});
    block.push_back({place, For{card.name,
                                number_at(place, 1),
                                Direction::up,
                                variable_at(place, "n"),
                                {{place, If{{{read_.flag_of(array, card), append}}, {}}}}}});
    return return_array(list, origin, plus(next, -1), place, block);
  }
  if (!last) last = array.last;
  Return result{array.tree_name, {}};
  if (last && !(is_last_position(*last) && is_same(first.value_or(origin), origin))) {
    result.slice = {first.value_or(origin), std::move(*last)};
    program_.returns_part = true;
  }
  block.push_back({place, std::move(result)});
}

}  // namespace shuffleproof
