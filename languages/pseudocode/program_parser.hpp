// One reading of a program's text. Its parts are in statements.cpp, blocks.cpp and declarations.cpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "languages/pseudocode/expression_parser.hpp"
#include "languages/pseudocode/recursion.hpp"

namespace shuffleproof {

class ProgramParser {
 public:
  // Which array is the deck is known only at the end, so the first reading takes it to be a.
  ProgramParser(const SourceText& source, const Layout& layout, const std::string& deck);

  // If the program's deck_name is not the deck that was given, the text must be read again with that one.
  syntax::Program parse();

  const Names& names() const { return names_; }
  std::vector<EditSite>& edit_sites() { return sites_.sites; }

 private:
  using Block = syntax::Block;
  using Expression = syntax::Expression;

  // What shows where a block ends.
  enum class Style { braces, begin_end, indented, unindented };

  // blocks.cpp
  bool at_closer(std::size_t ahead = 0) const;
  void statements(Block& block);
  void rest_of_line(Block& block);
  void indented_lines(const Token& head, Block& block);
  Style body(const Token& head, const Token& clause, Block& block);
  bool continues(const Token& head, TokenReader::Texts words) const;
  void close(const Token& head, Style style);

  // statements.cpp
  void statement(Block& block);
  void simple_statement(Block& block);
  syntax::For for_loop(const Token& head);
  syntax::While while_loop(const Token& head);
  syntax::Repeat repeat_loop(const Token& head);
  syntax::If choice(const Token& head);
  syntax::Swap swap();
  syntax::MoveTo move();
  syntax::Sort sort();
  void assignment(Block& block);
  void parallel_assignment(Expression first, Block& block);
  bool accept_assignment_sign();
  Expression target();
  std::string variable_name();

  // riffle.cpp
  syntax::Riffle riffle(Place at);

  // declarations.cpp
  bool skip_prose();
  bool at_new_arrays() const;
  bool declaration(Block& block);
  bool at_heading() const;
  void heading(Block& block);
  void procedure_body(std::vector<std::string> name, std::vector<std::string> parameters, Block& block);
  void set_origin(Place place, int origin);
  void origin(Place place, const Block& before);
  void goal();
  void declare_array(Block& block);
  void bounds_of(ArrayUse& array, Block& block);
  bool is_last_position(const Expression& position) const;
  void clear(ArrayUse& array, Place place, Block& block);
  bool array_assignment(Block& block);
  void return_statement(Place place, Block& block);
  void return_array(const ArrayUse& array, const std::optional<Expression>& first, std::optional<Expression> last,
                    Place place, Block& block);
  void settle_arrays();

  TokenReader in_;
  Names names_;
  EditSites sites_;
  ExpressionParser read_;
  syntax::Program program_;
  std::vector<Style> enclosing_;  // the blocks around the next statement
  std::optional<Place> heading_;
  std::vector<Token> heading_parameters_;
  std::optional<Recursion> recursion_;
  bool states_origin_ = false;
  bool has_return_ = false;
};

}  // namespace shuffleproof
