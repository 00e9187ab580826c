#include "languages/c/interpreter/call/deck_choice.hpp"

#include <algorithm>
#include <set>

#include "languages/c/interpreter/call/proposal.hpp"

namespace shuffleproof::c {
namespace {

// How much a sequence looks like the deck, with the weightiest sign first.
struct Likeness {
  bool is_mostly_different = false;
  bool is_result = false;
  bool receives_cards = false;  // from another sequence
  bool is_shuffled = false;
  bool is_not_global = false;
  auto operator<=>(const Likeness&) const = default;
};

class DeckChooser {
 public:
  DeckChooser(const CallBuilder& builder, TrialRuns& trials) : builder_(builder), trials_(trials) {}

  std::optional<DeckChoice> run() && {
    const bool has_moved = choose_moved_deck();
    if (!has_moved && !choose_unmoved_deck()) return std::nullopt;
    return DeckChoice{deck_, has_moved, std::move(rivals_)};
  }

 private:
  const Sequence& deck() const { return all_[deck_]; }

  bool receives_cards(std::size_t index) {
    std::vector<CardValue> cards = trials_.fullest(index).cards();
    for (std::size_t other = 0; other < all_.size(); ++other) {
      if (all_[other].is_flattened && trials_.is_shuffled(other - 1)) continue;  // it holds a row during a swap
      const Row& given = trials_.before(other);
      if (is_like(all_[other], all_[index]) && given.has_cards() && !trials_.before(index).has_cards() &&
          std::ranges::includes(given.cards(), cards))
        return true;
    }
    return false;
  }

  // A function that returns the pointer that it was given has shuffled in place.
  bool is_given_back(std::size_t index) {
    if (all_[index].path.root != Path::Root::result || all_[index].holder != Holder::pointer) return false;
    for (std::size_t given = 0; given < all_.size(); ++given) {
      if (is_wanted(builder_, trials_.call, all_[given]) && is_like(all_[given], all_[index]) &&
          trials_.before(given).has_cards() && trials_.before(given).places == trials_.fullest(index).places)
        return true;
    }
    return false;
  }

  // A local pointer that ends at another place of a text in each run, as the spare one of a swap does.
  bool is_cursor(std::size_t index) {
    std::set<std::int32_t> offsets;
    for (std::size_t run = 0; run < trials_.runs.size(); ++run) {
      if (const Row& row = trials_.after(index, run); !row.places.empty()) offsets.insert(row.places[0].offset);
    }
    return all_[index].holder == Holder::pointer && !all_[index].outlives_call && offsets.size() > 1;
  }

  // Pointers may lead to piles that have nothing to do with each other, or to rows with room to spare.
  bool is_one_table(std::size_t index) {
    const Row& given = trials_.before(index);
    const Row& last = trials_.fullest(index);
    bool has_left_its_row = false;
    for (std::size_t place = 0; place < std::min(given.size(), last.size()); ++place) {
      const auto from = std::ranges::find(given.values, last.values[place]) - given.values.begin();
      has_left_its_row |= from < std::ssize(given.values) && !given.places[from].in_object_of(given.places[place]);
    }
    return has_left_its_row && std::ranges::count(given.contents, Content::blank) == 0;
  }

  std::optional<Likeness> likeness_of(std::size_t index) {
    const Sequence& sequence = all_[index];
    if (!is_wanted(builder_, trials_.call, sequence) || trials_.reach(index) == 0) return std::nullopt;
    for (std::size_t outer = 0; outer < index; ++outer) {
      if (all_[outer].holder != Holder::row_pointers && sequence.path.goes_through(all_[outer].path) &&
          trials_.reach(outer) > 1)
        return std::nullopt;  // in a card
    }
    if (is_given_back(index) || is_cursor(index) || (sequence.holder == Holder::row_pointers && !is_one_table(index)))
      return std::nullopt;
    const auto is_mostly_different = [&](const Row& row) {
      const std::size_t different = count_different(row.cards());
      return different > 1 && 2 * different > std::min<std::size_t>(trials_.reach(index), row.cards().size());
    };
    if (trials_.fullest(index).cards().size() < 2 && !trials_.before(index).has_cards() &&
        !asks_for_sample(builder_.unit.source.options))
      return std::nullopt;
    const bool is_shuffled = trials_.is_shuffled(index);
    return Likeness{is_mostly_different(trials_.before(index)) || is_mostly_different(trials_.fullest(index)) ||
                        (is_shuffled && trials_.before(index).has_cards()),
                    sequence.path.root == Path::Root::result, receives_cards(index), is_shuffled,
                    sequence.path.root != Path::Root::global};
  }

  bool choose_moved_deck() {
    std::optional<Likeness> best;
    for (std::size_t index = 0; index < all_.size(); ++index) {
      const std::optional<Likeness> likeness = likeness_of(index);
      if (!likeness || likeness < best) continue;
      const auto start_of = [&](std::size_t each) {
        return trials_.fullest(each).places.empty() ? Address{} : trials_.fullest(each).places[0];
      };
      const bool is_other_reading =
          best && (all_[index].path == deck().path || start_of(index).in_object_of(start_of(deck_)));
      const bool is_beside = best && all_[index].holder == Holder::array && start_of(index) != start_of(deck_);
      if (likeness > best ||
          (all_[index].is_flattened && is_other_reading && !best->is_shuffled && may_be_row(*deck().card)) ||
          (is_other_reading && trials_.call.source == index)) {
        best = likeness;
        deck_ = index;
        rivals_.clear();
      } else if ((!is_other_reading || is_beside) && all_[index].holder != Holder::chain && best->is_mostly_different) {
        rivals_.push_back(all_[index].name);
      }
    }
    return best.has_value();
  }

  // A call that fails at once, or swaps only copies, is still about the one deck that it is given.
  bool choose_unmoved_deck() {
    std::vector<std::size_t> given;
    for (std::size_t index = 0; index < all_.size(); ++index) {
      const bool is_new = given.empty() || (all_[given.back()].path != all_[index].path &&
                                            !all_[index].path.goes_through(all_[given.back()].path));
      if (is_wanted(builder_, trials_.call, all_[index]) && is_new && trials_.before(index).has_cards())
        given.push_back(index);
    }
    const bool only_draws =
        trials_.printed() == Printed::nothing && !trials_.call.region && trials_.call.body().result_type->size == 0;
    if (given.size() != 1 || (trials_.count_of(Ending::done) > 0 && !only_draws)) return false;
    deck_ = given[0];
    return true;
  }

  const CallBuilder& builder_;
  TrialRuns& trials_;
  const std::vector<Sequence>& all_ = trials_.call.variables.sequences;
  std::size_t deck_ = 0;
  std::vector<std::string> rivals_;
};

}  // namespace

std::optional<DeckChoice> choose_deck(const CallBuilder& builder, TrialRuns& trials) {
  return DeckChooser(builder, trials).run();
}

bool is_wanted(const CallBuilder& builder, const PreparedCall& call, const Sequence& sequence) {
  // A container that is passed by value counts only if the call has no other way to give an order back.
  const bool is_lone_copy = sequence.path.is_parameter() && call.record.makes_up_cards &&
                            std::ranges::none_of(call.variables.sequences, &Sequence::outlives_call);
  return may_be_deck(sequence, builder.wanted_deck) && (sequence.outlives_call || call.region || is_lone_copy);
}

}  // namespace shuffleproof::c
