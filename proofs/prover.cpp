#include "proofs/prover.hpp"

#include <algorithm>
#include <bit>
#include <exception>
#include <utility>

#include "enumerate/engines/iteration.hpp"
#include "proofs/subject.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

using kernel::Outcome;
using kernel::Premise;

bool is_prime(std::int64_t number) { return mpz_probab_prime_p(mpz_class(number).get_mpz_t(), 1) != 0; }

}  // namespace

Prover::Prover(Shuffle& shuffle, Effort effort, const Resources& resources)
    : goal_(shuffle.goal()), resources_(resources), subject_(subject_of(shuffle, effort, notes_)), checker_(subject_) {}

std::optional<ProvedStep> Prover::attempt(const kernel::Claim& claim, kernel::Rule rule) {
  kernel::Step step{claim, std::move(rule)};
  const auto result = checker_.apply(step);
  if (const auto* rejection = std::get_if<kernel::Rejection>(&result)) {
    failed_ = rejection->premise;
    return std::nullopt;
  }
  const mpq_class& figure = std::get<kernel::Conclusion>(result).figure;
  if (auto* position = std::get_if<kernel::Position>(&step.rule)) position->chance = figure;
  if (auto* inclusion = std::get_if<kernel::Inclusion>(&step.rule)) inclusion->chance = figure;
  return ProvedStep{std::move(step), figure};
}

std::optional<ProvedStep> Prover::attempt(Outcome outcome, const SizeRange& sizes, kernel::Rule rule) {
  return attempt({outcome, sizes, goal_}, std::move(rule));
}

std::optional<ProvedStep> Prover::attempt_either(const SizeRange& size, const kernel::Rule& rule) {
  if (auto proved = attempt(Outcome::uniform, size, rule)) return proved;
  return failed_ == Premise::outcome_matches ? attempt(Outcome::biased, size, rule) : std::nullopt;
}

std::optional<ProvedStep> Prover::by_loops(const SizeRange& sizes) try {
  constexpr std::int64_t most_left_out = 8;
  const std::int64_t choices = std::min(most_left_out, sizes.last.value_or(INT64_MAX) - sizes.first);
  for (std::int64_t left_out = 0; left_out <= choices; ++left_out) {
    if (auto proved = by_loops_exactly({sizes.first + left_out, sizes.last})) return proved;
    if (failed_ == Premise::loop_shape || failed_ == Premise::goal_served) break;
  }
  return std::nullopt;
} catch (const Undecided&) {
  return std::nullopt;  // the graph may still decide, or will say where the limit is met
}

std::optional<ProvedStep> Prover::by_loops_exactly(const SizeRange& sizes) {
  if (auto proved = attempt(Outcome::uniform, sizes, kernel::LoopChain{false})) return proved;
  if (failed_ != Premise::bounds_form_chain) return std::nullopt;  // then no rule on loops can read the program
  if (auto proved = attempt(Outcome::uniform, sizes, kernel::LoopChain{true})) return proved;
  if (auto proved = attempt(Outcome::biased, sizes, kernel::LoopFewPaths{})) return proved;
  for (const kernel::Factor factor :
       {kernel::Factor{true, -1}, {true, 0}, {false, 2}, {false, 3}, {false, 5}, {false, 7}}) {
    if (auto proved = attempt(Outcome::biased, sizes, kernel::LoopCoprime{factor})) return proved;
  }
  return std::nullopt;
}

std::optional<ProvedStep> Prover::by_graph(std::int64_t cards) {
  const SizeRange size{cards, cards};
  if (auto proved = without_whole_graph(size)) return proved;
  const Graph& graph = checker_.graph(cards);
  if (const std::optional<FaultPath> fault = find_fault(graph)) {
    std::optional<ProvedStep> proved = attempt(Outcome::faulty, size, kernel::Path{fault->draws});
    if (proved) {
      proved->fault = fault;
      proved->from_graph = true;
    }
    return proved;
  }
  if (graph.unfinished) throw Undecided(*graph.unfinished);

  std::optional<ProvedStep> proved = needs_iteration(graph) ? by_iteration(size) : std::nullopt;
  if (!proved) proved = by_flow(size);
  if (proved) {
    proved->from_graph = true;
    proved->origin = graph.notes.origin;
    proved->space = OutcomeSpace::of(graph);
    proved->reduction = graph.reduction;
  }
  return proved;
}

// Most shuffles are of neither kind, and say so at once.
std::optional<ProvedStep> Prover::without_whole_graph(const SizeRange& size) {
  std::optional<ProvedStep> proved;
  on_the_side([&] { proved = attempt(Outcome::biased, size, kernel::SortByKeys{}); });
  if (!proved) on_the_side([&] { proved = attempt(Outcome::biased, size, kernel::LongRun{}); });
  return proved;
}

bool Prover::meets(Goal goal, std::int64_t cards) {
  const Graph& graph = checker_.graph(cards);
  if (find_fault(graph)) return false;
  if (graph.unfinished) throw Undecided(*graph.unfinished);
  const kernel::Claim uniform{Outcome::uniform, {cards, cards}, goal};
  if (needs_iteration(graph)) {
    const std::optional<Extrapolated> limit = extrapolate(graph);
    return limit && attempt(uniform, kernel::Extrapolation{limit->weights});
  }
  if (attempt({Outcome::biased, uniform.sizes, goal}, kernel::Divisibility{})) return false;
  const std::vector<kernel::Rule> rules{kernel::Chain{false},     kernel::Chain{true},  kernel::CycleChain{false},
                                        kernel::CycleChain{true}, kernel::Exhaustive{}, kernel::Lumping{}};
  return std::ranges::any_of(rules, [&](const kernel::Rule& rule) { return attempt(uniform, rule).has_value(); });
}

std::optional<ProvedStep> Prover::by_iteration(const SizeRange& size) {
  const Graph& graph = checker_.graph(size.first);
  if (const auto limit = extrapolate(graph)) return attempt_either(size, kernel::Extrapolation{limit->weights});
  const std::optional<EarlyExcess> excess = find_excess(graph);
  if (!excess) {
    require_elimination_in_reach(graph);
    return std::nullopt;
  }
  return attempt(Outcome::biased, size,
                 kernel::Excess{{excess->outcome.begin(), excess->outcome.end()}, excess->depth});
}

// The kernel refuses at once a rule that does not serve the goal.
std::optional<ProvedStep> Prover::by_flow(const SizeRange& size) {
  const std::int64_t cards = size.first;
  const Graph& graph = checker_.graph(cards);

  // This rule solves the graph, as all the others need. If that is past a limit, none of them can succeed.
  std::optional<ProvedStep> proved = by_divisibility(size);
  std::exception_ptr first_limit;
  const auto otherwise = [&](const auto& rule) {
    try {
      if (!proved) proved = rule();
    } catch (const Undecided&) {
      if (!first_limit) first_limit = std::current_exception();
    }
  };
  // For any other goal, what becomes of one card is the plainer argument.
  if (proved && !OutcomeSpace::of(graph).is_every_order()) {
    on_the_side([&] {
      if (auto plainer = by_one_card(size, Cards::a_few)) proved = std::move(plainer);
    });
  }
  const auto by_branches = [&] { return attempt(Outcome::uniform, size, kernel::Branches{}); };

  // The cheap rules come first. A chain is cheap unless its steps are tangled, as a riffle's are. A node for each set
  // of cards is the mark of flags, which only the rule on branches can follow.
  const bool tangled = std::ssize(graph.nodes) > 100 * cards;
  const bool has_flags = tangled && static_cast<std::int64_t>(std::bit_width(graph.nodes.size())) >= cards;
  if (has_flags) otherwise(by_branches);
  if (!tangled) otherwise([&] { return by_chain(size); });
  otherwise([&] { return by_one_card(size, Cards::a_few); });
  otherwise([&] { return attempt_either(size, kernel::Lumping{}); });
  if (tangled) otherwise([&] { return by_chain(size); });
  otherwise([&] { return attempt(Outcome::biased, size, kernel::Parity{}); });
  if (!has_flags) otherwise(by_branches);
  if (cards <= limits::kernel_counted_cards) otherwise([&] { return by_counting(size); });
  otherwise([&] { return by_one_card(size, Cards::all); });
  otherwise([&] { return by_two_cards(size); });
  if (!proved && first_limit) std::rethrow_exception(first_limit);
  return proved;
}

// The greatest prime is the likeliest to be missing altogether, which makes the plainest argument.
std::optional<ProvedStep> Prover::by_divisibility(const SizeRange& size) {
  std::optional<ProvedStep> proved = attempt(Outcome::biased, size, kernel::Divisibility{});
  if (!proved) return std::nullopt;
  const mpz_class wanted = OutcomeSpace::of(checker_.graph(size.first)).wanted();
  const mpz_class lacking = wanted / gcd(wanted, proved->figure.get_num());
  for (std::int64_t prime = size.first; prime >= 2; --prime) {
    if (is_prime(prime) && lacking % prime == 0) return attempt(Outcome::biased, size, kernel::Divisibility{prime});
  }
  return proved;
}

std::optional<ProvedStep> Prover::by_chain(const SizeRange& size) {
  for (const bool mirrored : {false, true}) {
    const kernel::Rule rule =
        goal_ == Goal::cycle ? kernel::Rule(kernel::CycleChain{mirrored}) : kernel::Chain{mirrored};
    if (auto proved = attempt(Outcome::uniform, size, rule)) return proved;
  }
  return std::nullopt;
}

std::optional<ProvedStep> Prover::by_one_card(const SizeRange& size, Cards which) {
  const auto bias = find_position_bias(checker_.graph(size.first), which, resources_);
  if (!bias) return std::nullopt;
  if (goal_ == Goal::set) return attempt(Outcome::biased, size, kernel::Inclusion{{bias->card}, bias->chance});
  return attempt(Outcome::biased, size, kernel::Position{{bias->card}, {bias->position}, bias->chance});
}

// What a flat position table hides is mostly that neighbours stay together, or never do.
std::optional<ProvedStep> Prover::by_two_cards(const SizeRange& size) {
  using Pair = std::vector<std::int64_t>;
  const std::int64_t n = size.first;
  const bool is_sample = checker_.graph(n).sample.has_value();
  for (const Pair& cards : {Pair{0, 1}, Pair{n - 2, n - 1}, Pair{0, n - 1}}) {
    if (auto proved = attempt(Outcome::biased, size, kernel::Inclusion{cards})) return proved;
    const Pair places = is_sample ? Pair{0, 1} : cards;
    for (const Pair& positions : {places, Pair{places[1], places[0]}}) {
      if (auto proved = attempt(Outcome::biased, size, kernel::Position{cards, positions})) return proved;
    }
  }
  return std::nullopt;
}

std::optional<ProvedStep> Prover::by_counting(const SizeRange& size) {
  const bool uniform = count_orders(checker_.graph(size.first), {}, resources_).uniform();
  return attempt(uniform ? Outcome::uniform : Outcome::biased, size, kernel::Exhaustive{});
}

}  // namespace shuffleproof
