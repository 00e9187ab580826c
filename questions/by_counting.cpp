// Goes through the outcomes in the order of their ranks, placing one card at a time. A term is worked out as soon as
// its positions are filled, so outcomes that begin alike share most of the work.
#include <algorithm>
#include <utility>

#include "enumerate/engines/count.hpp"
#include "questions/methods.hpp"
#include "support/deadline.hpp"

namespace shuffleproof {
namespace {

// The terms that the card in one position completes.
struct Level {
  // The sum of the terms on this position and one earlier, or on this one alone, for each pair of their cards.
  struct Table {
    Slot earlier;
    std::size_t stride;  // of the earlier card
    std::vector<std::int64_t> values;
  };
  std::vector<Table> tables;
  std::vector<const Term*> terms;
};

std::vector<Level> levels_of(const Question& question, const std::vector<Term>& terms) {
  std::vector<Level> levels(question.size());
  std::map<Support, std::vector<const Term*>> tabulated;
  for (const Term& term : terms) {
    const bool is_inside = term.positions && term.positions->back() < levels.size();
    if (is_inside && term.positions->size() <= 2 &&
        chain_states(question.cards(), term.positions->size()) != SIZE_MAX) {
      tabulated[{Followed::positions, *term.positions}].push_back(&term);
    } else {
      (is_inside ? levels[term.positions->back()] : levels.back()).terms.push_back(&term);
    }
  }
  mpz_class decks = 1;
  mpz_class steps;
  for (std::size_t position = 0; position < levels.size(); ++position) {
    decks *= question.cards() - position;
    for (const Term* term : levels[position].terms) steps += decks * steps_for(question, *term);
  }
  require_workable(question, steps);
  for (const auto& [support, members] : tabulated) {
    const std::size_t stride = support.slots.size() == 2 ? question.cards() : 0;
    levels[support.slots.back()].tables.push_back(
        {support.slots.front(), stride, tabulate(question, support, members)});
  }
  return levels;
}

class OutcomeWalk {
 public:
  OutcomeWalk(const Question& question, const std::vector<Level>& levels, const OutcomeSpace& space,
              const CountTable& counts, Tally& tally)
      : question_(question),
        levels_(levels),
        space_(space),
        counts_(counts),
        tally_(tally),
        evaluator_(question),
        outcome_(space.size),
        unplaced_(first_order(space.cards)) {}

  void from_first_card(Slot card) {
    rank_ = card * (counts_.size() / space_.cards);
    std::rotate(unplaced_.begin(), unplaced_.begin() + card, unplaced_.begin() + card + 1);
    place(0, 0);
  }

 private:
  // Places unplaced_[position]. The cards after it are in ascending order, and are left so.
  void place(Slot position, std::int64_t value) {
    const Slot card = outcome_[position] = unplaced_[position];
    evaluator_.put(card, position);
    const Place where = question_.root().place;
    for (const Level::Table& table : levels_[position].tables)
      value = question_.add(value, table.values[outcome_[table.earlier] * table.stride + card], where);
    for (const Term* term : levels_[position].terms)
      value = question_.add(value, term->value(question_, evaluator_), where);
    const std::size_t next = position + 1U;
    if (next == outcome_.size()) {
      record(value);
    } else {
      for (std::size_t other = next; other < unplaced_.size(); ++other) {
        std::swap(unplaced_[next], unplaced_[other]);
        place(static_cast<Slot>(next), value);
      }
      std::rotate(unplaced_.begin() + position + 1, unplaced_.begin() + position + 2, unplaced_.end());
    }
    evaluator_.remove(card, position);
  }

  void record(std::int64_t value) {
    constexpr std::uint64_t outcomes_between_polls = 1 << 10;
    if (rank_ % outcomes_between_polls == 0) poll_deadline();
    const std::span<const mp_limb_t> limbs = counts_.limbs_at(rank_++);
    mpz_t count;
    mpz_roinit_n(count, limbs.data(), std::ssize(limbs));
    const bool is_wanted = !needs_whole_deck(space_.goal) || space_.wants(outcome_);
    if (mpz_sgn(count) == 0 && !is_wanted) return;
    Tally::Weights& weights = tally_[value];
    mpz_add(weights.own.get_mpz_t(), weights.own.get_mpz_t(), count);
    if (is_wanted) ++weights.fair;
  }

  const Question& question_;
  const std::vector<Level>& levels_;
  const OutcomeSpace& space_;
  const CountTable& counts_;
  Tally& tally_;
  Evaluator evaluator_;
  Order outcome_;
  Order unplaced_;
  std::uint64_t rank_ = 0;
};

}  // namespace

ChanceFigures answer_by_counting(const Graph& graph, const Question& question, const Resources& resources) {
  const std::vector<Term> terms = terms_of(question);
  const std::vector<Level> levels = levels_of(question, terms);
  Graph in_order = graph;
  in_order.goal = Goal::order;
  const Counts counts = count_orders(in_order, {.every_order = true}, resources);

  const OutcomeSpace space = OutcomeSpace::of(graph);
  std::vector<Tally> tallies(resources.threads);
  parallel_for(graph.cards, resources.threads, [&](std::size_t card, int thread) {
    if (thread == 0) resources.progress(static_cast<double>(card) / graph.cards);
    OutcomeWalk(question, levels, space, counts.table, tallies[thread]).from_first_card(static_cast<Slot>(card));
  });
  Tally all;
  for (const Tally& tally : tallies) all.add(tally);
  return all.figures();
}

}  // namespace shuffleproof
