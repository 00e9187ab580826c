// The statements of the program language.
#include "languages/pseudocode/parser.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "languages/pseudocode/expression_parser.hpp"

namespace shuffleproof {
namespace {

using namespace syntax;

class ProgramParser {
 public:
  explicit ProgramParser(const SourceText& source) : source_(source), in_(source, Grammar::program) {}

  Program parse() && {
    program_.end = {1, 1};
    program_.body = statements();
    if (in_.peek().kind != TokenKind::end) source_.fail(in_.peek().place, "this '}' closes nothing; remove it");
    program_.arrays = in_.arrays();
    return std::move(program_);
  }

 private:
  bool at_block_end() const { return in_.peek().kind == TokenKind::end || in_.peek().text == "}"; }
  bool at_separator() const { return in_.peek().kind == TokenKind::newline || in_.peek().text == ";"; }

  Block statements() {
    Block block;
    while (!at_block_end()) {
      if (at_separator()) {
        in_.take();
        continue;
      }
      program_.end = in_.peek().place;
      statement(block);
    }
    return block;
  }

  Block braced() {
    const ExpressionParser::Nested nested(in_);
    const int line = in_.peek().place.line;
    if (!in_.accept_on_any_line("{")) in_.unexpected("'{'", "put the body in braces, even if it is one statement");
    ++depth_;
    Block block = statements();
    --depth_;
    in_.expect("}", fmt::format("close the block of line {}", line));
    return block;
  }

  void statement(Block& block) {
    const Place place = in_.peek().place;
    // A closing brace ends a statement as well as a separator does.
    if (in_.accept("for")) return block.push_back({place, for_loop()});
    if (in_.accept("while")) return block.push_back({place, While{in_.expression(), braced()}});
    if (in_.accept("if")) return block.push_back({place, choice()});

    if (in_.accept("repeat")) {
      block.push_back({place, repeat_loop()});
    } else if (in_.accept("swap")) {
      block.push_back({place, swap()});
    } else if (in_.accept("move")) {
      block.push_back({place, move()});
    } else if (in_.accept("sort")) {
      block.push_back({place, sort()});
    } else if (in_.accept("param")) {
      block.push_back({place, parameter()});
    } else if (in_.accept("origin")) {
      origin(place, block);
    } else if (in_.accept("array")) {
      do declare_array(place, block);
      while (in_.accept(","));
    } else {
      block.push_back({place, assignment()});
    }
    if (!at_separator() && !at_block_end()) {
      in_.unexpected("the end of the statement", "start a new line, or put ';' or an operator before it");
    }
  }

  Assign assignment() {
    if (in_.peek().kind != TokenKind::name) {
      in_.unexpected("a statement", "start with a variable, swap, move, sort, for, while, repeat or if");
    }
    Expression target = in_.target();
    in_.expect("=", "an assignment is written x = value");
    return {std::move(target), in_.expression()};
  }

  Swap swap() {
    constexpr std::string_view remedy = "write swap a[i], a[j]";
    const bool bracketed = in_.accept("(");
    Expression left = in_.target();
    in_.expect(",", remedy);
    Swap result{std::move(left), in_.target()};
    if (bracketed) in_.expect(")", remedy);
    return result;
  }

  MoveTo move() {
    constexpr std::string_view remedy = "write move a[i] to j";
    Expression cell = in_.target();
    if (cell.op != Operator::cell) source_.fail(cell.place, fmt::format("only a cell can be moved; {}", remedy));
    in_.expect("to", remedy);
    return {std::move(cell), in_.expression()};
  }

  Sort sort() {
    std::string array = in_.array_name();
    in_.expect("by", "write sort a by key, where key is an array");
    const Place place = in_.peek().place;
    Sort result{std::move(array), in_.array_name()};
    if (result.keys == result.array) source_.fail(place, "an array cannot be its own key; put the keys in another");
    return result;
  }

  For for_loop() {
    constexpr std::string_view remedy = "write for i = first to last { ... }, or downto";
    For loop{.variable = in_.variable_name()};
    in_.expect("=", remedy);
    loop.first = in_.expression();
    if (in_.accept("downto")) {
      loop.direction = Direction::down;
    } else {
      in_.expect("to", remedy);
    }
    loop.last = in_.expression();
    const std::size_t mentions = in_.mentions(loop.variable);
    loop.body = braced();
    loop.body_names_variable = in_.mentions(loop.variable) > mentions;
    return loop;
  }

  Repeat repeat_loop() {
    Block body = braced();
    if (!in_.accept_on_any_line("until")) in_.unexpected("'until'", "write repeat { ... } until condition");
    return {std::move(body), in_.expression()};
  }

  If choice() {
    If result;
    do {
      result.branches.push_back({in_.expression(), braced()});
      if (!in_.accept_on_any_line("else")) return result;
    } while (in_.accept("if"));
    result.otherwise = braced();
    return result;
  }

  Parameter parameter() {
    std::string name = in_.variable_name();
    in_.expect("=", "give it a default, as in param k = n");
    program_.parameters.push_back(name);
    return {std::move(name), in_.expression()};
  }

  void origin(Place place, const Block& before) {
    const auto is_setup = [](const Statement& earlier) {
      const auto* assign = std::get_if<Assign>(&earlier.action);
      return std::holds_alternative<Parameter>(earlier.action) || (assign && assign->target.op == Operator::variable);
    };
    if (depth_ > 0 || has_origin_ || !std::ranges::all_of(before, is_setup)) {
      source_.fail(place, "origin holds for the whole program; give it once, at the top");
    }
    has_origin_ = true;
    if (in_.accept("1")) {
      program_.origin = 1;
    } else if (!in_.accept("0")) {
      in_.unexpected("0 or 1", "write origin 1 to count positions from 1");
    }
  }

  // Arrays start as zeros, so a declaration needs code only if it can be met again: a loop that clears the array.
  void declare_array(Place place, Block& block) {
    const std::size_t known = in_.arrays().size();
    const std::string name = in_.declare_array();
    if (depth_ == 0 && in_.arrays().size() > known) return;
    const auto number = [&](int value) { return Expression{.place = place, .number = value}; };
    const auto variable = [&](const char* text) {
      return Expression{.op = Operator::variable, .place = place, .name = text};
    };
    constexpr const char* index = "(index)";  // no program can spell this
    const Expression last{Operator::add, place, 0, "", {variable("n"), number(program_.origin - 1)}, 2};
    const Expression cell{Operator::cell, place, 0, name, {variable(index)}, 2};
    block.push_back(
        {place, For{index, number(program_.origin), Direction::up, last, {{place, Assign{cell, number(0)}}}}});
  }

  SourceText source_;
  ExpressionParser in_;
  Program program_;
  int depth_ = 0;
  bool has_origin_ = false;
};

}  // namespace

Program parse_program(std::string_view name, std::string_view text) { return ProgramParser({name, text}).parse(); }

Expression parse_arithmetic(std::string_view name, std::string_view text) {
  ExpressionParser in({name, text}, Grammar::claim);
  Expression expression = in.expression();
  while (in.peek().kind == TokenKind::newline) in.take();
  if (in.peek().kind != TokenKind::end) in.unexpected("an operator", "a claim may use + - * / % ^ ! and brackets");
  return expression;
}

}  // namespace shuffleproof
