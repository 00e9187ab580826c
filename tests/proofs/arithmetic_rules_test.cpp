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
  for (const char* side : {"1/(n-3)", "1%(n-3)", "(2-n)!", "2^(2-n)", "0*(2-n)!", "C(2-n,1)"}) {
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
    CHECK(coprime(dividend, n_less_1) == not_negative);
  for (const char* divisor : {"n", "(n-2)!", "3!"})
    CHECK(step(divisor, "n^n", does_not_divide, "3..", Coprime{n_less_1}) == claim_shape);
}

TEST_CASE("periodic") {
  CHECK(step("6", "n^3-n", divides, "1..", Periodic{}) == accepted);
  CHECK(step("6", "n^2-1", divides, "1..", Periodic{}) == outcome_matches);
  CHECK(step("6", "n", does_not_divide, "1..", Periodic{}) == outcome_matches);  // fails only at the period's end
  CHECK(step("n", "6", divides, "1..", Periodic{}) == claim_shape);
  CHECK(step("6", "n", does_not_divide, "1..5", Periodic{}) == accepted);
  CHECK(step("7", "3^(2n+1)+2^(n+2)", divides, "0..", Periodic{}) == accepted);
  CHECK(step("2", "3/n", divides, "4..", Periodic{}) == claim_shape);
  CHECK(step("2", "2^n", divides, "1..", Periodic{}) == accepted);
  CHECK(step("2", "2^n", does_not_divide, "0..", Periodic{}) == cycle_begun);
  CHECK(step("8", "n!", divides, "4..", Periodic{}) == accepted);
  CHECK(step("8", "n!", divides, "3..", Periodic{}) == cycle_begun);
  for (const char* dividend : {"3*2^(9-n)", "3*((9-n)/2)", "3*((9-n)%2)", "3*C(9-n,2)", "3*(9-n)!"})
    CHECK(step("3", dividend, divides, "1..", Periodic{}) == not_negative);
  CHECK(step("0", "n", does_not_divide, "1..", Periodic{}) == whole_period);
  CHECK(step("2", "2*(n/0)", divides, "1..", Periodic{}) == whole_period);
  CHECK(step("10^30", "n", does_not_divide, "1..", Periodic{}) == whole_period);

  CHECK(step("2^n", "3^n+1", does_not_divide, "3..", Periodic{8}) == accepted);
  CHECK(step("2^n", "3^n+1", does_not_divide, "3..", Periodic{4}) == modulus_suits);
  CHECK(step("2^n", "3^n+1", does_not_divide, "3..", Periodic{3}) == modulus_suits);
  CHECK(step("2^n", "2n", divides, "1..", Periodic{2}) == modulus_suits);
  CHECK(step("2^n", "1", does_not_divide, "1..", Periodic{0}) == whole_period);
}

TEST_CASE("quotient") {
  CHECK(step("n+1", "n^3+1", divides, "0..", Quotient{}) == accepted);
  CHECK(step("10!", "C(n,10)*10!", divides, "0..", Quotient{}) == accepted);
  CHECK(step("n+1", "n^3+1", does_not_divide, "0..", Quotient{}) == outcome_matches);
  CHECK(step("n", "n(n+1)/2", divides, "1..", Quotient{}) == quotient_whole);
  CHECK(step("2", "C(n,16)", divides, "0..", Quotient{}) == quotient_whole);  // fails only at the last value tried
  CHECK(step("n+1", "n^2+1", does_not_divide, "2..", Quotient{}) == accepted);
  CHECK(step("n+1", "n^2+1", does_not_divide, "1..", Quotient{}) == remainder_small);
  CHECK(step("2n+1", "n+5", does_not_divide, "4..", Quotient{}) == remainder_small);    // 2B - A is 9
  CHECK(step("n^2+99", "n-5", does_not_divide, "1..", Quotient{}) == remainder_small);  // 0 at n = 5
  CHECK(step("(n-9)^2+1", "1", does_not_divide, "1..", Quotient{}) == remainder_small);
  for (const char* dividend : {"2^(n-2)", "2^(9-n)", "n^2/n", "C(n-1,2)"})
    CHECK(step("1", dividend, divides, "0..", Quotient{}) == not_negative);
  for (const char* dividend : {"n/2", "n!", "n^n", "0^n", "n%2", "n^65", "2^(n^2)"})
    CHECK(step("1", dividend, divides, "1..", Quotient{}) == claim_shape);
  CHECK(step("n-n", "n", divides, "1..", Quotient{}) == claim_shape);
}

TEST_CASE("congruence") {
  CHECK(step("n^2", "(n+1)^n-1", divides, "1..", Congruence{1}) == accepted);
  CHECK(step("n^3", "(n+1)^n-1", divides, "1..", Congruence{1}) == remainder_small);
  CHECK(step("n+1", "n^(2n+1)+1", divides, "1..", Congruence{2}) == accepted);
  CHECK(step("n+1", "n^(2n+1)+1", divides, "1..", Congruence{1}) == powers_repeat);
  CHECK(step("n+1", "n^(n/2)+1", divides, "2..", Congruence{2}) == powers_repeat);
  CHECK(step("n+1", "n^n+1", divides, "3..", Congruence{2}) == outcome_matches);  // true of the first class alone
  CHECK(step("n^2", "n^n", divides, "2..", Congruence{1}) == accepted);
  CHECK(step("n^2", "n^(n-1)", divides, "2..", Congruence{1}) == cycle_begun);
  CHECK(step("n", "n!+1", does_not_divide, "2..", Congruence{1}) == accepted);
  CHECK(step("n+1", "n!", divides, "1..", Congruence{1}) == factor_of_factorial);
  CHECK(step("n-1", "n!", divides, "1..", Congruence{1}) == factor_of_factorial);
  CHECK(step("n-1", "n^(9-n)-1", divides, "1..", Congruence{1}) == not_negative);
  CHECK(step("n", "n^n/2", divides, "1..", Congruence{1}) == claim_shape);
  CHECK(step("n!", "n^n", divides, "1..", Congruence{1}) == claim_shape);
  for (const int period : {0, -1, 65}) CHECK(step("n", "1", divides, "1..", Congruence{period}) == whole_period);
}

TEST_CASE("lifting") {
  CHECK(step("2^(n+2)", "3^(2^n)-1", divides, "1..", Lifting{}) == accepted);
  CHECK(step("3^(n+1)", "2^(3^n)+1", divides, "0..", Lifting{}) == accepted);
  CHECK(step("2^(n+3)", "3^(2^n)-1", divides, "1..", Lifting{}) == outcome_matches);
  CHECK(step("4^n", "3^(2^n)-1", divides, "1..", Lifting{}) == factor_gained);
  CHECK(step("2^n", "2^(2^n)-1", divides, "0..", Lifting{}) == factor_gained);
  for (const char* dividend : {"3^(2^n)+1", "3^(2^n)-5", "3^(2^n)-5^(3^n)", "n^(2^n)-1", "3^(2^n+1)-1", "3^(2^n)"})
    CHECK(step("2^n", dividend, divides, "1..", Lifting{}) == claim_shape);
  CHECK(step("n*2^n", "3^(2^n)-1", divides, "1..", Lifting{}) == claim_shape);
}

TEST_CASE("landau") {
  CHECK(step("n+1", "C(2n,n)", divides, "0..", Landau{}) == accepted);
  CHECK(step("1-n^2", "(n+1)!", divides, "2..", Landau{}) == accepted);
  CHECK(step("n^2+2n+1", "(n+1)!", divides, "9..", Landau{}) == floors_suffice);
  CHECK(step("n!", "(n+2)!-(n+1)!", divides, "0..", Landau{}) == accepted);
  CHECK(step("n!", "(n+2)!-(n-1)!", divides, "1..", Landau{}) == floors_suffice);
  CHECK(step("2n+1", "C(2n,n)", divides, "0..", Landau{}) == floors_suffice);
  CHECK(step("(n+1)(n+2)", "6C(2n,n)", divides, "0..", Landau{}) == accepted);
  CHECK(step("(n+1)(n+2)", "2C(2n,n)", divides, "0..", Landau{}) == exponent_bounded);
  CHECK(step("(2n)!", "n!n!", divides, "0..", Landau{}) == floors_suffice);
  CHECK(step("(n!)^3", "(2n)!", divides, "0..", Landau{}) == floors_suffice);
  CHECK(step("2", "C(2n,n)", divides, "0..", Landau{}) == exponent_bounded);
  CHECK(step("2^n", "2^20*n!", divides, "1..", Landau{}) == exponent_bounded);
  CHECK(step("1", "(n!/(n+1))*(n+1)", divides, "1..", Landau{}) == floors_suffice);  // the division rounds
  for (const char* dividend : {"(n-2)!", "(9-n)!", "n-1", "C(n,2)", "2^(n-2)"})
    CHECK(step("1", dividend, divides, "1..", Landau{}) == not_negative);
  for (const char* divisor : {"0", "n^n", "(n^2)!", "n^2+1", "n-n"})
    CHECK(step(divisor, "n!", divides, "1..", Landau{}) == claim_shape);
  CHECK(step("n!", "(n+2000000)!", divides, "1..", Landau{}) == whole_period);
  CHECK(step("n", "n!", does_not_divide, "1..", Landau{}) == outcome_matches);
}

TEST_CASE("prime-bound") {
  CHECK(step("2^n", "n!", does_not_divide, "1..", PrimeBound{2}) == accepted);
  CHECK(step("2^n", "n!", does_not_divide, "0..", PrimeBound{2}) == exponent_bounded);
  CHECK(step("2^(n-1)", "n!", does_not_divide, "5..", PrimeBound{2}) == exponent_bounded);
  CHECK(step("2^n", "n!", does_not_divide, "1..", PrimeBound{3}) == exponent_bounded);
  CHECK(step("(2n)!", "n!", does_not_divide, "1..", PrimeBound{2}) == accepted);
  for (const std::int64_t prime : {-2L, 0L, 1L, 4L, 4294967311L})
    CHECK(step("4^n", "n!", does_not_divide, "1..", PrimeBound{prime}) == prime_in_range);
  CHECK(step("2^n", "n!+1", does_not_divide, "1..", PrimeBound{2}) == claim_shape);
}

TEST_CASE("a claim about primes passes over other sizes, and no rule takes that for a proof at them") {
  const auto about_primes = [](const char* divisor, const char* dividend, const char* sizes, const Rule& rule) {
    return refusal(subject_of(Sides{divisor, dividend, {}, true}), one_step(divides, parse_sizes(sizes), rule));
  };
  CHECK(about_primes("n", "(n-1)!+1", "0..100", Exponents{}) == accepted);
  CHECK(about_primes("n", "(n-1)!", "4..5", Exponents{}) == outcome_matches);
  CHECK(about_primes("2", "3", "4..", Periodic{}) == outcome_matches);
  CHECK(about_primes("2^n", "2^(2^n)-1", "4..", Lifting{}) == outcome_matches);
}

}  // namespace
}  // namespace shuffleproof::testing
