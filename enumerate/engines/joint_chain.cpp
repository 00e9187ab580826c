// A table holds the weights of all states end to end, each in a field that is wide enough for their sum. No weight
// ever leaves its field, so GMP adds a whole stretch of states in one call. Several starts share a table, side by side.
#include "enumerate/engines/joint_chain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "enumerate/engines/orders.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using Table = std::vector<mp_limb_t>;

// Neighbouring slots that a move takes along together, or leaves where they are.
struct Stretch {
  std::size_t from;
  std::size_t to;
  std::size_t length;
};
using Stretches = std::vector<Stretch>;

Stretches stretches_of(const Move& move, std::size_t cards, Followed followed) {
  Stretches stretches;
  std::size_t next = 0;
  for (const Shift shift : move) {
    if (shift.to > next) stretches.push_back({next, next, shift.to - next});
    if (stretches.empty() || stretches.back().from + stretches.back().length != shift.from)
      stretches.push_back({shift.from, shift.to, 0});
    ++stretches.back().length;
    next = shift.to + 1U;
  }
  if (next < cards) stretches.push_back({next, next, cards - next});
  if (followed == Followed::positions) {
    for (Stretch& stretch : stretches) std::swap(stretch.from, stretch.to);
  }
  return stretches;
}

// The arcs from one stage to another.
struct Link {
  StageId from;
  StageId to;
  std::span<const Arc> arcs;
  bool is_last_use = false;  // of `from`

  bool only_copies() const { return arcs.size() == 1 && arcs[0].move == Graph::unmoved && arcs[0].multiplier == 1; }
};

std::vector<Link> links_of(const Flow& flow, Followed followed) {
  std::vector<Link> links;
  for (StageId stage = 1; stage < flow.stages.size(); ++stage) {
    for (std::span<const Arc> rest = flow.stages[stage].arcs; !rest.empty();
         rest = rest.subspan(links.back().arcs.size())) {
      links.push_back(
          {rest[0].source, stage, {rest.begin(), std::ranges::upper_bound(rest, rest[0].source, {}, &Arc::source)}});
    }
  }
  if (followed == Followed::positions) {
    std::ranges::reverse(links);
    for (Link& link : links) std::swap(link.from, link.to);
  }
  std::vector<bool> is_used_later(flow.stages.size());
  for (auto link = links.rbegin(); link != links.rend(); ++link) {
    link->is_last_use = !is_used_later[link->from];
    is_used_later[link->from] = true;
  }
  return links;
}

// Fields grow as the weights do, but a long one by more than a limb at a time.
std::size_t field_for(const mpz_class& sum) {
  const std::size_t limbs = std::max<std::size_t>(1, mpz_size(sum.get_mpz_t()));
  const std::size_t step = std::max<std::size_t>(1, std::bit_floor(limbs) / 4);
  return (limbs + step - 1) / step * step;
}

class Chain {
 public:
  Chain(const Flow& flow, Followed followed, std::size_t count)
      : flow_(flow), cards_(flow.cards), count_(count), links_(links_of(flow, followed)) {
    for (const Move& move : flow.moves) moves_.push_back(stretches_of(move, cards_, followed));
  }

  // How many whole tables are added, in all.
  mpz_class table_additions() const {
    mpz_class rows;
    for (const Link& link : links_) {
      if (std::ranges::any_of(link.arcs, [&](const Arc& arc) { return moves_few(arc); })) rows += cards_;
      for (const Arc& arc : link.arcs)
        rows += std::min(rows_to_correct(arc), cards_) * mpz_size(arc.multiplier.get_mpz_t());
    }
    return rows / cards_ + 1;
  }

  // `weight` is the most that one start has. Its fields and those of the result are as wide as field_for says.
  Table run(Table start, const mpz_class& weight, int threads, const std::function<void(double)>& progress) const {
    std::vector<mpz_class> sums(flow_.stages.size());
    sums[links_.front().from] = weight;
    std::size_t field = field_for(weight);
    const std::size_t fields = start.size() / field;
    const std::size_t last_field = field_for(weight * flow_.total());
    std::vector<Table> tables(flow_.stages.size());
    std::vector<Table> spare;
    tables[links_.front().from] = std::move(start);
    for (const Link& link : links_) {
      poll_deadline();
      progress(static_cast<double>(&link - links_.data()) / static_cast<double>(links_.size()));
      for (const Arc& arc : link.arcs) sums[link.to] += sums[link.from] * arc.multiplier;
      if (const std::size_t needed = field_for(sums[link.to]); needed > field) {
        for (Table& table : tables) widen(table, field, needed);
        field = needed;
      }
      Table& to = tables[link.to];
      if (link.is_last_use && to.empty() && link.only_copies()) {
        to = std::exchange(tables[link.from], {});
        continue;
      }
      if (to.empty() && !spare.empty()) {
        to = std::move(spare.back());
        spare.pop_back();
        to.clear();
      }
      to.reserve(fields * last_field);  // so that widening needs no fresh pages
      to.resize(fields * field);
      follow(link, {to.data(), tables[link.from].data(), to.size()}, threads);
      if (link.is_last_use) spare.push_back(std::exchange(tables[link.from], {}));
    }
    return std::move(tables[links_.back().to]);
  }

 private:
  static void widen(Table& table, std::size_t field, std::size_t wider) {
    if (table.empty()) return;
    const std::size_t fields = table.size() / field;
    table.resize(fields * wider);
    for (std::size_t index = fields; index-- > 0;) {
      mp_limb_t* const to = table.data() + index * wider;
      std::memmove(to, table.data() + index * field, field * sizeof(mp_limb_t));
      std::fill(to + field, to + wider, 0);
    }
  }

  // The parts of two tables that hold the states with the same first digits.
  struct Block {
    mp_limb_t* to;
    const mp_limb_t* from;
    std::size_t size;

    Block part(std::size_t unit, std::size_t to_digit, std::size_t from_digit, std::size_t length = 1) const {
      return {to + to_digit * unit, from + from_digit * unit, length * unit};
    }
    void add(const mpz_class& multiplier) const {
      if (multiplier != 1) return apply(mpn_addmul_1, multiplier);
      mpn_add_n(to, to, from, static_cast<mp_size_t>(size));
    }
    void subtract(const mpz_class& multiplier) const {
      if (multiplier != 1) return apply(mpn_submul_1, multiplier);
      mpn_sub_n(to, to, from, static_cast<mp_size_t>(size));
    }
    void apply(decltype(&mpn_addmul_1) operation, const mpz_class& multiplier) const {
      for (std::size_t k = 0; k < mpz_size(multiplier.get_mpz_t()); ++k) {
        operation(to + k, from, static_cast<mp_size_t>(size - k),
                  mpz_getlimbn(multiplier.get_mpz_t(), static_cast<mp_size_t>(k)));
      }
    }
  };

  std::size_t rows_to_correct(const Arc& arc) const { return 2 * count_ * flow_.moves[arc.move].size(); }
  bool moves_few(const Arc& arc) const { return rows_to_correct(arc) < cards_; }

  // The arcs that move few cards are first added as if they moved none, all at once, and then corrected.
  void follow(const Link& link, const Block& whole, int threads) const {
    mpz_class unmoved;
    for (const Arc& arc : link.arcs) {
      if (moves_few(arc)) unmoved += arc.multiplier;
    }
    if (unmoved != 0) whole.add(unmoved);
    for (const Arc& arc : link.arcs) {
      if (!moves_few(arc) && count_ > 1 && threads > 1) {
        add_moved_in_parallel(arc, whole, threads);
      } else if (!moves_few(arc)) {
        add_moved(arc, whole, count_);
      } else if (arc.move != Graph::unmoved) {
        correct(arc, whole, count_);
      }
    }
  }

  void add_moved_in_parallel(const Arc& arc, const Block& whole, int threads) const {
    parallel_for(threads, threads, [&](std::size_t share, int /*thread*/) {
      for (const Stretch& stretch : moves_[arc.move]) {
        const std::size_t first = stretch.length * share / threads;
        const std::size_t length = stretch.length * (share + 1) / threads - first;
        add_stretch(arc, {stretch.from + first, stretch.to + first, length}, whole, count_);
      }
    });
  }

  void add_moved(const Arc& arc, const Block& block, std::size_t digits) const {
    for (const Stretch& stretch : moves_[arc.move]) add_stretch(arc, stretch, block, digits);
  }

  void add_stretch(const Arc& arc, const Stretch& stretch, const Block& block, std::size_t digits) const {
    const std::size_t unit = block.size / cards_;
    if (digits == 1) return block.part(unit, stretch.to, stretch.from, stretch.length).add(arc.multiplier);
    for (std::size_t k = 0; k < stretch.length; ++k)
      add_moved(arc, block.part(unit, stretch.to + k, stretch.from + k), digits - 1);
  }

  // Each weight is taken from where it was before it is added where it goes, so no field overflows or goes below 0.
  void correct(const Arc& arc, const Block& block, std::size_t digits) const {
    const std::size_t unit = block.size / cards_;
    for (const Stretch& stretch : moves_[arc.move]) {
      if (stretch.from != stretch.to) {
        block.part(unit, stretch.from, stretch.from, stretch.length).subtract(arc.multiplier);
        add_stretch(arc, stretch, block, digits);
      } else if (digits > 1) {
        for (std::size_t k = stretch.from; k < stretch.from + stretch.length; ++k)
          correct(arc, block.part(unit, k, k), digits - 1);
      }
    }
  }

  const Flow& flow_;
  std::size_t cards_;
  std::size_t count_;
  std::vector<Link> links_;
  std::vector<Stretches> moves_;
};

}  // namespace

std::size_t chain_states(int cards, std::size_t followed) {
  std::size_t states = 1;
  for (std::size_t k = 0; k < followed; ++k) {
    if (states > limits::joint_states / cards) return SIZE_MAX;
    states *= cards;
  }
  return states;
}

void run_joint_chain(const Flow& flow, Followed followed, std::size_t count, std::span<const ChainStart> starts,
                     const Resources& resources,
                     const std::function<void(std::size_t, std::size_t, const mpz_class&)>& arrive) {
  mpz_class heaviest;
  for (const ChainStart& start : starts) {
    mpz_class total;
    for (const WeightedState& each : start) total += each.weight;
    heaviest = std::max(heaviest, total);
  }
  const std::size_t field = field_for(heaviest * flow.total());
  const Chain chain(flow, followed, count);
  const std::size_t states = chain_states(flow.cards, count);
  if (const mpz_class work = chain.table_additions() * states * field * starts.size(); work > limits::table_work) {
    throw Undecided(fmt::format("the exact chances take {}, and the limit is {}", counted(work, "addition"),
                                readable(mpz_class(limits::table_work))),
                    "try a smaller n");
  }
  constexpr std::size_t cached_limbs = std::size_t{1} << 16;
  const std::size_t group = std::clamp<std::size_t>(cached_limbs / (states * field), 1, starts.size());
  const std::size_t groups = (starts.size() + group - 1) / group;
  const int threads = static_cast<int>(std::min<std::size_t>(resources.threads, groups));
  resources.require_memory(
      flow.peak_of(std::vector<mpz_class>(flow.stages.size(), states * field * group * sizeof(mp_limb_t))) * threads,
      "following these cards");

  parallel_for(groups, threads, [&](std::size_t index, int thread) {
    const std::size_t first = index * group;
    const std::size_t lanes = std::min(group, starts.size() - first);
    Table table(states * lanes * field_for(heaviest));
    const auto field_of = [&](std::size_t state, std::size_t lane) {
      const std::size_t width = table.size() / (states * lanes);
      return std::span(table).subspan((state * lanes + lane) * width, width);
    };
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (const auto& [state, weight] : starts[first + lane]) {
        std::copy_n(mpz_limbs_read(weight.get_mpz_t()), mpz_size(weight.get_mpz_t()), field_of(state, lane).begin());
      }
    }
    // One large table is shared out among the threads, and several go to a thread each.
    const int sharers = groups == 1 && states * field > cached_limbs ? resources.threads : 1;
    table = chain.run(std::move(table), heaviest, sharers, [&](double share) {
      if (thread == 0) resources.progress((static_cast<double>(index) + share) / static_cast<double>(groups));
    });
    for (std::size_t state = 0; state < states; ++state) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (const mpz_class weight = from_limbs(field_of(state, lane)); weight != 0)
          arrive(first + lane, state, weight);
      }
    }
  });
}

}  // namespace shuffleproof
