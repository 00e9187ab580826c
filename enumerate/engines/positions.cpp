// Pushes a table of cards by slots along the flow.
//
// The weights of several cards in one slot are packed into one big number, each in a field as wide as the total.
// No weight exceeds the total, so the fields never mix, and GMP adds a whole row in one call.
#include "enumerate/engines/positions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "enumerate/engines/flow.hpp"
#include "enumerate/engines/orders.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using PackedRows = std::vector<mpz_class>;  // one for each slot

// One slot's row takes a multiple of a row of an earlier table.
struct Transfer {
  const mpz_class* multiplier;
  StageId source;
  Shift shift;
};

// The arcs of each stage, as transfers. An arc costs only the slots that it moves: for the rest, the arcs from one
// source are taken together.
class Plan {
 public:
  explicit Plan(const Flow& flow) : transfers_(flow.stages.size()) {
    for (StageId stage = 1; stage < flow.stages.size(); ++stage) {
      poll_deadline();
      for (std::span<const Arc> rest = flow.stages[stage].arcs; !rest.empty();) {
        const auto count =
            static_cast<std::size_t>(std::ranges::upper_bound(rest, rest[0].source, {}, &Arc::source) - rest.begin());
        add_arcs(transfers_[stage], rest.first(count), flow);
        rest = rest.subspan(count);
      }
    }
  }

  std::span<const Transfer> of(StageId stage) const { return transfers_[stage]; }

 private:
  void add_arcs(std::vector<Transfer>& transfers, std::span<const Arc> arcs, const Flow& flow) {
    mpz_class all;
    for (const Arc& arc : arcs) all += arc.multiplier;
    std::vector<mpz_class> staying(flow.cards, all);
    for (const Arc& arc : arcs) {
      for (const Shift shift : flow.moves[arc.move]) {
        transfers.push_back({shared(arc.multiplier), arc.source, shift});
        staying[shift.to] -= arc.multiplier;
      }
    }
    for (Slot slot = 0; slot < flow.cards; ++slot) {
      if (staying[slot] != 0) transfers.push_back({shared(staying[slot]), arcs[0].source, {slot, slot}});
    }
  }

  const mpz_class* shared(const mpz_class& multiplier) { return &*multipliers_.insert(multiplier).first; }

  std::vector<std::vector<Transfer>> transfers_;
  std::set<mpz_class> multipliers_;
};

PackedRows push(const Flow& flow, const Plan& plan, std::span<const Slot> cards, std::size_t field_limbs) {
  std::vector<PackedRows> tables(flow.stages.size());
  std::vector<PackedRows> spare;  // used again, to save allocating each number afresh
  tables[0].resize(flow.cards);
  for (std::size_t k = 0; k < cards.size(); ++k)
    mpz_setbit(tables[0][cards[k]].get_mpz_t(), k * field_limbs * GMP_LIMB_BITS);

  for (StageId stage = 1; stage < flow.stages.size(); ++stage) {
    poll_deadline();
    if (spare.empty()) spare.emplace_back(flow.cards);
    PackedRows& table = tables[stage] = std::move(spare.back());
    spare.pop_back();
    std::ranges::fill(table, 0);
    for (const Transfer& transfer : plan.of(stage)) {
      mpz_class& row = table[transfer.shift.to];
      const mpz_class& from = tables[transfer.source][transfer.shift.from];
      if (*transfer.multiplier == 1) {
        row += from;
      } else {
        mpz_addmul(row.get_mpz_t(), from.get_mpz_t(), transfer.multiplier->get_mpz_t());
      }
    }
    for (const Arc& arc : flow.stages[stage].arcs) {
      if (flow.stages[arc.source].last_use == stage && !tables[arc.source].empty())
        spare.push_back(std::exchange(tables[arc.source], {}));
    }
  }
  return std::move(tables.back());
}

mpz_class row_additions(const Flow& flow) {
  mpz_class additions;
  for (const Stage& stage : flow.stages) {
    for (std::size_t k = 0; k < stage.arcs.size(); ++k) {
      const Arc& arc = stage.arcs[k];
      const bool new_source = k == 0 || stage.arcs[k - 1].source != arc.source;
      additions += (flow.moves[arc.move].size() + (new_source ? flow.cards : 0)) * mpz_size(arc.multiplier.get_mpz_t());
    }
  }
  return additions;
}

}  // namespace

PositionTable::Extremes PositionTable::extremes() const {
  const auto is_wanted = [&](std::size_t row, std::size_t position) {
    return !needs_whole_deck(space.goal) || space.cards == 1 || cards[row] != position;
  };
  const Cell first{0, is_wanted(0, 0) ? 0U : 1U};
  Extremes found{first, first};
  for (std::size_t row = 0; row < weights.size(); ++row) {
    for (std::size_t position = 0; position < weights[row].size(); ++position) {
      if (!is_wanted(row, position)) continue;
      const mpz_class& weight = weights[row][position];
      if (weight < weights[found.rarest.row][found.rarest.position]) found.rarest = {row, position};
      if (weight > weights[found.likeliest.row][found.likeliest.position]) found.likeliest = {row, position};
    }
  }
  return found;
}

// The wanted places all have one fair chance. If they all get it, nothing is left for a place that is not wanted.
bool PositionTable::is_flat() const {
  const auto is_fair = [&](Cell cell) {
    return chance(cell.row, cell.position) == fair_chance(cell.row, cell.position);
  };
  const Extremes found = extremes();
  return is_fair(found.rarest) && is_fair(found.likeliest);
}

mpq_class PositionTable::fair_chance(std::size_t row, std::size_t position) const {
  return space.fair_chance(cards[row], static_cast<Slot>(position));
}

mpq_class PositionTable::chance(std::size_t row, std::size_t position) const {
  return fraction(weights[row][position], total);
}

PositionTable position_table(const Graph& graph, std::span<const Slot> cards, const Resources& resources) {
  const Flow flow = flow_of(graph, Folding::single_arcs);
  const std::size_t field_limbs = mpz_size(flow.total().get_mpz_t());
  const mpz_class additions = row_additions(flow);
  const mpz_class work = additions * cards.size() * field_limbs;
  if (work > limits::table_work) {
    throw Undecided(fmt::format("the exact table takes {}, and the limit is {}", counted(work, "addition"),
                                readable(mpz_class(limits::table_work))),
                    "try a smaller n");
  }

  // Cards do not affect each other, so they go in groups whose tables stay in the cache.
  constexpr std::size_t cached_limbs = std::size_t{1} << 15;
  constexpr std::size_t worth_threads = 10'000'000;
  const int threads = work < worth_threads ? 1 : resources.threads;
  const std::size_t group =
      std::clamp<std::size_t>(cached_limbs / (field_limbs * flow.cards), 1, (cards.size() + threads) / threads);
  const std::size_t groups = (cards.size() + group - 1) / group;
  const mpz_class card_bytes = mpz_class(flow.cards) * (field_limbs * sizeof(mp_limb_t) + 2 * sizeof(mpz_class));
  const mpz_class tables_alive = flow.peak_of(std::vector<mpz_class>(flow.stages.size(), 1));
  resources.require_memory(additions * sizeof(Transfer) + card_bytes * (cards.size() + tables_alive * group * threads),
                           "the table of positions");

  const Plan plan(flow);
  PositionTable table{flow.total(),
                      std::vector<std::vector<mpz_class>>(cards.size()),
                      OutcomeSpace::of(graph),
                      {cards.begin(), cards.end()}};
  parallel_for(groups, threads, [&](std::size_t index, int thread) {
    if (thread == 0) resources.progress(static_cast<double>(index) / static_cast<double>(groups));
    const std::size_t first = index * group;
    const std::span<const Slot> members = cards.subspan(first, std::min(group, cards.size() - first));
    for (const mpz_class& row : push(flow, plan, members, field_limbs)) {
      std::span<const mp_limb_t> limbs(mpz_limbs_read(row.get_mpz_t()), mpz_size(row.get_mpz_t()));
      for (std::size_t k = 0; k < members.size(); ++k) {
        const std::size_t length = std::min(field_limbs, limbs.size());
        table.weights[first + k].push_back(from_limbs(limbs.first(length)));
        limbs = limbs.subspan(length);
      }
    }
  });
  for (std::vector<mpz_class>& row : table.weights) {
    row.resize(table.space.size);
    if (table.space.goal == Goal::set) row = {std::accumulate(row.begin(), row.end(), mpz_class())};
  }
  return table;
}

PositionTable position_table(const Graph& graph, const Resources& resources) {
  return position_table(graph, first_order(graph.cards), resources);
}

}  // namespace shuffleproof
