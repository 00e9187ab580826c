// Biased, by divisibility, however many turns the long loops take. It reads the folded graph, in which the test of such
// a loop may go either way, so that every path of the shuffle is a path there.
//
// Cut that graph at the tests, solve the retry loops of the pieces, and let D be a common denominator of the chances
// of all their exits. A path passes a bounded number of tests, so the chance of an outcome is a finite sum of products
// of those chances, and a multiple of 1/D^k for some k. If N has a prime that D lacks, 1/N is no such multiple.
#include "proofs/kernel/retry.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

// Each test leads straight to the end, and the start leads to each piece. The start's chances mean nothing.
Graph cut_at_tests(const Graph& folded) {
  Graph cut = folded;
  std::vector<Edge> into_pieces{folded.edges_of(Graph::start).begin(), folded.edges_of(Graph::start).end()};
  const auto certain = static_cast<ChanceId>(cut.chances.size());
  const auto to_end = static_cast<std::uint32_t>(cut.edges.size());
  cut.chances.emplace_back(1);
  cut.edges.push_back({{}, certain, Graph::unmoved, Graph::end});
  for (const NodeId test : folded.loop_tests) {
    into_pieces.insert(into_pieces.end(), folded.edges_of(test).begin(), folded.edges_of(test).end());
    cut.nodes[test].first_edge = to_end;
    cut.nodes[test].edge_count = 1;
  }
  cut.chances.emplace_back(1, into_pieces.size());
  cut.nodes[Graph::start].first_edge = to_end + 1;
  cut.nodes[Graph::start].edge_count = static_cast<std::uint32_t>(into_pieces.size());
  for (const Edge& edge : into_pieces) cut.edges.push_back({{}, certain + 1, Graph::unmoved, edge.target});
  return cut;
}

}  // namespace

Conclusion derive(const LongRun& /*rule*/, const Context& context) {
  const Graph folded = context.folded_graph();
  const Components whole = fault_free_components(folded);
  for (const NodeId test : folded.loop_tests) {
    for (const Edge& edge : folded.edges_of(test)) {
      require(edge.draws.first == 1 || whole.of_node[edge.target] != whole.of_node[test], Premise::turns_bounded,
              "a long loop can be started again");
    }
  }

  const Graph cut = cut_at_tests(folded);
  const Components pieces = fault_free_components(cut);
  Budget budget("solving the folded graph", context.shuffle().memory_bytes);
  std::set<Move> moves;
  mpz_class denominator = 1;
  for (const std::vector<NodeId>& members : pieces.members) {
    for (const NodeId node : members) {
      if (node == Graph::start) continue;
      for (const Exit& exit : exits_from(node, cut, pieces, moves, budget)) {
        denominator = lcm(denominator, exit.chance.get_den());
        budget.spend(100 + limbs(denominator));
      }
    }
  }

  mpz_class lacking = WantedOutcomes{context.claim.goal, static_cast<std::size_t>(folded.cards),
                                     static_cast<std::size_t>(folded.result_size())}
                          .count();
  for (mpz_class shared = gcd(lacking, denominator); shared > 1; shared = gcd(lacking, shared * shared)) {
    lacking /= shared;
  }
  require(lacking > 1, Premise::prime_lacking, "each prime of the number of outcomes is in some denominator");
  return {Outcome::biased, denominator};
}

}  // namespace shuffleproof::kernel
