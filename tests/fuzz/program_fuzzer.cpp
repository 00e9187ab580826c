// Any bytes, as a program and as a claim: they are refused with a message, or they give a graph whose counts add up,
// and proofs that the counts bear out.
// Seeds: languages/catalogue/*.shuffle bench/cases/*.shuffle examples/*.shuffle
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "enumerate/engines/count.hpp"
#include "enumerate/graph/faults.hpp"
#include "languages/pseudocode/parser.hpp"
#include "languages/shuffle.hpp"
#include "proofs/prover.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "tests/proofs/oracle.hpp"

namespace shuffleproof {
namespace {

void try_program(const std::string& text) {
  const Graph graph = open_shuffle({"fuzz", Language::program, text})->graph(3, Effort::glance);
  if (find_fault(graph) || graph.unfinished) return;
  const Counts swept = count_orders(graph, {.every_order = true}, {});
  mpz_class sum;
  for (std::uint64_t rank = 0; rank < swept.table.size(); ++rank) sum += swept.table.at(rank);
  if (sum != swept.total) std::abort();
  const Counts walked = count_orders(graph, {.method = Method::walk, .every_order = true}, {});
  for (std::uint64_t rank = 0; rank < swept.table.size(); ++rank) {
    if (walked.table.at(rank) != swept.table.at(rank)) std::abort();
  }
}

void try_proofs(const std::string& text) {
  const auto shuffle = open_shuffle({"fuzz", Language::program, text});
  const Resources resources;
  Prover prover(*shuffle, Effort::glance, resources);
  for (const std::optional<ProvedStep>& proved : {prover.by_loops({2, std::nullopt}), prover.by_graph(4)}) {
    if (!proved) continue;
    const kernel::Claim& claim = proved->step.claim;
    for (auto n = static_cast<int>(claim.sizes.first); n <= claim.sizes.last.value_or(5); ++n) {
      if (testing::counted_outcome(*shuffle, n).value_or(claim.outcome) != claim.outcome) std::abort();
    }
  }
}

void try_claim(const std::string& text) { parse_arithmetic("fuzz", text); }

}  // namespace
}  // namespace shuffleproof

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shuffleproof;
  for (const auto attempt : {try_claim, try_program, try_proofs}) {
    try {
      const DeadlineScope scope(Deadline::after(0.02));
      attempt({data, data + size});
    } catch (const InputError&) {
    } catch (const Undecided&) {
    }
  }
  return 0;
}
