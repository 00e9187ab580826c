// Parses the expressions of programs, claims and questions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "languages/pseudocode/edit_sites.hpp"
#include "languages/pseudocode/names.hpp"
#include "languages/pseudocode/syntax.hpp"
#include "languages/pseudocode/token_reader.hpp"

namespace shuffleproof {

class ExpressionParser {
 public:
  ExpressionParser(TokenReader& in, Names& names, EditSites& sites) : in_(in), names_(names), sites_(sites) {}

  syntax::Expression expression();
  syntax::Expression condition();  // in which a single = compares
  syntax::Expression sum();        // stops before a comparison
  syntax::Expression variable_or_cell();
  ArrayUse& array();

  // An expression, or a sum, whose text a remedy may edit.
  syntax::Expression editable(EditSite::Role role,
                              syntax::Expression (ExpressionParser::*part)() = &ExpressionParser::expression);

  // The cell that says whether a card is in a set.
  syntax::Expression flag_of(const ArrayUse& set, syntax::Expression card) const;

  int origin = 0;
  std::string size_name = "n";  // what the text's n is in the tree, where a recursive call may change it

 private:
  enum class Level { logical_or, logical_and, logical_not, comparison, sum, product, sign };

  syntax::Expression operand_at(Level level);
  std::optional<syntax::Operator> infix_at(Level level) const;
  syntax::Expression comparison();
  syntax::Expression signed_power();
  syntax::Expression primary();
  syntax::Expression call();
  syntax::Expression length_of(const ArrayUse& array, Place place) const;
  syntax::Expression floor_of(syntax::Expression quotient) const;
  syntax::Expression draw_in_words(Place place);
  syntax::Expression quantified(syntax::Operator op, Place place);
  syntax::Expression within_limit(syntax::Expression expression) const;

  TokenReader& in_;
  Names& names_;
  EditSites& sites_;
  bool equals_compares_ = false;
  std::vector<std::string> bound_{"n"};  // the variables that a question may name here
};

}  // namespace shuffleproof
