// For each premise of the rules on arithmetic: a step that meets it, and one that breaks it and is refused for that
// reason.
#include <doctest/doctest.h>

#include "support/errors.hpp"
#include "tests/proofs/steps.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("exponents") {
  CHECK(step("n!", "n^n", does_not_divide, "3..300", Exponents{}) == accepted);
  CHECK(step("n!", "n^n", divides, "0..2", Exponents{}) == accepted);
  CHECK(step("n!", "n^n", divides, "1..3", Exponents{}) == outcome_matches);
  CHECK(step("n!", "n^n", does_not_divide, "2..3", Exponents{}) == outcome_matches);
  CHECK(step("n!", "n^n", uniform, "1", Exponents{}) == outcome_matches);
  CHECK(step("n!", "n^n", does_not_divide, "3..", Exponents{}) == sizes_valid);
  for (const char* side : {"1/(n-3)", "1%(n-3)", "(2-n)!", "2^(2-n)", "0*(2-n)!"}) {
    CHECK(step("1", side, divides, "1..3", Exponents{}) == value_defined);
  }
}

TEST_CASE("coprime") {
  const auto coprime = [](const char* dividend, Factor factor, const char* sizes = "3..") {
    return step("n!", dividend, does_not_divide, sizes, Coprime{factor});
  };
  for (const char* dividend : {"n^n", "n^(2n)", "-n^(n!)", "n^(2^n-1)", "n^(n*(n-1)/2)", "n^2*(2n-1)^(n-3)"})
    CHECK(coprime(dividend, n_less_1) == accepted);
  CHECK(coprime("n^n", n_less_1, "2..") == factor_of_factorial);
  CHECK(coprime("n^n", {true, 1}) == factor_of_factorial);
  CHECK(coprime("2^1000", {false, 5}) == factor_of_factorial);
  CHECK(coprime("n^n", n_itself) == coprime_to_polynomial);
  CHECK(coprime("n^n*(n+1)", n_less_1) == coprime_to_polynomial);
  CHECK(coprime("6^n", {false, 3}) == coprime_to_constant);
  CHECK(coprime("0^n", {false, 3}) == coprime_to_constant);
  CHECK(coprime("n^n*n!", n_less_1) == claim_shape);
  CHECK(coprime("n^n-1", n_less_1) == claim_shape);
  for (const char* dividend : {"n^(20-n)", "n^(n-4)", "n^(1/(n-3))", "n^(2^n-100)", "n^(2^n-n!)", "n^((n-4)!)"})
    CHECK(coprime(dividend, n_less_1) == exponent_not_negative);
  for (const char* divisor : {"n", "(n-2)!", "3!"})
    CHECK(step(divisor, "n^n", does_not_divide, "3..", Coprime{n_less_1}) == claim_shape);
}

TEST_CASE("periodic") {
  CHECK(step("6", "n^3-n", divides, "1..", Periodic{}) == accepted);
  CHECK(step("6", "n^2-1", divides, "1..", Periodic{}) == outcome_matches);
  CHECK(step("6", "n", does_not_divide, "1..", Periodic{}) == outcome_matches);  // fails only at the period's end
  CHECK(step("n", "6", divides, "1..", Periodic{}) == claim_shape);
  CHECK(step("2", "n/3", divides, "1..", Periodic{}) == claim_shape);
  CHECK(step("2", "2^n", does_not_divide, "0..", Periodic{}) == claim_shape);
  CHECK(step("0", "n", does_not_divide, "1..", Periodic{}) == whole_period);
  CHECK(step("10^30", "n", does_not_divide, "1..", Periodic{}) == whole_period);
}

}  // namespace
}  // namespace shuffleproof::testing
