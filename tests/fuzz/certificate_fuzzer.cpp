// No certificate, however mutated, may establish a statement that the full count or plain arithmetic contradicts.
// Seeds: tests/proofs/certificates/*.json
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "proofs/subject.hpp"
#include "proofs/verify.hpp"
#include "support/deadline.hpp"
#include "tests/proofs/oracle.hpp"

namespace shuffleproof::testing {
namespace {

void compare(const kernel::Claim& claim, std::int64_t greatest, const auto& truth_at) {
  for (std::int64_t n = claim.sizes.first; n <= std::min(claim.sizes.last.value_or(greatest), greatest); ++n) {
    if (truth_at(static_cast<int>(n)).value_or(claim.outcome) != claim.outcome) __builtin_trap();
  }
}

// An InputError that escapes is a finding too: the kernel then vouched for something that has no meaning.
void compare_with_truth(const VerifyResult& result, const kernel::Theorem& theorem) {
  for (const kernel::Claim& claim : theorem.claims()) {
    if (const auto* sides = std::get_if<Sides>(&result.subject)) {
      const kernel::ArithmeticSubject subject = subject_of(*sides);
      compare(claim, 150, [&](int n) -> std::optional<kernel::Outcome> {
        for (int factor = 2; sides->primes_only && factor < n; ++factor) {
          if (n % factor == 0) return std::nullopt;
        }
        if (sides->primes_only && n < 2) return std::nullopt;
        return multiplied_outcome(subject.divisor, subject.dividend, n);
      });
    } else {
      const auto shuffle = open_shuffle(std::get<Source>(result.subject));
      compare(claim, 6, [&](int n) { return counted_outcome(*shuffle, n); });
    }
  }
}

// Other languages would start a compiler for each input.
bool only_programs(std::string_view text) try {
  const std::vector<Certificate> certificates = parse_certificates("input", text);
  return std::all_of(certificates.begin(), certificates.end(), [](const Certificate& certificate) {
    const auto* source = std::get_if<Source>(&certificate.subject);
    return source == nullptr || source->language == Language::program;
  });
} catch (const std::runtime_error&) {
  return false;
}

}  // namespace
}  // namespace shuffleproof::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shuffleproof;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  if (!testing::only_programs(text)) return 0;
  constexpr double seconds = 0.1;
  const DeadlineScope for_kernel(Deadline::after(seconds));
  for (const VerifyResult& result : verify_text("input", text)) {
    const DeadlineScope for_truth(Deadline::after(seconds));
    if (result.theorem) testing::compare_with_truth(result, *result.theorem);
  }
  return 0;
}
