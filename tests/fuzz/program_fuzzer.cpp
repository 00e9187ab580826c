// Any bytes, as a program and as a claim: they are refused with a message, or they give a graph whose counts add up.
// Seeds: enumerate/catalogue/*.shuffle bench/cases/*.shuffle
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "enumerate/engines/count.hpp"
#include "enumerate/graph/faults.hpp"
#include "enumerate/language/parser.hpp"
#include "enumerate/shuffle.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"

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

void try_claim(const std::string& text) { parse_arithmetic("fuzz", text); }

}  // namespace
}  // namespace shuffleproof

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shuffleproof;
  for (const auto attempt : {try_claim, try_program}) {
    try {
      const DeadlineScope scope(Deadline::after(0.02));
      attempt({data, data + size});
    } catch (const InputError&) {
    } catch (const Undecided&) {
    }
  }
  return 0;
}
