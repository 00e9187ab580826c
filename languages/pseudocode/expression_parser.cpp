#include "languages/pseudocode/expression_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "languages/pseudocode/tree_building.hpp"
#include "support/limits.hpp"

namespace shuffleproof {

using namespace syntax;

Expression ExpressionParser::expression() {
  const TokenReader::Nested nested(in_);
  return operand_at(in_.grammar() == Grammar::claim ? Level::sum : Level::logical_or);
}

Expression ExpressionParser::condition() {
  equals_compares_ = true;
  Expression result = expression();
  equals_compares_ = false;
  return result;
}

Expression ExpressionParser::sum() {
  const TokenReader::Nested nested(in_);
  return operand_at(Level::sum);
}

Expression ExpressionParser::editable(EditSite::Role role, Expression (ExpressionParser::*part)()) {
  const Token& first = in_.peek();
  Expression result = (this->*part)();
  // Changing the constant in `done = 1` or `a[0]` could switch code off, which hides a mistake and does not mend it.
  const bool is_constant = role == EditSite::Role::value && result.op == Operator::number;
  if (!is_constant && result.op != Operator::random && result.op != Operator::cell)
    sites_.add(role, first, in_.last_taken());
  return result;
}

std::optional<Operator> ExpressionParser::infix_at(Level level) const {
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
                                      {"%", Level::product, Operator::remainder},
                                      {"mod", Level::product, Operator::modulo},
                                      {"div", Level::product, Operator::floor_divide}};
  const Token& token = in_.peek();
  if (token.kind == TokenKind::name && in_.grammar() == Grammar::claim) return std::nullopt;
  const std::string_view text = equals_compares_ && token.text == "=" ? "==" : std::string_view(token.text);
  const auto* infix = std::ranges::find(infixes, text, &Infix::text);
  return infix != std::end(infixes) && infix->level == level ? std::optional(infix->op) : std::nullopt;
}

Expression ExpressionParser::operand_at(Level level) {
  if (level == Level::sign) return signed_power();
  if (level == Level::comparison) return comparison();
  if (level == Level::logical_not && in_.sees({"not"})) {
    const TokenReader::Nested nested(in_);
    const Place place = in_.take().place;
    return within_limit(apply(Operator::logical_not, place, operand_at(level)));
  }
  const auto tighter = static_cast<Level>(static_cast<int>(level) + 1);
  Expression left = operand_at(tighter);
  while (true) {
    const Token& token = in_.peek();
    const std::optional<Operator> op = infix_at(level);
    const bool is_juxtaposed = in_.grammar() == Grammar::claim && level == Level::product &&
                               (token.kind == TokenKind::name || token.text == "(");
    if (!op && !is_juxtaposed) return left;
    if (op) in_.take();
    left = within_limit(apply(op.value_or(Operator::multiply), token.place, std::move(left), operand_at(tighter)));
  }
}

Expression ExpressionParser::comparison() {
  Expression left = operand_at(Level::sum);
  const Place place = in_.peek().place;
  const bool is_absent = in_.accept("∉") || in_.accept_all({"not", "in"}) || in_.accept_all({"is", "not", "in"});
  if (is_absent || in_.accept("in") || in_.accept_all({"is", "in"})) {
    const ArrayUse& set = array();
    if (!set.is_set) in_.source().fail(place, fmt::format("'{}' is not a set", set.name), "start one with S = {}");
    return apply(is_absent ? Operator::equal : Operator::not_equal, place, as_member(flag_of(set, std::move(left))),
                 number_at(place, 0));
  }
  // As in C, x <= y <= z compares the truth of x <= y with z. Someone who writes ≤, or a question, does not mean that.
  bool reads_as_mathematics = in_.grammar() == Grammar::question;
  for (bool is_first = true; const std::optional<Operator> op = infix_at(Level::comparison); is_first = false) {
    const Token& sign = in_.take();
    reads_as_mathematics |= sign.span.end - sign.span.begin != sign.text.size();
    if (!is_first && reads_as_mathematics)
      in_.source().fail(sign.place, "comparisons do not chain", "write x <= y and y <= z");
    sites_.add(EditSite::Role::comparison, sign, sign);
    left = within_limit(apply(*op, sign.place, std::move(left), operand_at(Level::sum)));
  }
  return left;
}

Expression ExpressionParser::signed_power() {
  if (in_.sees({"-"})) {
    const TokenReader::Nested nested(in_);
    const Place place = in_.take().place;
    return within_limit(apply(Operator::negate, place, signed_power()));
  }
  Expression base = primary();
  const bool is_claim = in_.grammar() == Grammar::claim;
  if (is_claim && in_.sees({"!"})) {
    base = within_limit(apply(Operator::factorial, in_.take().place, std::move(base)));
    if (in_.sees({"!"}))
      in_.source().fail(in_.peek().place, "'!!' has two meanings", "for a factorial of a factorial write (n!)!");
  }
  const Place place = in_.peek().place;
  static constexpr std::array<std::string_view, 10> superscripts{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string digits;
  while (std::ranges::count(superscripts, in_.peek().text) > 0)
    digits += std::to_string(std::ranges::find(superscripts, in_.take().text) - superscripts.begin());
  if (!digits.empty()) {
    return within_limit(
        apply(Operator::power, place, std::move(base), Expression{.place = place, .number = mpz_class(digits, 10)}));
  }
  if (!in_.accept("^") && !(is_claim && in_.accept("**"))) return base;
  const TokenReader::Nested nested(in_);
  const bool is_braced = is_claim && in_.accept("{");
  Expression exponent = is_braced ? expression() : signed_power();
  if (is_braced) in_.expect("}", "close the brace of the exponent");
  return within_limit(apply(Operator::power, place, std::move(base), std::move(exponent)));
}

Expression ExpressionParser::primary() {
  const Token& token = in_.peek();
  const Place place = token.place;
  if (token.kind == TokenKind::number) return {.place = place, .number = mpz_class(in_.take().text, 10)};
  if (in_.accept("(")) {
    Expression inner = expression();
    in_.expect(")", fmt::format("close the bracket opened at column {}", place.column));
    return inner;
  }
  if (in_.grammar() == Grammar::claim) {
    if (token.kind != TokenKind::name)
      in_.unexpected("a number, n or '('", "a claim is arithmetic in n, such as n! or (n-1)^n");
    if (in_.take().text != "c" || !in_.accept("(")) return variable_at(place, token.text);
    constexpr std::string_view remedy = "a binomial coefficient is written C(n, k)";
    Expression top = expression();
    in_.expect(",", remedy);
    Expression binomial = within_limit(apply(Operator::binomial, place, std::move(top), expression()));
    in_.expect(")", remedy);
    return binomial;
  }
  if (in_.accept("⌊")) {
    Expression quotient = floor_of(expression());
    in_.expect("⌋", "close the floor");
    return quotient;
  }
  if (in_.sees({"("}, 1) && (token.kind == TokenKind::name || token.text == "random")) return call();
  if (in_.grammar() == Grammar::program) {
    // "a uniformly random integer"
    const std::size_t article = in_.sees({"a"}) ? 1 : 0;
    const std::size_t before = article + (in_.sees({"uniform", "uniformly"}, article) ? 1 : 0);
    if (in_.sees({"random"}, before) && in_.skip(before + 1)) return draw_in_words(place);
  }
  if (token.kind != TokenKind::name) {
    in_.unexpected("a value", in_.grammar() == Grammar::program
                                  ? "write a number, a variable, a cell or random(low, high)"
                                  : "write a number, n, a[i] or place(card)");
  }
  if (in_.sees({"true", "false"}) && !names_.is_assigned(token.text) && !in_.sees({"["}, 1))
    return number_at(place, in_.take().text == "true" ? 1 : 0);
  if (in_.sees({"."}, 1) && in_.sees({"length", "size"}, 2)) {
    const ArrayUse& measured = array();
    in_.skip(2);
    in_.accept_all({"(", ")"});
    return length_of(measured, place);
  }
  if (names_.find_array("length") == nullptr && in_.accept_all({"length", "["})) {
    const ArrayUse& measured = array();
    in_.expect("]", "write length[A]");
    return length_of(measured, place);
  }
  return variable_or_cell();
}

Expression ExpressionParser::call() {
  struct Quantifier {
    std::string_view name;
    Operator op;
  };
  static constexpr Quantifier quantifiers[] = {
      {"count", Operator::count}, {"sum", Operator::sum}, {"all", Operator::all}, {"any", Operator::any}};

  const bool is_question = in_.grammar() == Grammar::question;
  const bool is_draw = in_.sees({"random", "randominteger", "random_integer", "randomint", "randint", "uniform"});
  const Token& name = in_.take();
  in_.take();
  const auto* quantifier = std::ranges::find(quantifiers, name.text, &Quantifier::name);
  Expression result;
  std::string_view remedy = "close the bracket";
  if (name.text == "length" || name.text == "len") {
    result = length_of(array(), name.place);
  } else if (name.text == "floor") {
    result = floor_of(expression());
  } else if (is_draw && !is_question) {
    remedy = "a draw is written random(low, high), and includes both ends";
    Expression low = editable(EditSite::Role::draw_low);
    in_.expect(",", remedy);
    result = apply(Operator::random, name.place, std::move(low), editable(EditSite::Role::draw_high));
  } else if (is_question && name.text == "place") {
    result = apply(Operator::place, name.place, expression());
  } else if (is_question && quantifier != std::end(quantifiers)) {
    result = quantified(quantifier->op, name.place);
  } else {
    in_.source().fail(name.place, fmt::format("there is no function '{}'", name.text),
                      is_question ? "a question may use place, count, sum, all and any"
                                  : "draw with random(low, high), and write any other call out in its place");
  }
  in_.expect(")", remedy);
  return within_limit(std::move(result));
}

Expression ExpressionParser::quantified(Operator op, Place place) {
  constexpr std::string_view remedy = "write it as in count(i = 0 to n - 1: a[i] == i + 1)";
  if (in_.peek().kind != TokenKind::name || in_.sees({"n", "a"})) in_.unexpected("a new variable", remedy);
  const std::string& variable = in_.take().text;
  in_.expect("=", remedy);
  Expression first = sum();
  in_.expect("to", remedy);
  Expression last = sum();
  in_.expect(":", remedy);
  bound_.push_back(variable);
  Expression result = apply(op, place, std::move(first), std::move(last), expression());
  bound_.pop_back();
  result.name = variable;
  return result;
}

// What follows "random" in "random integer such that 0 ≤ j < n", "... between 1 and n" or "... in [1, n]".
Expression ExpressionParser::draw_in_words(Place place) {
  constexpr std::string_view remedy = "write random(low, high), or random integer such that low <= j <= high";
  const bool may_be_real = in_.accept("number");
  if (!may_be_real && !in_.accept_any({"integer", "index", "position"})) in_.unexpected("'(' or 'integer'", remedy);
  const auto is_strict = [&] {
    if (!in_.sees({"<", "<="})) in_.unexpected("< or <=", remedy);
    return in_.take().text == "<";
  };
  if (!in_.accept_all({"such", "that"}) && !in_.accept_any({"with", "between", "from", "in"}))
    in_.unexpected("the range of the draw", remedy);
  if (!in_.accept_all({"the", "range"}) && !in_.sees({"-", "+", "..", "to", "and"}, 1)) in_.accept("range");
  const bool is_bracketed = in_.accept_any({"[", "{"});
  Expression low = editable(EditSite::Role::draw_low, &ExpressionParser::sum);
  Expression high;
  if (!is_bracketed && in_.sees({"<", "<="})) {
    if (is_strict()) low = plus(std::move(low), 1);
    if (in_.peek().kind != TokenKind::name) in_.unexpected("the name of the number", remedy);
    in_.take();
    const int below = is_strict() ? -1 : 0;
    high = plus(editable(EditSite::Role::draw_high, &ExpressionParser::sum), below);
  } else {
    if (!in_.accept_all({",", "..", ","}) && !in_.accept_any({"and", "to", "..", ","}))
      in_.unexpected("the end of the range", remedy);
    high = editable(EditSite::Role::draw_high, &ExpressionParser::sum);
    if (is_bracketed && in_.accept(")")) {
      high = plus(std::move(high), -1);
    } else if (is_bracketed && !in_.accept("}")) {
      in_.expect("]", remedy);
    }
    if (!in_.accept_all({"(", "inclusive", ")"}) && !in_.accept_all({",", "inclusive"})) in_.accept("inclusive");
  }
  if (may_be_real && is_same(low, number_at(place, 0)) &&
      (is_same(high, number_at(place, 1)) || is_same(high, plus(number_at(place, 1), -1)))) {
    in_.source().fail(place, "this looks like a real number, and numbers are whole",
                      "for a chance of k/m write random(1, m) <= k");
  }
  return within_limit(apply(Operator::random, place, std::move(low), std::move(high)));
}

Expression ExpressionParser::length_of(const ArrayUse& array, Place place) const {
  if (array.is_set) in_.source().fail(place, "a set does not know its size", "count its cards in a variable");
  return array.last ? plus(*array.last, 1 - origin) : variable_at(place, "n");
}

Expression ExpressionParser::floor_of(Expression quotient) const {
  if (quotient.op != Operator::divide)
    in_.source().fail(quotient.place, "numbers are whole, so only a quotient has a floor",
                      "divide last, as in floor(x * y / z)");
  quotient.op = Operator::floor_divide;
  return quotient;
}

Expression ExpressionParser::variable_or_cell() {
  const Token& token = in_.peek();
  if (token.kind != TokenKind::name) in_.unexpected("a variable or a cell", "write one such as j or a[i]");
  if (in_.sees({"("}, 1)) {
    in_.source().fail(token.place, fmt::format("there is no procedure '{}'", token.text),
                      "write its steps out in its place");
  }
  if (!in_.sees({"["}, 1)) {
    names_.use_variable(token);
    if (in_.grammar() == Grammar::question && std::ranges::count(bound_, token.text) == 0) {
      in_.source().fail(token.place, fmt::format("'{}' has no value here", token.text),
                        "a question knows n, the deck a, and the variable of each count, sum, all or any around it; "
                        "the named questions are fixed-points, inversions and records");
    }
    return variable_at(token.place, in_.take().text == "n" ? size_name : token.text);
  }
  const std::string& name = array().tree_name;
  in_.take();
  Expression cell = cell_at(token.place, name, editable(EditSite::Role::value));
  in_.expect("]", "close the index");
  return within_limit(std::move(cell));
}

ArrayUse& ExpressionParser::array() {
  if (in_.peek().kind != TokenKind::name) in_.unexpected("the name of an array", "write one such as b");
  if (in_.grammar() == Grammar::question && !in_.sees({"a"}))
    in_.unexpected("a", "a question calls the result a, whatever the shuffle calls it");
  const Token& name = in_.take();
  return names_.use_array(name.text, name.place);
}

Expression ExpressionParser::flag_of(const ArrayUse& set, Expression card) const {
  const Place place = card.place;
  return within_limit(cell_at(place, set.tree_name, plus(std::move(card), origin - 1)));
}

Expression ExpressionParser::within_limit(Expression expression) const {
  if (expression.depth - 1 <= limits::expression_depth) return expression;  // the last level is an operand
  in_.source().refuse(expression.place,
                      fmt::format("this chains more than {} operators, which is the limit", limits::expression_depth),
                      "split it");
}

}  // namespace shuffleproof
