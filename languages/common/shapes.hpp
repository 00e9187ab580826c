// Finds that a term is monotone on a progression of a draw's values, or else how to cut the progression.
#pragma once

#include <variant>

#include "languages/common/cases.hpp"

namespace shuffleproof::native {

// A monotone function on a progression. For an integer term it is a function to all the integers, with which the term
// agrees modulo 2^width. For a float term the ends are the bits of finite floats.
struct Shape {
  Exact from = 0;
  Exact to = 0;
  bool is_affine = true;
  Exact period = 0;  // if not 0, the function is affine on every period-th value

  bool is_flat() const { return from == to; }
  bool rises() const { return to >= from; }
  Shape operator+(Exact shift) const { return {from + shift, to + shift, is_affine, period}; }
  Shape operator-() const { return {-from, -to, is_affine, period}; }
};

// How to cut a progression: into so many residue classes, or before an index.
struct Cut {
  Exact residues = 0;
  Exact index = 0;
};

// C leaves the term undefined for some of the values.
struct Undefined {};

using Analysis = std::variant<Shape, Cut, Undefined>;

// The shape agrees with an integer term modulo 2^width.
Analysis analyse(const Terms& terms, TermId term, const Progression& values);

// The shape has the very values of an integer term, taken as signed.
Analysis analyse_signed(const Terms& terms, TermId term, const Progression& values);

}  // namespace shuffleproof::native
