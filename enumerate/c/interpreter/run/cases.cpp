// A progression is cut, by residues or in two, until the term is monotone on each piece. Where its value changes is
// then found by bisection. So rand() % m takes m pieces, and a scaled rand() takes m searches.
#include "enumerate/c/interpreter/run/cases.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "enumerate/c/interpreter/ir/value.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

Exact magnitude(Exact number) { return number < 0 ? -number : number; }
Exact power_of_two(Exact exponent) { return Exact{1} << exponent; }
Exact floor_quotient(Exact number, Exact divisor) { return number / divisor - (number % divisor < 0); }
Exact gcd(Exact first, Exact second) { return second == 0 ? first : gcd(second, first % second); }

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

// Each method gives no shape when the progression must first be cut, and says how in cut().
class Analysis {
 public:
  using Found = std::optional<Shape>;

  Analysis(const Terms& terms, const Progression& values) : terms_(terms), values_(values) {}

  const Cut& cut() const { return cut_; }
  bool is_undefined() const { return is_undefined_; }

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
        return has_fixed && (fixed & (fixed + 1)) == 0 ? remainder(varying, Exact{fixed} + 1) : halve();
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

class Splitter {
 public:
  Splitter(const Terms& terms, TermId term) : terms_(terms), term_(term), operation_(terms[term].operation) {}

  Split run(const Domain& domain) && {
    Domain pending(domain.rbegin(), domain.rend());
    while (!pending.empty() && result_.problem == Split::Problem::none) {
      const Progression values = pending.back();
      pending.pop_back();
      spend();
      Analysis analysis(terms_, values);
      Analysis::Found shape = analysis.shape(term_);
      if (shape && !operation_.gives_float()) shape = analysis.in_range(*shape, operation_.width, true);
      if (shape) {
        add_monotone(values, *shape);
      } else if (analysis.is_undefined()) {
        result_.problem = Split::Problem::undefined;
      } else {
        cut(values, analysis.cut(), pending);
      }
    }
    for (auto& [value, runs] : domains_) {
      result_.cases.push_back({low_bits(value, operation_.width), std::make_shared<const Domain>(std::move(runs))});
    }
    return std::move(result_);
  }

 private:
  void spend() {
    result_.steps += terms_[term_].size;
    if (domains_.size() > limits::c_draw_cases) result_.problem = Split::Problem::too_many;
  }

  void cut(const Progression& values, const Cut& how, Domain& pending) {
    for (Exact residue = how.residues - 1; residue >= 0; --residue) {
      pending.push_back(
          {values.at(residue), values.step * how.residues, (values.count - residue - 1) / how.residues + 1});
    }
    if (how.residues == 0) {
      pending.push_back({values.at(how.index), values.step, values.count - how.index});
      pending.push_back({values.first, values.step, how.index});
    }
    pieces_ += std::max<Exact>(how.residues, 1);
    if (pieces_ > limits::c_draw_pieces) result_.problem = Split::Problem::too_many;
  }

  std::uint64_t value_at(Exact draw) {
    spend();
    // The term is defined at both ends of a monotone stretch, and so in between.
    return terms_.evaluate(term_, [&](const Term&) { return static_cast<std::uint64_t>(draw); }).value_or(0);
  }

  void add_monotone(const Progression& values, const Shape& shape) {
    if (std::min(values.count, magnitude(shape.to - shape.from)) > limits::c_draw_cases) {
      result_.problem = Split::Problem::too_many;
    }
    for (Exact start = 0; start < values.count && result_.problem == Split::Problem::none;) {
      const std::uint64_t value = value_at(values.at(start));
      Exact same = shape.is_flat() ? values.count - 1 : start;
      for (Exact other = shape.is_affine ? same + 1 : values.count; other - same > 1;) {
        const Exact middle = same + (other - same) / 2;
        (value_at(values.at(middle)) == value ? same : other) = middle;
      }
      Domain& runs = domains_[sign_extended(value, operation_.width)];
      const Progression run{values.at(start), values.step, same + 1 - start};
      if (!runs.empty() && runs.back().step == run.step && runs.back().at(runs.back().count) == run.first) {
        runs.back().count += run.count;
      } else {
        runs.push_back(run);
      }
      start = same + 1;
    }
  }

  const Terms& terms_;
  TermId term_;
  Operation operation_;
  Exact pieces_ = 0;
  std::map<std::int64_t, Domain> domains_;
  Split result_;
};

}  // namespace

Split split(const Terms& terms, TermId term, const Domain& domain) { return Splitter(terms, term).run(domain); }

std::optional<Exact> values_at_most(const Terms& terms, TermId term, const Progression& range) {
  const Operation operation = terms[term].operation;
  const Term& right = terms[terms[term].right];
  if (operation.op == Op::trunc) return power_of_two(operation.width);
  if (operation.op == Op::urem || operation.op == Op::srem || operation.op == Op::bit_and) {
    if (right.sort != Term::Sort::constant) return std::nullopt;
    return Exact{right.bits} + (operation.op == Op::bit_and);
  }
  const Analysis::Found shape = Analysis(terms, range).shape(term);
  return shape ? std::optional(magnitude(shape->to - shape->from) + 1) : std::nullopt;
}

}  // namespace shuffleproof::c
