// The statements that do something: loops, choices, swaps and assignments.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/pseudocode/program_parser.hpp"
#include "languages/pseudocode/tree_building.hpp"

namespace shuffleproof {

using namespace syntax;

void ProgramParser::statement(Block& block) {
  if (skip_prose()) return;
  const Token& head = in_.peek();
  program_.end = head.place;
  if (in_.accept("for")) return block.push_back({head.place, for_loop(head)});
  if (in_.accept("while")) return block.push_back({head.place, while_loop(head)});
  if (in_.accept("if")) return block.push_back({head.place, choice(head)});
  if (at_heading()) return heading(block);

  if (in_.accept_word({"repeat", "do"})) {
    block.push_back({head.place, repeat_loop(head)});
  } else if (!declaration(block)) {
    simple_statement(block);
  }
  sites_.close_clause(head, in_.last_taken());
  if (in_.breaks_ahead() == 0 && !at_closer())
    in_.unexpected("the end of the statement", "start a new line, or put ';' or an operator before it");
}

void ProgramParser::simple_statement(Block& block) {
  const Place place = in_.peek().place;
  if (in_.accept_word({"swap", "exchange"})) return block.push_back({place, swap()});
  if (in_.accept("move")) return block.push_back({place, move()});
  if (in_.accept("sort")) return block.push_back({place, sort()});
  if (in_.accept_word({"riffle"})) return block.push_back({place, riffle(place)});
  if (in_.sees_word({"break", "continue", "goto"})) {
    in_.source().fail(place, fmt::format("there is no '{}'", in_.peek().text),
                      "put the test in the condition of a while, or use return");
  }
  if (in_.peek().kind != TokenKind::name)
    in_.unexpected("a statement", "start with a variable, swap, move, sort, for, while, repeat, if or return");
  assignment(block);
}

For ProgramParser::for_loop(const Token& head) {
  constexpr std::string_view remedy = "write for i = first to last, or downto";
  if (in_.peek(1).kind == TokenKind::name && !in_.sees({"from", "in"}, 1)) in_.accept_any({"each", "all"});
  For loop{.variable = variable_name()};
  if (!in_.accept_any({"from", "in"}) && !accept_assignment_sign()) in_.unexpected("'='", remedy);
  loop.first = read_.editable(EditSite::Role::loop_bound);
  if (in_.accept("downto") || in_.accept_all({"down", "to"})) {
    loop.direction = Direction::down;
  } else if (!in_.accept("..") && !in_.accept_all({",", "..", ","})) {
    in_.expect("to", remedy);
  }
  loop.last = read_.editable(EditSite::Role::loop_bound);
  if (in_.accept_any({"by", "step"})) {
    if (in_.accept("-")) loop.direction = Direction::down;
    in_.expect("1", "a for loop steps by 1 or -1; for other steps use while");
  }
  const std::size_t mentions = names_.mentions(loop.variable);
  const bool outer_counts_down = std::exchange(sites_.counts_down, loop.direction == Direction::down);
  sites_.counters.push_back(loop.variable);
  close(head, body(head, head, loop.body));
  sites_.counters.pop_back();
  sites_.counts_down = outer_counts_down;
  loop.body_names_variable = names_.mentions(loop.variable) > mentions;
  return loop;
}

While ProgramParser::while_loop(const Token& head) {
  While loop{read_.condition()};
  const std::size_t outer_counters = sites_.counters.size();
  for (const Expression& side : loop.condition.operands) {
    if (side.op == Operator::variable && side.name != "n") sites_.counters.push_back(side.name);
  }
  close(head, body(head, head, loop.body));
  sites_.counters.resize(outer_counters);
  return loop;
}

// repeat ... until done, or do ... while not done
Repeat ProgramParser::repeat_loop(const Token& head) {
  Repeat loop;
  body(head, head, loop.body);
  const bool is_while = in_.accept_word_on_any_line({"while"});
  if (!is_while && !in_.accept_word_on_any_line({"until"}))
    in_.unexpected("'until'", "write repeat { ... } until condition");
  const Token& clause = in_.last_taken();
  loop.until = read_.condition();
  if (is_while) loop.until = apply(Operator::logical_not, clause.place, std::move(loop.until));
  sites_.close_clause(clause, in_.last_taken());
  return loop;
}

If ProgramParser::choice(const Token& head) {
  If result;
  Style style = Style::braces;
  for (bool has_test = true; has_test;) {
    const Token& clause = in_.last_taken();
    result.branches.push_back({read_.condition()});
    style = body(head, clause, result.branches.back().body);
    if (!continues(head, {"else", "elseif", "elsif", "elif"})) break;
    in_.skip(in_.breaks_ahead());
    has_test = in_.take().text != "else" || in_.accept("if");
    if (!has_test) style = body(head, in_.last_taken(), result.otherwise);
  }
  close(head, style);
  return result;
}

Swap ProgramParser::swap() {
  constexpr std::string_view remedy = "write swap a[i], a[j]";
  const bool is_bracketed = in_.accept("(");
  const Place place = in_.peek().place;
  const bool names_array =
      is_bracketed && in_.sees({","}, 1) && names_.mentions(in_.peek().text) == 0 && !in_.sees({")", "["}, 3);
  Swap result;
  if (names_array) {  // swap(A, i, j)
    ArrayUse& array = read_.array();
    array.is_written = array.is_copied = true;
    for (Expression* cell : {&result.left, &result.right}) {
      in_.expect(",", remedy);
      *cell = cell_at(place, array.tree_name, read_.editable(EditSite::Role::value));
    }
  } else {
    result.left = target();
    if (!in_.accept_any({",", "with", "and", "<->"})) in_.unexpected("',' or 'with'", remedy);
    result.right = target();
  }
  if (is_bracketed) in_.expect(")", remedy);
  return result;
}

MoveTo ProgramParser::move() {
  constexpr std::string_view remedy = "write move a[i] to j";
  Expression cell = target();
  if (cell.op != Operator::cell) in_.source().fail(cell.place, "only a cell can be moved", remedy);
  in_.expect("to", remedy);
  return {std::move(cell), read_.editable(EditSite::Role::value)};
}

// sort A by P, or sort A, using P as sort keys
Sort ProgramParser::sort() {
  ArrayUse& sorted = read_.array();
  sorted.is_written = sorted.is_copied = true;
  in_.accept(",");
  if (!in_.accept("using")) in_.expect("by", "write sort a by key, where key is an array");
  const Place place = in_.peek().place;
  const ArrayUse& keys = read_.array();
  if (&keys == &sorted) in_.source().fail(place, "an array cannot be its own key", "put the keys in another");
  if (sorted.last || keys.last)
    in_.source().fail(place, "sort takes whole arrays of n cells", "declare both with n cells");
  if (in_.accept("as")) {
    in_.accept("the");
    in_.accept("sort");
    in_.accept_any({"keys", "key"});
  }
  return {sorted.tree_name, keys.tree_name};
}

void ProgramParser::assignment(Block& block) {
  const Place place = in_.peek().place;
  const bool is_in_words = in_.peek(1).kind == TokenKind::name && in_.accept_any({"let", "set"});
  if (array_assignment(block)) return;
  Expression left = read_.variable_or_cell();
  if (in_.sees({","})) return parallel_assignment(std::move(left), block);
  if (in_.accept("<->")) {
    names_.assign(left);
    return block.push_back({place, Swap{std::move(left), target()}});
  }
  if (!accept_assignment_sign() && !(is_in_words && in_.accept_any({"be", "to"})))
    in_.unexpected("'='", "an assignment is written x = value");
  Expression value = read_.editable(EditSite::Role::value);
  if (is_same(left, variable_at(place, "n")) && is_same(left, value)) return;  // n = A.length
  names_.assign(left);
  if (left.op == Operator::cell && value.op == Operator::cell) names_.array_of(value).is_copied = true;
  block.push_back({place, Assign{std::move(left), std::move(value)}});
}

// Every index and value is worked out before anything is assigned.
void ProgramParser::parallel_assignment(Expression first, Block& block) {
  constexpr std::string_view remedy = "give as many values as targets, as in x, y = y, x";
  const Place place = first.place;
  names_.assign(first);
  std::vector<Expression> targets{std::move(first)};
  while (in_.accept(",")) targets.push_back(target());
  if (!accept_assignment_sign()) in_.unexpected("'='", remedy);
  std::vector<Expression> values{read_.expression()};
  while (values.size() < targets.size()) {
    in_.expect(",", remedy);
    values.push_back(read_.expression());
  }
  if (targets.size() == 2 && is_same(targets[0], values[1]) && is_same(targets[1], values[0])) {
    return block.push_back({place, Swap{std::move(targets[0]), std::move(targets[1])}});
  }
  int saved = 0;
  const auto save = [&](Expression& part) {
    const Expression copy = variable_at(part.place, fmt::format("(saved {})", ++saved));
    block.push_back({place, Assign{copy, std::exchange(part, copy)}});
  };
  for (Expression& each : targets) std::ranges::for_each(each.operands, save);
  std::ranges::for_each(values, save);
  for (std::size_t k = 0; k < targets.size(); ++k) block.push_back({place, Assign{targets[k], values[k]}});
}

bool ProgramParser::accept_assignment_sign() { return in_.accept_any({"=", ":="}) || in_.accept_all({"<", "-"}); }

Expression ProgramParser::target() {
  Expression result = read_.variable_or_cell();
  names_.assign(result);
  if (result.op == Operator::cell) names_.array_of(result).is_copied = true;
  return result;
}

std::string ProgramParser::variable_name() {
  Expression variable = target();
  if (variable.op != Operator::variable)
    in_.source().fail(variable.place, "a cell cannot stand here", "use a plain variable");
  return std::move(variable.name);
}

}  // namespace shuffleproof
