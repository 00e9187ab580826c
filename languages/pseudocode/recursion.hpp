// A procedure that calls itself once, with each parameter moved by a fixed amount, needs no stack. It becomes a loop
// that goes down to the base case, and one that comes back:
//
//     if base { B } else { P; call; Q }     while not base { P; step; depth = depth + 1 }
//                                           B
//                                           while depth > 0 { depth = depth - 1; step back; Q }
//
// That holds if Q reads no variable that P has set, and every call returns the same array.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "languages/pseudocode/expression_parser.hpp"

namespace shuffleproof {

class Recursion {
 public:
  // Just after the heading, whose name has these tokens.
  Recursion(TokenReader& in, Names& names, ExpressionParser& read, std::vector<std::string> name,
            std::vector<std::string> parameters);

  // Whether the rest of the text calls the procedure. If not, this has no further use.
  bool is_needed() const { return is_needed_; }

  // Reads a call or a return, if one comes next, and leaves a mark for it in the block.
  bool read_statement(syntax::Block& block);

  // Replaces the body, which starts at that statement, by the two loops.
  void unroll(syntax::Block& body, std::size_t first);

  // Null if the procedure returns nothing.
  const ArrayUse* result() const { return result_; }

 private:
  bool at_call(std::size_t ahead) const;
  void call(syntax::Block& block);
  void give_back(ArrayUse& array, Place place);
  void check_variables() const;
  void step(int direction, syntax::Block& block) const;
  [[noreturn]] void reject(Place place, std::string_view cause) const;

  TokenReader& in_;
  Names& names_;
  ExpressionParser& read_;
  std::vector<std::string> name_;
  std::vector<std::string> parameters_;
  bool is_needed_ = false;
  bool has_empty_set_ = false;

  std::optional<Place> call_;
  std::map<std::string, int> steps_;                    // what the call adds to each parameter
  std::map<std::string, std::size_t> set_before_call_;  // with its mentions up to there
  std::size_t marks_ = 0;
  ArrayUse* result_ = nullptr;
  bool keeps_result_ = false;  // the call's result is assigned or returned
};

}  // namespace shuffleproof
