#include "enumerate/engines/walk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>

#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::walk {
namespace {

using Deck = std::array<std::uint8_t, 16>;

// Ranks an order with two look-ups. Its key holds each half of the deck as a number in base n, so a move changes the
// key by a sum over just the cards that it moves.
class Ranker {
 public:
  explicit Ranker(int cards) : cards_(cards) {
    top_ = tabulate(0, cards / 2, 32);
    bottom_ = tabulate(cards / 2, cards, 0);
  }

  std::uint64_t place_value(std::size_t position) const { return place_values_[position]; }
  std::uint64_t rank(std::uint64_t key) const { return top_[key >> 32] * bottom_orders_ + bottom_[key & UINT32_MAX]; }

 private:
  // The top half is ranked among all arrangements of its length, and the bottom half by its relative order.
  std::vector<std::uint32_t> tabulate(int first, int end, int key_shift) {
    std::size_t size = 1;
    for (int position = first; position < end; ++position, size *= cards_) place_values_[position] = size << key_shift;
    std::vector<std::uint32_t> ranks(size);
    const bool is_bottom = end == cards_;
    Order deck = first_order(cards_);
    const std::span<Slot> half = std::span(deck).first(end - first);
    do {
      std::size_t index = 0;
      for (std::size_t k = 0; k < half.size(); ++k) index += half[k] * (place_values_[first + k] >> key_shift);
      std::uint64_t rank = is_bottom ? 0 : arrangement_rank<Slot>(half, cards_);
      for (std::size_t k = 0; is_bottom && k < half.size(); ++k) {
        rank = rank * (half.size() - k) +
               std::ranges::count_if(half.subspan(k), [&](Slot later) { return later < half[k]; });
      }
      ranks[index] = static_cast<std::uint32_t>(rank);
      std::reverse(deck.begin() + std::ssize(half), deck.end());
    } while (std::next_permutation(deck.begin(), deck.end()));
    return ranks;
  }

  int cards_;
  std::uint64_t bottom_orders_ = order_count(cards_ - cards_ / 2);
  std::array<std::uint64_t, 16> place_values_{};
  std::vector<std::uint32_t> top_;
  std::vector<std::uint32_t> bottom_;
};

// No weight or count exceeds the flow's total, so a Count that holds the total cannot overflow.
template <class Count>
class Walk {
 public:
  explicit Walk(const Flow& flow) : flow_(flow), ranker_(flow.cards), forks_(flow.stages.size()) {
    for (StageId stage = 0; stage < flow.stages.size(); ++stage) {
      for (const Arc& arc : flow.stages[stage].arcs) {
        Turn turn{.target = stage};
        if constexpr (std::is_integral_v<Count>) {
          turn.multiplier = static_cast<Count>(arc.multiplier.get_ui());
        } else {
          turn.multiplier = arc.multiplier;
        }
        for (const Shift shift : flow.moves[arc.move]) {
          turn.shifts.push_back({shift, ranker_.place_value(shift.to) - ranker_.place_value(shift.from)});
        }
        Fork& fork = forks_[arc.source];
        (stage + 1 == flow.stages.size() ? fork.to_end : fork.onward).push_back(std::move(turn));
      }
    }
  }

  CountTable run(const Resources& resources) const {
    const std::uint64_t orders = order_count(flow_.cards);
    std::vector<std::vector<Count>> tallies(resources.threads);
    tallies[0].resize(orders);

    Point start{.weight = 1};
    for (int card = 0; card < flow_.cards; ++card) {
      start.deck[card] = static_cast<std::uint8_t>(card);
      start.key += card * ranker_.place_value(card);
    }
    constexpr std::size_t enough_tasks = 4096;
    std::deque<Point> tasks{start};
    for (; !tasks.empty() && tasks.size() < enough_tasks; tasks.pop_front())
      step(tasks.front(), tallies[0].data(), tasks);

    parallel_for(tasks.size(), resources.threads, [&](std::size_t task, int thread) {
      if (thread == 0) resources.progress(static_cast<double>(task) / static_cast<double>(tasks.size()));
      tallies[thread].resize(orders);
      std::vector<Point> waiting{tasks[task]};
      for (std::uint16_t steps = 0; !waiting.empty(); ++steps) {
        if (steps == 0) poll_deadline();
        const Point point = std::move(waiting.back());
        waiting.pop_back();
        step(point, tallies[thread].data(), waiting);
      }
    });

    CountTable table(orders, mpz_size(flow_.total().get_mpz_t()));
    std::erase_if(tallies, [](const std::vector<Count>& tally) { return tally.empty(); });
    for (std::uint64_t rank = 0; rank < orders; ++rank) {
      Count count = 0;
      for (const std::vector<Count>& tally : tallies) count += tally[rank];
      if constexpr (std::is_integral_v<Count>) {
        table.limbs_at(rank)[0] = count;
      } else {
        table.set(rank, count);
      }
    }
    return table;
  }

 private:
  struct KeyedShift : Shift {
    std::uint64_t key_change;  // for each unit of the card's number, modulo 2^64
  };
  struct Turn {
    StageId target;
    Count multiplier{};
    std::vector<KeyedShift> shifts;
  };
  struct Fork {
    std::vector<Turn> onward;
    std::vector<Turn> to_end;
  };
  // Part of the way along a path.
  struct Point {
    Deck deck{};
    std::uint64_t key = 0;
    Count weight{};
    StageId stage = 0;
  };

  template <class Points>
  void step(const Point& point, Count* tally, Points& waiting) const {
    const Fork& fork = forks_[point.stage];
    for (const Turn& turn : fork.to_end) {
      std::uint64_t key = point.key;
      for (const KeyedShift& shift : turn.shifts) key += point.deck[shift.from] * shift.key_change;
      tally[ranker_.rank(key)] += point.weight * turn.multiplier;
    }
    for (const Turn& turn : fork.onward) {
      Point& next = waiting.emplace_back(point);
      next.weight *= turn.multiplier;
      next.stage = turn.target;
      for (const KeyedShift& shift : turn.shifts) {
        next.deck[shift.to] = point.deck[shift.from];
        next.key += point.deck[shift.from] * shift.key_change;
      }
    }
  }

  const Flow& flow_;
  Ranker ranker_;
  std::vector<Fork> forks_;
};

}  // namespace

mpz_class estimate_bytes(const Flow& flow, const Resources& resources) {
  std::vector<mpz_class> paths{1};
  for (const Stage& stage : std::span(flow.stages).subspan(1)) {
    mpz_class arriving;
    for (const Arc& arc : stage.arcs) arriving += paths[arc.source];
    paths.push_back(std::move(arriving));
  }
  if (paths.back() > limits::walked_paths) {
    throw Undecided(fmt::format("there are {} to walk, and the limit is {}", counted(paths.back(), "path"),
                                readable(mpz_class(limits::walked_paths))),
                    "use --method sweep, which adds up paths that meet");
  }
  const std::size_t width = mpz_size(flow.total().get_mpz_t()) * sizeof(mp_limb_t);
  const std::size_t tally_width = flow.total().fits_uint_p()    ? 4
                                  : flow.total().fits_ulong_p() ? 8
                                                                : width + 2 * sizeof(mpz_class);
  return mpz_class(order_count(flow.cards)) * (width + tally_width * resources.threads);
}

CountTable run(const Flow& flow, const Resources& resources) {
  if (flow.total().fits_uint_p()) return Walk<std::uint32_t>(flow).run(resources);
  if (flow.total().fits_ulong_p()) return Walk<std::uint64_t>(flow).run(resources);
  return Walk<mpz_class>(flow).run(resources);
}

}  // namespace shuffleproof::walk
