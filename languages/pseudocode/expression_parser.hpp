// Reads tokens, and parses the expressions of programs and claims.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "languages/pseudocode/lexer.hpp"
#include "languages/pseudocode/syntax.hpp"

namespace shuffleproof {

enum class Grammar { program, claim };

class ExpressionParser {
 public:
  ExpressionParser(const SourceText& source, Grammar grammar);

  syntax::Expression expression();
  syntax::Expression target();  // a variable other than n, or a cell

  const Token& peek() const { return tokens_[next_]; }
  const Token& take() { return tokens_[peek().kind == TokenKind::end ? next_ : next_++]; }
  bool accept(std::string_view text);
  bool accept_on_any_line(std::string_view text);  // even after line breaks
  void expect(std::string_view text, std::string_view remedy);
  [[noreturn]] void unexpected(std::string_view wanted, std::string_view remedy) const;

  // A name stands for an array or for a variable, throughout the program.
  std::string variable_name();
  std::string array_name();
  std::string declare_array();
  std::size_t mentions(const std::string& variable) { return mentions_[variable]; }  // so far
  const std::vector<std::string>& arrays() const { return arrays_; }

  // Counts one level of brackets or blocks against the limit, until the scope ends.
  class Nested {
   public:
    explicit Nested(ExpressionParser& parser);
    ~Nested() { --parser_.nesting_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    ExpressionParser& parser_;
  };

 private:
  enum class Level { logical_or, logical_and, logical_not, comparison, sum, product, sign };

  syntax::Expression operand_at(Level level);
  syntax::Expression signed_power();
  syntax::Expression primary();
  syntax::Expression named();
  syntax::Expression node(syntax::Operator op, Place place, syntax::Expression first) const;
  syntax::Expression node(syntax::Operator op, Place place, syntax::Expression left, syntax::Expression right) const;
  void add_operand(syntax::Expression& parent, syntax::Expression operand) const;
  const Token& name_token();
  bool is_array(const std::string& name) const;

  SourceText source_;
  Grammar grammar_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  int nesting_ = 0;
  std::map<std::string, std::size_t> mentions_;
  std::vector<std::string> arrays_{"a"};
};

}  // namespace shuffleproof
