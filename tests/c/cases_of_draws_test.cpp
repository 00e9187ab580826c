// The splitting of a draw into cases, against trying each value.
#include <doctest/doctest.h>

#include <array>
#include <random>

#include "languages/common/cases.hpp"

namespace shuffleproof::native {
namespace {

class TermMaker {
 public:
  TermMaker(Terms& terms, unsigned seed) : terms_(terms), engine_(seed) {}

  TermId integer(std::uint8_t width, int depth) {
    if (depth == 0) return unary({Op::trunc, width, 64}, terms_.draw());
    const std::uint8_t other = one_of<std::uint8_t>({8, 16, 32, 64});
    switch (engine_() % 8) {
      case 0:
        return unary({other >= width ? Op::trunc : one_of({Op::zext, Op::sext}), width, other},
                     integer(other, depth - 1));
      case 1: {
        const std::uint8_t digits = one_of<std::uint8_t>({32, 64});
        TermId real = unary({one_of({Op::sitofp, Op::uitofp}), digits, 16}, integer(16, depth - 1));
        const TermId factor = terms_.constant(from_real(one_of({0.001, -0.3, 7.0, 1000.5}), digits), digits);
        real = terms_.combine({one_of({Op::fmul, Op::fdiv, Op::fadd, Op::fsub}), digits, digits}, real, factor);
        real = unary({one_of({Op::floor, Op::round, Op::fneg}), digits, digits}, real);
        return unary({Op::trunc, width, 64}, unary({Op::fptosi, 64, digits}, real));
      }
      case 2: {
        const Operation comparison{one_of({Op::ucompare, Op::scompare}), 1, other,
                                   static_cast<std::uint8_t>(1 + engine_() % 6)};
        const TermId left = integer(other, depth - 1);
        return unary({Op::zext, width, 1}, terms_.combine(comparison, left, operand(other, depth - 1)));
      }
      case 3: {
        const TermId shifted = integer(width, depth - 1);
        return terms_.combine({one_of({Op::shl, Op::lshr, Op::ashr}), width, width}, shifted,
                              terms_.constant(engine_() % 8, width));
      }
      case 4:
      case 5: {
        const TermId dividend = integer(width, depth - 1);
        return terms_.combine({one_of({Op::udiv, Op::sdiv, Op::urem, Op::srem}), width, width}, dividend,
                              constant(width));
      }
      default: {
        const TermId left = integer(width, depth - 1);
        const TermId right = operand(width, depth - 1);
        const Operation operation{one_of({Op::add, Op::sub, Op::mul, Op::bit_and, Op::bit_xor}), width, width};
        return engine_() % 2 == 0 ? terms_.combine(operation, left, right) : terms_.combine(operation, right, left);
      }
    }
  }

  Progression values() {
    return {one_of<Exact>({0, -300, 32'700, INT32_MAX - 200, Exact{UINT64_MAX} - 9000}), one_of<Exact>({1, 1, 3, 8}),
            1 + engine_() % 1000};
  }

 private:
  template <class Choice>
  Choice one_of(std::initializer_list<Choice> choices) {
    return choices.begin()[engine_() % choices.size()];
  }
  TermId unary(Operation operation, TermId operand) {
    return terms_.combine(operation, operand, terms_.constant(0, 64));
  }
  TermId constant(std::uint8_t width) {
    return terms_.constant(one_of<std::int64_t>({1, 2, 3, 7, 24, 52, 100, 127, -2, -9, -64}), width);
  }
  TermId operand(std::uint8_t width, int depth) { return engine_() % 3 == 0 ? integer(width, depth) : constant(width); }

  Terms& terms_;
  std::mt19937 engine_;
};

TEST_CASE("each value of a draw is in exactly one case, which has the term's value there") {
  for (unsigned seed = 1; seed <= 4000; ++seed) {
    Terms terms;
    TermMaker maker(terms, seed);
    const TermId term = maker.integer(32, 1 + seed % 4);
    const Progression values = maker.values();
    const Split found = split(terms, term, {values});
    INFO("seed ", seed);
    REQUIRE(found.problem == Split::Problem::none);
    std::vector<int> times_seen(values.count);
    bool agrees = true;
    for (const Case& each : found.cases) {
      for (const Progression& run : *each.domain) {
        for (Exact index = 0; index < run.count; ++index) {
          agrees &=
              terms.evaluate(term, [&](const Term&) { return static_cast<std::uint64_t>(run.at(index)); }) == each.bits;
          ++times_seen.at((run.at(index) - values.first) / values.step);
        }
      }
    }
    REQUIRE(agrees);
    REQUIRE(times_seen == std::vector<int>(values.count, 1));
  }
}

TEST_CASE("a remainder of 64 bits takes one progression for each value") {
  Terms terms;
  const TermId term = terms.combine({Op::urem, 64, 64}, terms.draw(), terms.constant(52, 64));
  const Split found = split(terms, term, {{0, 1, Exact{1} << 64}});
  REQUIRE(found.cases.size() == 52);
  for (const Case& each : found.cases) {
    REQUIRE(each.domain->size() == 1);
    CHECK(static_cast<std::uint64_t>(each.domain->front().count) == UINT64_MAX / 52 + (each.bits < 16));
  }
}

}  // namespace
}  // namespace shuffleproof::native
