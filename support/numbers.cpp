#include "support/numbers.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdlib>

namespace shuffleproof {
namespace {

mpq_class power_of_ten(long exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, static_cast<unsigned long>(std::labs(exponent)));
  return exponent >= 0 ? mpq_class(power) : mpq_class(1, power);
}

// May be one too many.
long rough_digits(const mpz_class& number) { return static_cast<long>(mpz_sizeinbase(number.get_mpz_t(), 10)); }

}  // namespace

mpz_class factorial(unsigned long n) { return mpz_class::factorial(n); }

mpq_class fraction(const mpz_class& numerator, const mpz_class& denominator) {
  mpq_class result(numerator, denominator);
  result.canonicalize();
  return result;
}

std::string with_commas(const mpz_class& number) {
  const std::string digits = mpz_class(abs(number)).get_str();
  std::string result = number < 0 ? "-" : "";
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && (digits.size() - i) % 3 == 0) result += ',';
    result += digits[i];
  }
  return result;
}

std::string readable(const mpz_class& number) {
  return abs(number) < power_of_ten(21) ? with_commas(number) : "about " + decimal(mpq_class(number), 3);
}

std::string decimal(const mpq_class& number, int digits) {
  if (number == 0) return "0";
  if (number < 0) return "-" + decimal(-number, digits);
  long exponent = rough_digits(number.get_num()) - rough_digits(number.get_den()) + 1;
  while (number < power_of_ten(exponent)) --exponent;
  std::string figures = mpz_class(number * power_of_ten(digits - 1 - exponent) + mpq_class(1, 2)).get_str();
  if (std::ssize(figures) > digits) ++exponent;  // 9.99 was rounded up to 10.0
  figures.erase(figures.find_last_not_of('0') + 1);

  if (exponent < -4 || exponent >= std::max(digits, 6)) {
    return fmt::format("{}{}{}e{}", figures[0], figures.size() > 1 ? "." : "", figures.substr(1), exponent);
  }
  if (exponent < 0) return "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + figures;
  const auto whole = static_cast<std::size_t>(exponent + 1);
  return figures.size() > whole ? figures.insert(whole, ".") : figures.append(whole - figures.size(), '0');
}

std::string readable(const mpq_class& number) {
  if (number.get_den() == 1) return readable(number.get_num());
  const mpq_class longest = power_of_ten(14);
  return abs(number.get_num()) < longest && number.get_den() < longest ? number.get_str() : "about " + decimal(number);
}

std::string exactly_and_about(const mpq_class& number) {
  if (number.get_den() == 1) return readable(number);
  const std::string exact = readable(number);
  return exact.find('/') == std::string::npos ? "about " + decimal(number, 7)
                                              : fmt::format("{} (about {})", exact, decimal(number, 7));
}

std::string times_fair(const mpq_class& ratio, int digits) {
  // Zeros in place of its last whole digits would read as exact.
  if (ratio >= power_of_ten(digits) && ratio < power_of_ten(9)) return with_commas(mpz_class(ratio + mpq_class(1, 2)));
  if (ratio == 1 || decimal(ratio, digits) != "1") return decimal(ratio, digits);
  return fmt::format("(1 {} {})", ratio > 1 ? '+' : '-', decimal(abs(ratio - 1), 2));
}

std::string readable_bytes(const mpz_class& bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB"};
  mpq_class amount = bytes;
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < units.size(); ++unit) amount /= 1024;
  return decimal(amount, 3) + " " + units[unit];
}

std::string counted(const mpz_class& count, std::string_view noun) {
  return fmt::format("{} {}{}", readable(count), noun, count == 1 ? "" : "s");
}

}  // namespace shuffleproof
