#include "enumerate/reductions/run_reader.hpp"

#include <algorithm>
#include <utility>

namespace shuffleproof::redraws {
namespace {

using Kind = Fact::Kind;

template <class Value>
void require_always(std::optional<Value>& known, Value value) {
  require(!known || *known == value);
  known = std::move(value);
}

}  // namespace

class RunReader::Reading {
 public:
  Reading(RunReader& reader, const Pattern& pattern, const WatchedState& before, const History& history,
          const WatchedRun& run)
      : reader_(reader),
        are_cards_(reader.items_.are_cards),
        facts_(pattern.facts),
        before_(before),
        history_(history),
        run_(run),
        turn_(history.turns()),
        is_written_(reader.is_written_),
        seen_(reader.seen_),
        changed_(reader.changed_) {
    is_written_.assign(facts_.size(), 0);
    seen_.assign(reader.cards_, Seen::not_at_all);
    changed_.clear();
  }

  Effect effect() && {
    for (const Access& access : run_.accesses) follow(access);
    if (run_.next) {
      note_changes(*run_.next);
    } else {
      check_result();
    }
    // A comparison can tell which of the other cards is the item's own.
    effect_.depends_on_turn = effect_.item && !effect_.is_free && knows_own_card_ && reads_other_card_;
    return std::move(effect_);
  }

 private:
  static int index_in(const auto& list, int value) {
    return static_cast<int>(std::ranges::find(list, value) - list.begin());
  }

  void touch(int item) {
    require(effect_.item.value_or(item) == item);
    if (!effect_.item) effect_.is_free = history_.is_free(item);
    effect_.item = item;
  }

  void follow(const Access& access) {
    if (access.kind == Access::Kind::names_card) {
      require(are_cards_);
      knows_own_card_ = true;
      return touch(static_cast<int>(access.first));
    }
    const bool reads = access.kind == Access::Kind::read;
    auto fact = std::ranges::lower_bound(facts_, access.first, {}, &Fact::name);
    for (; fact != facts_.end() && fact->name - access.first < access.count; ++fact) {
      const std::size_t index = fact - facts_.begin();
      if (is_written_[index] != 0) continue;
      // An ending run may write where it likes. In the last turn every other item is taken, so it may read them too.
      const bool is_harmless = !run_.next && effect_.item && (!reads || turn_ + 1 == reader_.cards_);
      if (fact->kind == Kind::of_item && !is_harmless) touch(fact->index);
      if (reads) {
        note_read(*fact);
      } else {
        is_written_[index] = 1;
        changed_.push_back(fact->name);
      }
    }
  }

  void note_read(const Fact& fact) {
    require(fact.kind != Kind::unknown);
    const NamedCell* cell = fact.kind == Kind::plain ? nullptr : find(before_.cells, fact.name);
    if (cell == nullptr || !cell->card) return;
    const bool in_item = fact.kind == Kind::of_item;
    // Another item's own card is a fixed card, which only happens to be the choice of some turn.
    require(!in_item || !are_cards_ || fact.index == effect_.item);
    (in_item ? knows_own_card_ : reads_other_card_) = true;
    const Seen here = in_item ? Seen::in_item : Seen::elsewhere;
    Seen& seen = seen_[*cell->card];
    seen = seen == Seen::not_at_all || seen == here ? here : Seen::in_both;
  }

  // The turn in which this card was chosen, if the run would have that turn's choice from any state.
  std::optional<int> turn_of(Slot card) const {
    if (effect_.is_free && card == effect_.item) return turn_;
    if (seen_[card] != Seen::elsewhere) return std::nullopt;
    return history_.is_free(card) ? turn_ : history_.turn_of[card];
  }

  Fact fact_of(CellName name, const NamedCell* cell) const {
    if (cell == nullptr) return {name, Kind::absent};
    if (!cell->card) return {name, Kind::plain, 0, cell->bits};
    const Seen seen = seen_[*cell->card];
    if (!are_cards_) {
      const bool varies = seen == Seen::in_item || seen == Seen::in_both;
      return varies ? Fact{name, Kind::unknown} : Fact{name, Kind::fixed_card, *cell->card, cell->bits};
    }
    const std::optional<int> turn = turn_of(*cell->card);
    return turn ? Fact{name, Kind::chosen_card, *turn, cell->bits} : Fact{name, Kind::unknown};
  }

  void note_changes(const WatchedState& after) {
    const auto note_difference = [&](const NamedCell* old, const NamedCell* now) {
      changed_.push_back((now != nullptr ? now : old)->name);
      const Fact* fact = find(facts_, changed_.back());
      require(fact == nullptr || fact->kind != Kind::of_item || fact->index == effect_.item);
      // In the first turn every card is free, so the program need not ask.
      if (turn_ == 0 && are_cards_ && now != nullptr && now->card) touch(*now->card);
    };
    if (run_.lists_only_changes) {
      for (const NamedCell& now : after.cells) {
        if (const NamedCell* old = find(before_.cells, now.name); old == nullptr || *old != now)
          note_difference(old, &now);
      }
    } else {
      for_each_difference(before_.cells, after.cells, note_difference);
    }
    std::ranges::sort(changed_);
    changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());

    effect_.changes.control = after.control;
    std::vector<Fact> taking;
    for (const CellName name : changed_) {
      const Fact* old = find(facts_, name);
      const NamedCell* now = find(after.cells, name);
      if (now == nullptr && run_.lists_only_changes) now = find(before_.cells, name);
      if (old != nullptr && old->kind == Kind::of_item) {
        const NamedCell* was = find(before_.cells, name);
        if (was == nullptr ? now != nullptr : now == nullptr || *was != *now) taking.push_back(own_fact(name, now));
      } else if (old == nullptr || old->kind != Kind::unknown || is_written_[old - facts_.data()] != 0) {
        const Fact fact = fact_of(name, now);
        if (old == nullptr || fact != *old) effect_.changes.facts.push_back(fact);
      }
    }
    if (effect_.is_free) {
      require(turn_ + 1 < reader_.cards_ && (are_cards_ || deals_));
      require_always(reader_.taking_[*effect_.item], std::move(taking));
    } else {
      require(taking.empty());
    }
  }

  // The only card in an item's cells is the one that was dealt when it was taken.
  Fact own_fact(CellName name, const NamedCell* cell) {
    if (cell == nullptr || !cell->card) return fact_of(name, cell);
    require(effect_.is_free);
    std::vector<Slot>& dealt = reader_.dealt_;
    if (!are_cards_ && std::ssize(dealt) == turn_) {
      require(index_in(dealt, *cell->card) == turn_);
      dealt.push_back(*cell->card);
    }
    require(are_cards_ ? *cell->card == effect_.item : turn_ < std::ssize(dealt) && dealt[turn_] == *cell->card);
    deals_ = true;
    return {name, Kind::chosen_card, 0, cell->bits};
  }

  void check_result() {
    require(effect_.is_free && (are_cards_ || turn_ + 1 == reader_.cards_));
    std::vector<int> result;
    for (const Slot card : run_.result) {
      if (are_cards_) {
        const std::optional<int> turn = turn_of(card);
        require(turn.has_value());
        result.push_back(*turn);
      } else {
        const int turn = index_in(reader_.dealt_, card);
        require(turn == turn_ || seen_[card] == Seen::in_item);
        result.push_back(turn == turn_ ? *effect_.item : history_.in_order[turn]);
      }
    }
    // A dealt card from outside the places could be compared with those in them.
    for (const Slot card : reader_.dealt_) require(seen_[card] <= Seen::in_item);
    require_always(reader_.result_, std::move(result));
  }

  RunReader& reader_;
  bool are_cards_;
  const std::vector<Fact>& facts_;
  const WatchedState& before_;
  const History& history_;
  const WatchedRun& run_;
  int turn_;

  std::vector<std::uint8_t>& is_written_;
  std::vector<Seen>& seen_;
  std::vector<CellName>& changed_;
  bool knows_own_card_ = false;
  bool reads_other_card_ = false;
  bool deals_ = false;
  Effect effect_;
};

RunReader::RunReader(Items items, int cards) : items_(std::move(items)), cards_(cards), taking_(cards) {}

Pattern RunReader::first_pattern(const WatchedState& first) const {
  Pattern pattern;
  for (const NamedCell& cell : first.cells) {
    if (const auto owner = items_.owner_of.find(cell.name); owner != items_.owner_of.end()) {
      require(!cell.card || (items_.are_cards && *cell.card == owner->second));
    } else if (!cell.card) {
      pattern.facts.push_back({cell.name, Kind::plain, 0, cell.bits});
    } else {
      pattern.facts.push_back(items_.are_cards ? Fact{cell.name, Kind::unknown}
                                               : Fact{cell.name, Kind::fixed_card, *cell.card, cell.bits});
    }
  }
  Pattern owned{first.control};
  for (const auto& [name, item] : items_.owner_of) owned.facts.push_back({name, Kind::of_item, item});
  return pattern.with(owned);
}

Effect RunReader::read(const Pattern& pattern, const WatchedState& before, const History& history,
                       const WatchedRun& run) {
  return Reading(*this, pattern, before, history, run).effect();
}

WatchedState state_after(const WatchedState& before, const WatchedRun& run) {
  const WatchedState& next = run.next.value();
  if (!run.lists_only_changes) return next;
  WatchedState whole{next.control, {}, next.own};
  whole.cells.reserve(before.cells.size());
  for_each_name(before.cells, next.cells, [&](const NamedCell* old, const NamedCell* now) {
    whole.cells.push_back(now != nullptr ? *now : *old);
  });
  return whole;
}

}  // namespace shuffleproof::redraws
