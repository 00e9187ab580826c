#include "enumerate/reductions/items.hpp"

#include <algorithm>
#include <queue>
#include <set>
#include <utility>

#include "enumerate/reductions/pattern.hpp"

namespace shuffleproof::redraws {
namespace {

// One way in which the first try can deal a card.
struct Deal {
  WatchedState after;
  Slot card = 0;
  std::set<CellName> touched;
};

bool are_alike(const WatchedState& left, const WatchedState& right) {
  return left.control == right.control && left.cells == right.cells;
}

// None unless the run puts a card into a cell.
std::optional<Deal> deal_of(const WatchedRun& run) {
  require(run.next.has_value());
  std::optional<Slot> card;
  std::set<CellName> touched;
  for (const Access& access : run.accesses) {
    for (std::uint32_t offset = 0; access.kind != Access::Kind::names_card && offset < access.count; ++offset) {
      touched.insert(access.first + offset);
      const NamedCell* cell = find(run.next->cells, access.first + offset);
      if (access.kind == Access::Kind::write && cell != nullptr && cell->card) card = cell->card;
    }
  }
  return card ? std::optional(Deal{*run.next, *card, std::move(touched)}) : std::nullopt;
}

}  // namespace

Items guess_items(const WatchedState& first, int cards, const std::function<WatchedDraw(const WatchedState&)>& resume) {
  std::vector<Deal> deals;
  std::vector<WatchedState> states{first};
  for (std::size_t next = 0; next < states.size(); ++next) {
    for (const WatchedRun& run : resume(states[next]).runs) {
      const auto is_known = [&](const WatchedState& known) { return are_alike(known, *run.next); };
      if (std::optional<Deal> deal = deal_of(run)) {
        if (std::ranges::none_of(deals, is_known, &Deal::after)) deals.push_back(std::move(*deal));
      } else if (std::ranges::none_of(states, is_known)) {
        states.push_back(*run.next);
      }
      require(std::ssize(deals) <= cards && std::ssize(states) <= 4 * cards);
    }
  }
  require(std::ssize(deals) == cards && cards > 2);

  Items items{.are_cards = deals[0].card != deals[1].card};
  std::set<CellName> shared;
  for (int index = 0; index < cards; ++index) {
    for (const CellName name : deals[index].touched) {
      if (!items.owner_of.try_emplace(name, items.are_cards ? deals[index].card : index).second) shared.insert(name);
    }
  }
  for (const CellName name : shared) items.owner_of.erase(name);
  return items;
}

std::vector<Extension> extend_to_cover(const std::vector<History>& paths, int items) {
  // Each entry is 1 while no extension has the item so.
  std::vector<int> lacks_free(items, 1);
  std::vector<int> lacks_taken(items, 1);
  struct Offer {
    int gain = 0;
    Extension extension;
    bool operator<(const Offer& other) const {
      return gain != other.gain ? gain < other.gain : extension.path > other.extension.path;
    }
  };
  const auto offer_of = [&](std::size_t path) {
    const auto worth = [&](int item) { return lacks_taken[item] - lacks_free[item]; };
    int gain = 0;
    int choice = -1;
    for (int item = 0; item < items; ++item) {
      const bool is_free = paths[path].is_free(item);
      gain += is_free ? lacks_free[item] : lacks_taken[item];
      if (is_free && (choice < 0 || worth(item) > worth(choice))) choice = item;
    }
    return Offer{gain + worth(choice), {path, choice}};
  };

  // A greedy set cover. Gains only fall, so just the best offer needs to be brought up to date.
  std::priority_queue<Offer> offers;
  for (std::size_t path = 0; path < paths.size(); ++path) offers.push(offer_of(path));
  std::vector<Extension> extensions;
  while (offers.top().gain > 0) {
    const Offer best = offer_of(offers.top().extension.path);
    const bool still_holds = best.gain == offers.top().gain;
    offers.pop();
    offers.push(best);
    if (!still_holds) continue;
    const auto [path, taken] = extensions.emplace_back(best.extension);
    for (int item = 0; item < items; ++item)
      (paths[path].is_free(item) && item != taken ? lacks_free : lacks_taken)[item] = 0;
  }
  return extensions;
}

std::vector<Extension> extend_in_rotation(const std::vector<History>& paths, int items) {
  const auto turn = paths[0].turns();
  std::vector<Extension> extensions;
  extensions.reserve(items);
  for (int path = 0; path < items; ++path) extensions.push_back({path % paths.size(), (path + turn) % items});
  return extensions;
}

}  // namespace shuffleproof::redraws
