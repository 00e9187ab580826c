// Exact numbers, and the ways they are put into words. Rounding happens only here, and only for display.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace shuffleproof {

mpz_class factorial(unsigned long n);

// In lowest terms.
mpq_class fraction(const mpz_class& numerator, const mpz_class& denominator);

// "387,420,489"
std::string with_commas(const mpz_class& number);

// With commas up to 21 digits, and "about 8.07e67" beyond.
std::string readable(const mpz_class& number);

// Rounded to so many significant digits: "0.05556", "247.1", "8.113e-5".
std::string decimal(const mpq_class& number, int digits = 4);

// "1/18" while that is short enough to read, and else "about 0.1347".
std::string readable(const mpq_class& number);

// "147/10 (about 14.7)", or "about 247.0732" if the fraction is too long to read.
std::string exactly_and_about(const mpq_class& number);

// A ratio to the fair chance, as "1.35", or as "(1 + 6.1e-5)" where rounding would hide the difference.
std::string times_fair(const mpq_class& ratio, int digits = 3);

// "1.8 GiB"
std::string readable_bytes(const mpz_class& bytes);

// "1 path", "27 paths"
std::string counted(const mpz_class& count, std::string_view noun);

}  // namespace shuffleproof
