#include "languages/pseudocode/expression_parser.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/limits.hpp"

namespace shuffleproof {

using syntax::Expression;
using syntax::Operator;

namespace {

// Habits from other languages.
struct Slip {
  std::string_view token;
  std::string_view remedy;
};
constexpr Slip slips[] = {{"&&", "write 'and'"},
                          {"||", "write 'or'"},
                          {"!", "write 'not'; a factorial is for `divides` alone"},
                          {"**", "write ^ for a power"},
                          {":=", "assign with ="},
                          {"+=", "write it out, as in x = x + 1"},
                          {"-=", "write it out, as in x = x - 1"},
                          {"=", "compare with ==, and assign one thing at a time"}};

}  // namespace

ExpressionParser::ExpressionParser(const SourceText& source, Grammar grammar)
    : source_(source), grammar_(grammar), tokens_(tokenise(source)) {}

ExpressionParser::Nested::Nested(ExpressionParser& parser) : parser_(parser) {
  if (++parser.nesting_ > limits::nesting) {
    parser.source_.refuse(
        parser.peek().place,
        fmt::format("this is nested more than {} deep, which is the limit; flatten it", limits::nesting));
  }
}

bool ExpressionParser::accept(std::string_view text) {
  if (peek().text != text) return false;
  ++next_;
  return true;
}

bool ExpressionParser::accept_on_any_line(std::string_view text) {
  std::size_t ahead = next_;
  while (tokens_[ahead].kind == TokenKind::newline) ++ahead;
  if (tokens_[ahead].text != text) return false;
  next_ = ahead + 1;
  return true;
}

void ExpressionParser::expect(std::string_view text, std::string_view remedy) {
  if (!accept(text)) unexpected(fmt::format("'{}'", text), remedy);
}

void ExpressionParser::unexpected(std::string_view wanted, std::string_view remedy) const {
  const Token& token = peek();
  const auto* slip = std::ranges::find(slips, token.text, &Slip::token);
  if (grammar_ == Grammar::program && slip != std::end(slips)) remedy = slip->remedy;
  const std::string found = token.kind == TokenKind::end       ? "the end of the text"
                            : token.kind == TokenKind::newline ? "the end of the line"
                                                               : fmt::format("'{:.40}'", token.text);
  source_.fail(token.place, fmt::format("expected {}, but found {}; {}", wanted, found, remedy));
}

Expression ExpressionParser::expression() {
  const Nested nested(*this);
  return operand_at(grammar_ == Grammar::claim ? Level::sum : Level::logical_or);
}

Expression ExpressionParser::operand_at(Level level) {
  struct Infix {
    std::string_view text;
    Level level;
    Operator op;
  };
  static constexpr Infix infixes[] = {{"or", Level::logical_or, Operator::logical_or},
                                      {"and", Level::logical_and, Operator::logical_and},
                                      {"==", Level::comparison, Operator::equal},
                                      {"!=", Level::comparison, Operator::not_equal},
                                      {"<", Level::comparison, Operator::less},
                                      {"<=", Level::comparison, Operator::less_equal},
                                      {">", Level::comparison, Operator::greater},
                                      {">=", Level::comparison, Operator::greater_equal},
                                      {"+", Level::sum, Operator::add},
                                      {"-", Level::sum, Operator::subtract},
                                      {"*", Level::product, Operator::multiply},
                                      {"/", Level::product, Operator::divide},
                                      {"%", Level::product, Operator::remainder}};

  if (level == Level::sign) return signed_power();
  if (level == Level::logical_not && peek().text == "not") {
    const Nested nested(*this);
    const Place place = take().place;
    return node(Operator::logical_not, place, operand_at(level));
  }
  const auto tighter = static_cast<Level>(static_cast<int>(level) + 1);
  Expression left = operand_at(tighter);
  while (true) {
    const Token& token = peek();
    const auto* infix = std::ranges::find(infixes, token.text, &Infix::text);
    if (infix != std::end(infixes) && infix->level == level) {
      take();
      left = node(infix->op, token.place, std::move(left), operand_at(tighter));
    } else if (grammar_ == Grammar::claim && level == Level::product &&
               (token.kind == TokenKind::name || token.text == "(")) {
      left = node(Operator::multiply, token.place, std::move(left), operand_at(tighter));
    } else {
      return left;
    }
  }
}

Expression ExpressionParser::signed_power() {
  if (peek().text == "-") {
    const Nested nested(*this);
    const Place place = take().place;
    return node(Operator::negate, place, signed_power());
  }
  Expression base = primary();
  if (grammar_ == Grammar::claim && peek().text == "!") {
    base = node(Operator::factorial, take().place, std::move(base));
    if (peek().text == "!")
      source_.fail(peek().place, "'!!' has two meanings; for a factorial of a factorial write (n!)!");
  }
  const Place place = peek().place;
  if (!accept("^") && !(grammar_ == Grammar::claim && accept("**"))) return base;
  const Nested nested(*this);
  return node(Operator::power, place, std::move(base), signed_power());
}

Expression ExpressionParser::primary() {
  const Token& token = peek();
  if (token.kind == TokenKind::number) return {.place = token.place, .number = mpz_class(take().text, 10)};
  if (accept("(")) {
    Expression inner = expression();
    expect(")", fmt::format("close the bracket opened at column {}", token.place.column));
    return inner;
  }
  if (grammar_ == Grammar::claim) {
    if (!accept("n")) unexpected("a number, n or '('", "a claim is arithmetic in n, such as n! or (n-1)^n");
    return {.op = Operator::variable, .place = token.place, .name = "n"};
  }
  if (accept("random")) {
    constexpr std::string_view remedy = "a draw is written random(low, high), and includes both ends";
    expect("(", remedy);
    Expression low = expression();
    expect(",", remedy);
    Expression draw = node(Operator::random, token.place, std::move(low), expression());
    expect(")", remedy);
    return draw;
  }
  if (token.kind != TokenKind::name) unexpected("a value", "write a number, a variable, a cell or random(low, high)");
  return named();
}

Expression ExpressionParser::named() {
  const Token& token = peek();
  const std::string& following = tokens_[next_ + 1].text;
  if (following == "(") {
    source_.fail(token.place, fmt::format("there is no function '{}'; the only one is random(low, high)", token.text));
  }
  if (following != "[") {
    if (is_array(token.text)) {
      source_.fail(token.place, fmt::format("'{0}' is an array; name one cell of it, as in {0}[i]", token.text));
    }
    ++mentions_[token.text];
    return {.op = Operator::variable, .place = token.place, .name = take().text};
  }
  std::string name = array_name();
  take();
  Expression cell = node(Operator::cell, token.place, expression());
  cell.name = std::move(name);
  expect("]", "close the index");
  return cell;
}

Expression ExpressionParser::target() {
  if (peek().kind != TokenKind::name) unexpected("a variable or a cell", "write one such as j or a[i]");
  Expression target = named();
  if (target.name == "n")
    source_.fail(target.place, "n is the number of cards, and cannot be changed; use another name");
  return target;
}

std::string ExpressionParser::variable_name() {
  Expression variable = target();
  if (variable.op != Operator::variable) source_.fail(variable.place, "a cell cannot stand here; use a plain variable");
  return std::move(variable.name);
}

std::string ExpressionParser::array_name() {
  const Token& token = name_token();
  if (!is_array(token.text)) {
    source_.fail(token.place, fmt::format("'{0}' is not an array; the deck is a, and `array {0}` on an earlier line "
                                          "declares another",
                                          token.text));
  }
  return token.text;
}

std::string ExpressionParser::declare_array() {
  const Token& token = name_token();
  if (token.text == "a") source_.fail(token.place, "a is the deck, and is always there; remove this declaration");
  if (is_array(token.text)) return token.text;
  if (token.text == "n" || &*std::ranges::find(tokens_, token.text, &Token::text) != &token) {
    source_.fail(token.place, fmt::format("'{}' is already a variable; give the array another name", token.text));
  }
  if (arrays_.size() == limits::arrays) {
    source_.refuse(token.place, fmt::format("a program may have {} arrays; use fewer", limits::arrays));
  }
  return arrays_.emplace_back(token.text);
}

const Token& ExpressionParser::name_token() {
  if (peek().kind != TokenKind::name) unexpected("the name of an array", "write one such as b");
  return take();
}

bool ExpressionParser::is_array(const std::string& name) const { return std::ranges::count(arrays_, name) > 0; }

Expression ExpressionParser::node(Operator op, Place place, Expression first) const {
  Expression parent{.op = op, .place = place};
  parent.operands.reserve(2);
  add_operand(parent, std::move(first));
  return parent;
}

Expression ExpressionParser::node(Operator op, Place place, Expression left, Expression right) const {
  Expression parent = node(op, place, std::move(left));
  add_operand(parent, std::move(right));
  return parent;
}

void ExpressionParser::add_operand(Expression& parent, Expression operand) const {
  parent.depth = std::max(parent.depth, operand.depth + 1);
  if (parent.depth > limits::expression_depth) {
    source_.refuse(parent.place, fmt::format("this chains more than {} operators, which is the limit; split it",
                                             limits::expression_depth));
  }
  parent.operands.push_back(std::move(operand));
}

}  // namespace shuffleproof
