#include "proofs/proved_sizes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "proofs/fixed_size.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

constexpr SizeRange few_cards{2, 6};
constexpr std::int64_t last_size_of_open_range = 8;

class SizeProver {
 public:
  SizeProver(Prover& prover, const std::function<void(double)>& progress) : prover_(prover), progress_(progress) {}

  ProvedSizes at(const SizeRange& sizes) && {
    if (by_loops(sizes)) return std::move(proved_);
    if (sizes.last.value_or(INT64_MAX) <= limits::cards) {
      one_by_one(sizes);
      return std::move(proved_);
    }
    // A range that runs past the largest deck cannot be gone through, any more than an open one.
    const Problem no_rule{
        .cause = "a proof for every n works only on pseudo-code made of plain loops of swaps, with fair draws",
        .remedy = "ask about the sizes that you need, as in -n 2..6 or -n 52"};
    std::int64_t last = std::max(sizes.first, last_size_of_open_range);
    one_by_one({sizes.first, last});
    if (last < real_deck && add_real_deck_if_worse()) {
      leave_undecided({last + 1, real_deck - 1}, no_rule);
      last = real_deck;
    }
    if (last != sizes.last) leave_undecided({last + 1, sizes.last}, no_rule);
    return std::move(proved_);
  }

  ProvedSizes at_usual_sizes(std::int64_t least) && {
    if (by_loops({least, std::nullopt})) {
      excuse_one_card();
      return std::move(proved_);
    }
    proved_.stopped_short = true;
    const SizeRange few{std::max(few_cards.first, least), std::max(*few_cards.last, least + 1)};
    one_by_one(few);
    if (few.last >= real_deck) return std::move(proved_);
    // A fixed range or table can be right for a few cards and wrong for many.
    try {
      if (!prove(real_deck)) proved_.out_of_reach = {real_deck, no_rule_applies()};
    } catch (const Undecided& limit) {
      proved_.out_of_reach = {real_deck, limit.problem()};
    }
    return std::move(proved_);
  }

 private:
  static Problem no_rule_applies() {
    return {.cause = fmt::format("no known proof fits this shuffle, and its orders can be counted only up to n = {}",
                                 limits::kernel_counted_cards)};
  }

  bool by_loops(const SizeRange& sizes) {
    std::optional<ProvedStep> rest = prover_.by_loops(sizes);
    if (!rest) return false;
    one_by_one({sizes.first, rest->step.claim.sizes.first - 1});
    proved_.steps.push_back(std::move(*rest));
    return true;
  }

  bool prove(std::int64_t n) {
    std::optional<ProvedStep> step = prover_.by_graph(n);
    if (step) proved_.steps.push_back(std::move(*step));
    return step.has_value();
  }

  // Outcomes compare by how bad they are: uniform, then biased, then faulty.
  bool add_real_deck_if_worse() try {
    kernel::Outcome worst = kernel::Outcome::uniform;
    for (const ProvedStep& step : proved_.steps) {
      if (step.step.claim.sizes.first > 1) worst = std::max(worst, step.step.claim.outcome);
    }
    if (worst == kernel::Outcome::faulty || !prove(real_deck)) return false;
    if (proved_.steps.back().step.claim.outcome > worst) return true;
    proved_.steps.pop_back();
    return false;
  } catch (const Undecided&) {
    return false;
  }

  void one_by_one(const SizeRange& sizes) {
    const std::int64_t count = sizes.last.value_or(sizes.first) - sizes.first + 1;
    for (std::int64_t done = 0; done < count; ++done) {
      const std::int64_t n = sizes.first + done;
      if (done > 0) progress_(static_cast<double>(done) / static_cast<double>(count));
      try {
        if (!prove(n)) leave_undecided({n, n}, no_rule_applies());
      } catch (const Undecided& limit) {
        return leave_undecided({n, sizes.last}, limit.problem());  // larger sizes would meet the limit too
      }
    }
  }

  void leave_undecided(const SizeRange& sizes, const Problem& obstacle) {
    if (sizes.last && *sizes.last < sizes.first) return;
    if (proved_.undecided.empty()) proved_.obstacle = obstacle;
    append(proved_.undecided, sizes);
  }

  void excuse_one_card() {
    std::vector<ProvedStep>& steps = proved_.steps;
    const auto faults = [](const ProvedStep& step) { return step.fault.has_value(); };
    if (steps.front().step.claim.sizes.first != 1 || !faults(steps.front()) || std::ranges::count_if(steps, faults) > 1)
      return;
    proved_.fault_of_one_card = steps.front().fault;
    steps.erase(steps.begin());
  }

  Prover& prover_;
  const std::function<void(double)>& progress_;
  ProvedSizes proved_;
};

// A loop that stops one card short, or goes one too far, is fair on a deck of just the cards that it reaches. So that
// number alone earns no verdict of uniform, unless a program reaches the deck that is checked by default.
std::optional<Problem> doubt_on_size(const Source& source, int cards, bool is_fixed_by_program) {
  const std::string remedy = fmt::format("give that number, as in -n {}", cards);
  const auto cause = [&](const std::string& name) {
    return fmt::format("{} is fair on the {} cards that it reaches, but nothing shows how many its deck has", name,
                       cards);
  };
  if (is_fixed_by_program && cards != real_deck)
    return Problem{.cause = cause("the program"), .remedy = remedy + ", or write the bounds with n"};
  if (!source.call || source.call->sizing != Sizing::reached) return std::nullopt;
  return Problem{.source = source.name,
                 .place = {source.call->line},
                 .cause = cause("'" + source.call->function + "'"),
                 .remedy = remedy + ", or add a main that makes the call"};
}

// For a function that takes any number of cards, and that its program gives too many to follow. That it is fair on
// fewer answers a question about the function alone, but not one about the program, nor one about a real deck. That it
// fails with fewer may show only that it needs more: if it does so on every run, or was written for a real deck.
std::optional<ProvedSizes> at_smaller_sizes(Prover& prover, Shuffle& shuffle,
                                            const std::function<void(double)>& progress, const UnreachedSize& own) {
  const Source& source = shuffle.source();
  if (!source.call || source.call->sizing != Sizing::any || own.cards <= few_cards.last) return std::nullopt;
  const bool is_large = own.cards > real_deck;
  ProvedSizes proved = is_large ? SizeProver(prover, progress).at_usual_sizes(shuffle.least_size())
                                : SizeProver(prover, progress).at(from_least(few_cards, shuffle.least_size()));
  const auto is_fair = [](const ProvedStep& each) { return each.step.claim.outcome == kernel::Outcome::uniform; };
  const auto may_need_more = [&](const ProvedStep& each) {
    return each.fault && (!is_large || each.fault->draws.empty() || each.fault->any_fault == 1);
  };
  const bool may_be_uniform =
      is_large && !source.options.function.empty() && proved.undecided.empty() && !proved.out_of_reach;
  if (std::ranges::any_of(proved.steps, may_need_more) ||
      (!may_be_uniform && std::ranges::all_of(proved.steps, is_fair)))
    return std::nullopt;
  proved.undecided.clear();
  proved.out_of_reach = own;
  return proved;
}

}  // namespace

ProvedSizes prove_sizes(Prover& prover, Shuffle& shuffle, const std::optional<SizeRange>& asked,
                        const std::function<void(double)>& progress) {
  if (asked && asked->first < 1) {
    throw InputError(Problem{.source = "-n", .cause = "a deck has at least one card", .remedy = "start at 1"});
  }
  if (asked) return SizeProver(prover, progress).at(from_least(*asked, shuffle.least_size()));
  std::optional<int> fixed;
  on_the_side([&] { fixed = fixed_size(shuffle); });
  const std::optional<int> own = fixed ? fixed : shuffle.own_size();
  if (!own) return SizeProver(prover, progress).at_usual_sizes(shuffle.least_size());
  ProvedSizes proved = SizeProver(prover, progress).at({*own, *own});
  proved.fixed_size = fixed;
  const std::optional<CallRecord>& call = shuffle.source().call;
  if (proved.obstacle.kind == ProblemKind::too_large && call && call->sizing == Sizing::fixed)
    proved.obstacle.remedy = "make the deck smaller in the code, which fixes its size";
  if (proved.steps.empty())
    return at_smaller_sizes(prover, shuffle, progress, {*own, proved.obstacle}).value_or(proved);
  if (proved.steps[0].step.claim.outcome != kernel::Outcome::uniform) return proved;
  if (std::optional<Problem> doubt = doubt_on_size(shuffle.source(), *own, fixed.has_value()))
    return {.undecided = {{*own, *own}}, .obstacle = std::move(*doubt)};
  return proved;
}

}  // namespace shuffleproof
