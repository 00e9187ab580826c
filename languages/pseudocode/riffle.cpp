// `riffle a`: one riffle in the Gilbert-Shannon-Reeds model, written out in other statements.
//
//   left = 0
//   for i = 1 to n { left = left + random(0, 1) }
//   right = n - left
//   while left > 0 and right > 0 {
//     if random(1, left + right) <= left { left = left - 1 }
//     else { move a[n - right] to n - right - left; right = right - 1 }
//   }
#include <utility>

#include "languages/pseudocode/program_parser.hpp"
#include "languages/pseudocode/tree_building.hpp"

namespace shuffleproof {

using namespace syntax;

Riffle ProgramParser::riffle(Place at) {
  ArrayUse& array = read_.array();
  array.is_written = array.is_copied = true;
  if (array.last) in_.source().fail(at, "riffle takes a whole array of n cells", "declare it with n cells");

  using enum Operator;
  const auto of = [&](Operator op, Expression one, Expression other) {
    return apply(op, at, std::move(one), std::move(other));
  };
  const Expression n = variable_at(at, "n");
  const Expression left = variable_at(at, "(left packet)");
  const Expression right = variable_at(at, "(right packet)");
  const Expression zero = number_at(at, 0);
  const Expression one = number_at(at, 1);
  const Expression top_of_right = plus(of(subtract, n, right), read_.origin);

  const Block toss{{at, Assign{left, of(add, left, of(random, zero, one))}}};
  const Block from_left{{at, Assign{left, plus(left, -1)}}};
  const Block from_right{{at, MoveTo{cell_at(at, array.tree_name, top_of_right), of(subtract, top_of_right, left)}},
                         {at, Assign{right, plus(right, -1)}}};
  const Block drop{{at, If{{{of(less_equal, of(random, one, of(add, left, right)), left), from_left}}, from_right}}};
  return {array.tree_name,
          {{at, Assign{left, zero}},
           {at, For{"(toss)", one, Direction::up, n, toss, false}},
           {at, Assign{right, of(subtract, n, left)}},
           {at, While{of(logical_and, of(greater, left, zero), of(greater, right, zero)), drop}}}};
}

}  // namespace shuffleproof
