#include "enumerate/engines/sweep/layout.hpp"

#include <algorithm>
#include <numeric>

#include "enumerate/engines/orders.hpp"

namespace shuffleproof::sweep {
namespace {

constexpr int paired_cards = 6;
constexpr int most_alike = 7;

Places ascending() {
  Places places{};
  std::iota(places.begin(), places.end(), 0);
  return places;
}

// For each slot, how many of the arcs come after it has first been moved by most arcs of a stage.
std::vector<std::size_t> disturbance(const Flow& flow, int slots) {
  std::vector<std::size_t> scores(slots);
  std::vector<bool> disturbed(slots);
  for (const Stage& stage : flow.stages) {
    std::vector<std::size_t> moved_by(slots);
    for (const Arc& arc : stage.arcs) {
      for (const Shift shift : flow.moves[arc.move]) ++moved_by[shift.from];
    }
    for (int slot = 0; slot < slots; ++slot) {
      if (disturbed[slot]) scores[slot] += stage.arcs.size();
      if (2 * moved_by[slot] > stage.arcs.size()) disturbed[slot] = true;
    }
  }
  return scores;
}

}  // namespace

Layout::Layout(const Flow& flow)
    : cards_(flow.cards),
      padded_(std::max(cards_, paired_cards)),
      alike_(std::min(padded_, most_alike)),
      marked_(padded_ - alike_),
      blocks_(order_count(padded_) / order_count(alike_)),
      cards_by_role_(ascending()),
      gathers_(order_count(alike_)) {
  const std::vector<std::size_t> scores = disturbance(flow, padded_);
  const std::span<std::uint8_t> cards = std::span(cards_by_role_).first(padded_);
  std::ranges::stable_sort(cards, {}, [&](std::uint8_t card) { return scores[card]; });
  std::ranges::sort(cards.subspan(marked_));

  Places order = ascending();
  index_by_rank_.reserve(order_count(alike_));
  do {
    if (!is_in_used_piece(order)) {
      index_by_rank_.push_back(0);
      continue;
    }
    // The first order of a piece has each pair ascending, and is met before the others.
    Places first = order;
    Places place_of{};
    for (int place = 0; place < alike_; ++place) place_of[order[place]] = static_cast<std::uint8_t>(place);
    std::size_t lane = 0;
    for (int card = 0; card < paired_cards; card += 2) {
      if (place_of[card] < place_of[card + 1]) continue;
      std::swap(first[place_of[card]], first[place_of[card + 1]]);
      lane |= 1U << card / 2;
    }
    const std::size_t index =
        lane == 0 ? first_of_piece_.size() * piece_size : index_by_rank_[relative_rank(first)] + lane;
    if (lane == 0) first_of_piece_.push_back(static_cast<std::uint16_t>(relative_orders_.size()));
    index_by_rank_.push_back(static_cast<std::uint16_t>(index));
    indices_.push_back(index_by_rank_.back());
    relative_orders_.push_back(order);
  } while (std::next_permutation(order.begin(), order.begin() + alike_));
}

// No move touches the padding, so a piece stays empty unless one of its orders has the padding in place.
bool Layout::is_in_used_piece(const Places& order) const {
  for (int padding = cards_; padding < padded_; ++padding) {
    if (order[padding] / 2 != padding / 2) return false;
  }
  return true;
}

std::size_t Layout::relative_rank(const Places& order) const {
  return arrangement_rank(std::span(order).first(alike_), alike_);
}

Places Layout::places_of(std::size_t block) const {
  // The block's number is the rank of its first order of places, without the digits of the alike cards.
  const Order order = order_at(block * block_size(), padded_);
  Places places{};
  std::ranges::copy(order, places.begin());
  return places;
}

Places Layout::sources_of(const Move& move) {
  Places sources = ascending();
  for (const Shift shift : move) sources[shift.to] = static_cast<std::uint8_t>(shift.from);
  return sources;
}

std::size_t Layout::block_before(const Places& places, const Places& sources) const {
  Places before{};
  for (int card = 0; card < marked_; ++card) before[card] = sources[places[card]];
  return arrangement_rank(std::span<const std::uint8_t>(before).first(marked_), padded_);
}

std::size_t Layout::first_block() const { return block_before(cards_by_role_, ascending()); }

Gather Layout::gather_before(const Places& places, const Places& sources) const {
  // The alike card that is now k-th from the top was came_from[k]-th before the move.
  Places came_from{};
  for (int k = 0; k < alike_; ++k) {
    const std::uint8_t source = sources[places[marked_ + k]];
    int above = 0;
    for (int other = marked_; other < padded_; ++other) above += sources[places[other]] < source ? 1 : 0;
    came_from[k] = static_cast<std::uint8_t>(above);
  }
  const std::size_t rearrangement = relative_rank(came_from);
  if (rearrangement == 0) return {};
  LazyGather& gather = gathers_[rearrangement];
  std::call_once(gather.built, [&] {
    gather.sources.reserve(first_of_piece_.size());
    for (const std::uint16_t first : first_of_piece_) {
      Places before{};
      for (int k = 0; k < alike_; ++k) before[came_from[k]] = relative_orders_[first][k];
      gather.sources.push_back(index_by_rank_[relative_rank(before)]);
    }
  });
  return gather.sources;
}

std::optional<std::uint64_t> Layout::rank_of(const Places& places, std::size_t relative) const {
  Places order{};
  for (int k = 0; k < marked_; ++k) order[places[k]] = cards_by_role_[k];
  for (int k = 0; k < alike_; ++k) order[places[marked_ + k]] = cards_by_role_[marked_ + relative_orders_[relative][k]];
  for (int padding = cards_; padding < padded_; ++padding) {
    if (order[padding] != padding) return std::nullopt;
  }
  return arrangement_rank(std::span<const std::uint8_t>(order).first(cards_), cards_);
}

}  // namespace shuffleproof::sweep
