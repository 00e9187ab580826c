#include "languages/common/key_spread.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "enumerate/graph/machine.hpp"
#include "languages/common/allowance.hpp"
#include "languages/common/shapes.hpp"
#include "support/errors.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::native {
namespace {

void require(bool premise) {
  if (!premise) throw Undecided("the chances of these keys are not known");
}

bool is_remainder(const Terms& terms, const Term& term) {
  const Op op = term.operation.op;
  const Term& right = terms[term.right];
  if (term.sort != Term::Sort::operation || right.sort != Term::Sort::constant || right.bits == 0) return false;
  if (op == Op::bit_and) return std::has_single_bit(right.bits + 1);
  return op == Op::urem || (op == Op::srem && sign_extended(right.bits, term.operation.width) > 0);
}

Exact modulus_of(const Terms& terms, const Term& term) {
  return Exact{terms[term.right].bits} + (term.operation.op == Op::bit_and ? 1 : 0);
}

struct Range {
  Exact least = 0;
  Exact greatest = 0;
};

// Of an integer term, taken as signed, and not wrapped.
std::optional<Range> range_of(const Terms& terms, TermId id, const Progression& draw) {
  const Term& term = terms[id];
  if (is_remainder(terms, term)) {
    const bool is_plain = term.operation.op != Op::srem || is_never_negative(terms, term.left, draw);
    return is_plain ? std::optional(Range{0, modulus_of(terms, term) - 1}) : std::nullopt;
  }
  if (term.operation.op == Op::add && term.sort == Term::Sort::operation && !terms[term.right].has_draw) {
    const Exact shift = sign_extended(terms[term.right].bits, term.operation.width);
    const std::optional<Range> range = range_of(terms, term.left, draw);
    return range ? std::optional(Range{range->least + shift, range->greatest + shift}) : range;
  }
  const Analysis found = analyse_signed(terms, id, draw);
  const Shape* shape = std::get_if<Shape>(&found);
  return shape != nullptr ? std::optional(Range{std::min(shape->from, shape->to), std::max(shape->from, shape->to)})
                          : std::nullopt;
}

class Spreader {
 public:
  Spreader(const Terms& terms, const Progression& draw, bool has_allowance)
      : terms_(terms), draw_(draw), has_allowance_(has_allowance) {}

  KeySpread spread(TermId id) {
    const Term& term = terms_[id];
    if (term.sort == Term::Sort::draw) return {to_integer(draw_.count)};
    require(term.sort == Term::Sort::operation);
    const bool is_left = terms_[term.left].has_draw;
    const Term& constant = terms_[is_left ? term.right : term.left];
    require(constant.sort == Term::Sort::constant);
    if (is_remainder(terms_, term)) return remainder(term.left, modulus_of(terms_, term), term.operation);
    if (term.operation.op == Op::fptosi) return whole_part(term.left);
    if (term.operation.op == Op::trunc) return remainder(term.left, power_of_two(term.operation.width), term.operation);
    KeySpread inner = spread(is_left ? term.left : term.right);
    inner.most_alike *= to_integer(most_merged(term, is_left, constant.bits));
    return inner;
  }

 private:
  // The operand must run through successive numbers.
  KeySpread remainder(TermId operand, Exact modulus, Operation operation) const {
    const Analysis found = analyse(terms_, operand, draw_);
    const Shape* shape = std::get_if<Shape>(&found);
    require(shape != nullptr && shape->is_affine && magnitude(shape->to - shape->from) == draw_.count - 1);
    const Exact wrap = power_of_two(operation.operand_width - (operation.op == Op::srem ? 1 : 0));
    require(std::min(shape->from, shape->to) >= (operation.op == Op::trunc ? -wrap : 0) &&
            std::max(shape->from, shape->to) < wrap);
    if (modulus >= draw_.count) return {to_integer(draw_.count)};
    const mpz_class fewest = to_integer(draw_.count / modulus);
    const mpq_class ratio = draw_.count % modulus == 0 ? mpq_class(1) : fraction(fewest + 1, fewest);
    if (ratio == 1 || (has_allowance_ && ratio <= allowed_ratio())) return {to_integer(modulus), 1, ratio};
    return {to_integer(draw_.count), fewest + 1};
  }

  // Of a fraction times a whole number m, as in floor(random() * m). The fraction is exact, and to round the product
  // moves the start of each key by at most one value of the draw. So each key has 2^53 / m of them, give or take three.
  KeySpread whole_part(TermId real) const {
    const auto operand_of = [&](TermId id, Op op) {
      require(terms_[id].sort == Term::Sort::operation && terms_[id].operation.op == op &&
              terms_[id].operation.width == 64);
      return terms_[terms_[id].left].has_draw ? terms_[id].left : terms_[id].right;
    };
    const auto factor_of = [&](TermId id) {
      const Term& other = terms_[terms_[terms_[id].left].has_draw ? terms_[id].right : terms_[id].left];
      require(other.sort == Term::Sort::constant);
      return to_real(other.bits, 64);
    };
    const TermId product = terms_[real].operation.op == Op::floor ? operand_of(real, Op::floor) : real;
    const TermId part = operand_of(product, Op::fmul);
    require(terms_[operand_of(operand_of(part, Op::fmul), Op::sitofp)].sort == Term::Sort::draw);
    require(draw_.first == 0 && draw_.count == power_of_two(53) && factor_of(part) == 0x1p-53);
    const double keys = factor_of(product);
    require(keys == std::trunc(keys) && keys >= 1 && keys <= INT32_MAX);
    const auto count = static_cast<std::uint64_t>(keys);
    const mpz_class usual = to_integer(draw_.count / count);
    const mpq_class ratio = std::has_single_bit(count) ? mpq_class(1) : fraction(usual + 3, usual - 3);
    if (ratio == 1 || (has_allowance_ && ratio <= allowed_ratio())) return {to_integer(count), 1, ratio};
    return {to_integer(draw_.count), usual + 3};
  }

  // At most how many different operands give one result.
  Exact most_merged(const Term& term, bool is_left, std::uint64_t constant) {
    const Operation operation = term.operation;
    const double real = operation.gives_float() && !operation.is_unary() ? to_real(constant, operation.width) : 0;
    switch (operation.op) {
      case Op::zext:
      case Op::sext:
      case Op::add:
      case Op::sub:
      case Op::bit_xor:
      case Op::fneg:
        return 1;
      case Op::fresize:
        require(operation.width > operation.operand_width);
        return 1;
      case Op::sitofp:
      case Op::uitofp:
        return merged_by_rounding(term.left, operation.width == 32 ? 24 : 53);
      case Op::fadd:
        require(real == 0);
        return 1;
      case Op::fmul:
      case Op::fdiv: {
        // All the scaling together stays far from overflow and underflow. Floats three steps apart then stay apart.
        constexpr int most_scaling = 62;
        int exponent = 0;
        const bool is_exact = std::abs(std::frexp(real, &exponent)) == 0.5;
        scaling_ += std::abs(exponent);
        require(std::isnormal(real) && scaling_ <= most_scaling && (is_left || operation.op == Op::fmul));
        return is_exact ? 1 : 3;
      }
      default:
        require(false);
        return 0;
    }
  }

  Exact merged_by_rounding(TermId integer, int digits) const {
    int bits = terms_[integer].operation.width;
    if (is_never_negative(terms_, integer, draw_)) {
      bits = static_cast<int>(
          std::bit_width(static_cast<std::uint64_t>(range_of(terms_, integer, draw_).value().greatest)));
    }
    return bits <= digits ? 1 : power_of_two(bits - digits) + 1;
  }

  const Terms& terms_;
  const Progression& draw_;
  bool has_allowance_;
  int scaling_ = 0;
};

}  // namespace

KeySpread spread_of(const Terms& terms, TermId key, const Progression& draw, bool has_allowance) {
  return Spreader(terms, draw, has_allowance).spread(key);
}

bool is_never_negative(const Terms& terms, TermId term, const Progression& draw) {
  const std::optional<Range> range = range_of(terms, term, draw);
  return range && range->least >= 0 && range->greatest < power_of_two(terms[term].operation.width - 1);
}

}  // namespace shuffleproof::native
