#include "languages/common/shapes.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "support/limits.hpp"

namespace shuffleproof::native {
namespace {

Exact floor_quotient(Exact number, Exact divisor) { return number / divisor - (number % divisor < 0); }
Exact gcd(Exact first, Exact second) { return second == 0 ? first : gcd(second, first % second); }

// Each method gives no shape when the progression must first be cut, and notes how.
class Analyser {
 public:
  using Found = std::optional<Shape>;

  Analyser(const Terms& terms, const Progression& values) : terms_(terms), values_(values) {}

  Analysis conclusion(const Found& found) const {
    if (found) return *found;
    return is_undefined_ ? Analysis(Undefined{}) : Analysis(cut_);
  }

  Found shape(TermId id) {
    const Term& term = terms_[id];
    if (term.sort == Term::Sort::constant) return Shape{term.bits, term.bits};
    if (term.sort == Term::Sort::draw) return Shape{values_.first, values_.last()};
    const Found left = shape(term.left);
    const Found right = left ? shape(term.right) : left;
    if (!right) return std::nullopt;
    if (left->is_flat() && right->is_flat()) return at_ends(term.operation, *left, *right);
    return combined(term.operation, *left, *right);
  }

  // The shape whose values are those of the term itself, taken as signed or not.
  Found in_range(const Shape& shape, unsigned width, bool is_signed) {
    const Exact least = is_signed ? -power_of_two(width - 1) : 0;
    const Found reduced = remainder(shape + -least, power_of_two(width));
    return reduced ? Found(*reduced + least) : reduced;
  }

 private:
  Found halve() {
    cut_ = {.index = values_.count / 2};
    return std::nullopt;
  }

  Found by_residues(Exact period) {
    if (period < 2 || period >= values_.count || period > limits::c_draw_pieces) return halve();
    cut_ = {.residues = period};
    return std::nullopt;
  }

  Exact slope(const Shape& shape) const { return shape.is_flat() ? 0 : (shape.to - shape.from) / (values_.count - 1); }

  // For an operation that is known to be monotone here.
  Found at_ends(Operation operation, const Shape& left, const Shape& right) {
    const auto at = [&](Exact first, Exact second) {
      return apply(operation, low_bits(first, operation.operand_width), low_bits(second, operation.operand_width));
    };
    const std::optional<std::uint64_t> from = at(left.from, right.from);
    const std::optional<std::uint64_t> to = at(left.to, right.to);
    is_undefined_ = !from || !to;
    if (is_undefined_) return std::nullopt;
    if (operation.gives_float() && !(left.is_flat() && right.is_flat()) &&
        !(std::isfinite(to_real(*from, operation.width)) && std::isfinite(to_real(*to, operation.width)))) {
      is_undefined_ = true;
      return std::nullopt;
    }
    if (operation.op != Op::fptosi) return Shape{*from, *to, *from == *to};
    return Shape{sign_extended(*from, operation.width), sign_extended(*to, operation.width), *from == *to};
  }

  // The least remainder that is not negative.
  Found remainder(const Shape& shape, Exact modulus) {
    const Exact block = floor_quotient(shape.from, modulus);
    const Exact wraps = magnitude(floor_quotient(shape.to, modulus) - block);
    const Shape reduced = shape + -block * modulus;
    if (wraps == 0) return reduced;
    if (!shape.is_affine) return shape.period < wraps ? by_residues(shape.period) : halve();
    const Exact step = slope(shape);
    const Exact period = modulus / gcd(magnitude(step), modulus);
    if (period == 1) return Shape{reduced.from, reduced.from};
    // Cutting at each wrap only pays if the pieces then have few values each, which is not known; so prefer residues.
    if (period <= wraps || (period <= limits::c_draw_cases && period < values_.count)) return by_residues(period);
    cut_ = {.index = (step > 0 ? modulus - 1 - reduced.from : reduced.from) / magnitude(step) + 1};
    return std::nullopt;
  }

  Shape floor_divided(const Shape& shape, Exact divisor) const {
    Shape quotient{floor_quotient(shape.from, divisor), floor_quotient(shape.to, divisor), false};
    if (shape.is_affine) quotient.period = divisor / gcd(magnitude(slope(shape)), divisor);
    quotient.is_affine = quotient.period == 1 || quotient.is_flat();
    return quotient;
  }

  Found sum(const Shape& left, const Shape& right) {
    const Shape total{left.from + right.from, left.to + right.to, left.is_affine && right.is_affine,
                      left.is_affine    ? right.period
                      : right.is_affine ? left.period
                                        : 0};
    if (total.is_affine || left.is_flat() || right.is_flat() || left.rises() == right.rises()) return total;
    return by_residues(total.period);
  }

  Found product(const Shape& shape, Exact factor, unsigned width) {
    Shape scaled = shape + -floor_quotient(shape.from, power_of_two(width)) * power_of_two(width);
    const Exact largest = power_of_two(126) / std::max<Exact>(magnitude(factor), 1);
    if (magnitude(scaled.from) >= largest || magnitude(scaled.to) >= largest) return halve();
    scaled.from *= factor;
    scaled.to *= factor;
    return scaled;
  }

  // Only the bits from the mask's lowest to its highest matter. If it has gaps, each of their values is a piece.
  Found masked(const Shape& shape, std::uint64_t mask, unsigned width) {
    if (mask == 0) return Shape{};
    const int lowest = std::countr_zero(mask);
    mask >>= lowest;
    const Shape shifted = lowest == 0 ? shape : floor_divided(shape, power_of_two(lowest));
    const Found bits = remainder(shifted, power_of_two(std::bit_width(mask)));
    if (!bits) return bits;
    if ((mask & (mask + 1)) == 0) return product(*bits, power_of_two(lowest), width);
    if (!bits->is_flat()) return halve();
    const Exact value = (bits->from & mask) << lowest;
    return Shape{value, value};
  }

  // C rounds a quotient towards zero, so negative numbers go through their opposites.
  Found divided(Operation operation, const Shape& dividend, std::uint64_t divisor_bits) {
    const bool is_signed = operation.op == Op::sdiv || operation.op == Op::srem;
    const Exact divisor = is_signed ? Exact{sign_extended(divisor_bits, operation.width)} : Exact{divisor_bits};
    const Found ordered = in_range(dividend, operation.width, is_signed);
    if (!ordered) return ordered;
    const bool is_negative = std::min(ordered->from, ordered->to) < 0;
    if (divisor == 0 || divisor == -1 || (is_negative && std::max(ordered->from, ordered->to) > 0)) return halve();
    const Shape positive = is_negative ? -*ordered : *ordered;
    if (operation.op == Op::udiv || operation.op == Op::sdiv) {
      const Shape quotient = floor_divided(positive, magnitude(divisor));
      return is_negative != (divisor < 0) ? -quotient : quotient;
    }
    const Found rest = remainder(positive, magnitude(divisor));
    return rest && is_negative ? -*rest : rest;
  }

  // Flat if the operands keep apart, which is decided from the ends of both.
  Found compared(Operation operation, const Shape& left, const Shape& right) {
    const unsigned width = operation.operand_width;
    const auto is_below = [&](const Shape& low, const Shape& high) {
      if (operation.op != Op::fcompare) return std::max(low.from, low.to) < std::min(high.from, high.to);
      return std::max(to_real(low.from, width), to_real(low.to, width)) <
             std::min(to_real(high.from, width), to_real(high.to, width));
    };
    if (is_below(left, right) || is_below(right, left)) return at_ends(operation, left, right);
    const bool is_ordering = ((operation.relations & less) != 0) != ((operation.relations & greater) != 0);
    return is_ordering && (left.is_flat() || right.is_flat()) ? at_ends(operation, left, right) : halve();
  }

  Found combined(Operation operation, const Shape& left, const Shape& right) {
    const unsigned width = operation.operand_width;
    const bool is_signed = operation.op == Op::sext || operation.op == Op::sitofp || operation.op == Op::ashr ||
                           operation.op == Op::scompare;
    const Shape& varying = left.is_flat() ? right : left;
    const std::uint64_t fixed = low_bits(left.is_flat() ? left.from : right.from, width);
    const bool has_fixed = left.is_flat() || right.is_flat();
    const bool is_plain_shift = right.is_flat() && fixed < width;
    switch (operation.op) {
      case Op::add:
        return sum(left, right);
      case Op::sub:
        return sum(left, -right);
      case Op::mul:
        return has_fixed ? product(varying, sign_extended(fixed, width), width) : halve();
      case Op::shl:
        return is_plain_shift ? product(left, power_of_two(fixed), width) : halve();
      case Op::udiv:
      case Op::sdiv:
      case Op::urem:
      case Op::srem:
        return right.is_flat() ? divided(operation, left, fixed) : halve();
      case Op::bit_and:
        return has_fixed ? masked(varying, fixed, width) : halve();
      case Op::trunc:
        return left;
      case Op::zext:
      case Op::sext:
        return in_range(left, width, is_signed);
      case Op::lshr:
      case Op::ashr: {
        const Found ordered = is_plain_shift ? in_range(left, width, is_signed) : halve();
        return ordered ? floor_divided(*ordered, power_of_two(fixed)) : ordered;
      }
      case Op::uitofp:
      case Op::sitofp: {
        const Found ordered = in_range(left, width, is_signed);
        return ordered ? at_ends(operation, *ordered, right) : ordered;
      }
      case Op::ucompare:
      case Op::scompare: {
        const Found first = in_range(left, width, is_signed);
        const Found second = first ? in_range(right, width, is_signed) : first;
        return second ? compared(operation, *first, *second) : second;
      }
      case Op::fcompare:
        return compared(operation, left, right);
      case Op::bit_or:
      case Op::bit_xor:
      case Op::frem:
        return halve();
      // Rounding keeps a monotone function monotone.
      case Op::fdiv:
        return right.is_flat() ? at_ends(operation, left, right) : halve();
      default:
        return has_fixed ? at_ends(operation, left, right) : halve();
    }
  }

  const Terms& terms_;
  const Progression& values_;
  Cut cut_;
  bool is_undefined_ = false;
};

}  // namespace

Analysis analyse(const Terms& terms, TermId term, const Progression& values) {
  Analyser analyser(terms, values);
  return analyser.conclusion(analyser.shape(term));
}

Analysis analyse_signed(const Terms& terms, TermId term, const Progression& values) {
  Analyser analyser(terms, values);
  const Operation operation = terms[term].operation;
  const Analyser::Found shape = analyser.shape(term);
  return analyser.conclusion(shape && !operation.gives_float() ? analyser.in_range(*shape, operation.width, true)
                                                               : shape);
}

}  // namespace shuffleproof::native
