// Biased, as a sort by random keys, or a number of riffles, which is the inverse of a stable one.
//
// A stable sort leaves the cards in order whenever their keys never fall, and reverses them only if the keys strictly
// fall. Keys are as likely to rise as to fall, and they can all be equal, so from n = 2 the first order is the
// likelier. Any other sort still makes one order from each of the values^n equally likely draws, so n! would have to
// divide that.
#include "proofs/kernel/rules.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::kernel {

Conclusion derive(const SortByKeys& /*rule*/, const Context& context) {
  const KeySort sort = context.key_sort();
  const auto cards = static_cast<unsigned long>(context.claim.sizes.first);
  require(cards >= 2, Premise::ties_tell, "one card has only one order");
  if (!sort.is_stable) {
    mpz_class remainder;
    mpz_powm_ui(remainder.get_mpz_t(), sort.values.get_mpz_t(), cards, factorial(cards).get_mpz_t());
    require(remainder != 0, Premise::ties_tell, "the sort is not known to be stable, and n! divides its paths");
  }
  return {Outcome::biased, sort.values};
}

}  // namespace shuffleproof::kernel
