#include "languages/c/interpreter/explore/card_origin.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "languages/c/interpreter/call/proposal.hpp"

namespace shuffleproof::c {
namespace {

class OriginFinder {
 public:
  OriginFinder(Unit& unit, const PreparedCall& call)
      : unit_(unit),
        call_(call),
        deck_(call.sequence(call.deck)),
        is_sample_asked_(asks_for_sample(unit.source.options)) {}

  CardOrigin run() && {
    origin_.result_length = call_.cards;
    const bool is_given = call_.source && !call_.region;
    if (is_given) origin_.holder = call_.sequence(call_.source);
    if (is_given && call_.source == call_.deck && (deck_.is_contiguous() || !is_sample_asked_)) return origin_;
    constexpr int runs = 4;
    TrialRuns trials(unit_, call_, runs);
    measure_result(trials);
    if (!is_given && !find_pool(trials)) collect_cards(trials);
    if (origin_.result_length < call_.cards && !is_sample_asked_) refuse_sample(call_.cards, origin_.result_length);
    return std::move(origin_);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause, const std::string& remedy) const {
    throw Undecided({unit_.source.name, {call_.function->line}, cause, remedy});
  }

  [[noreturn]] void refuse_sample(std::size_t cards, std::size_t taken) const {
    refuse(fmt::format("'{}' puts only {} of {} cards in '{}', so it is either a sample or a shuffle that loses cards",
                       call_.function->name, taken, cards, deck_.name),
           "judge it as a sample with --goal set or --goal order, or else check the bounds of its loop");
  }

  // The cards of the result, after a run that is done.
  std::vector<CardValue> result_in(const Row& row) const {
    const std::size_t first = std::min<std::size_t>(deck_.first, row.size());
    const std::size_t end =
        deck_.is_contiguous() ? std::min<std::size_t>(first + origin_.result_length, row.size()) : row.size();
    return {row.values.begin() + first, row.values.begin() + end};
  }

  // A length that differs between runs is no sample's, and so is left to be found as a fault.
  void measure_result(TrialRuns& trials) {
    const std::size_t deck = call_.deck.value_or(0);
    std::set<std::size_t> lengths;
    for (std::size_t run = 0; run < trials.runs.size(); ++run) {
      if (trials.runs[run].ending != Ending::done) continue;
      const Row& row = trials.after(deck, run);
      const std::size_t end =
          deck_.is_contiguous()
              ? std::max(trials.reach(deck), extent_of(row, deck_).end * trials.at_first_draw(deck).has_cards())
              : row.size();
      lengths.insert(end - std::min<std::size_t>(end, deck_.first));
      done_.push_back(run);
    }
    if (lengths.size() == 1 && *lengths.begin() > 0)
      origin_.result_length = std::min<std::size_t>(*lengths.begin(), call_.cards);
  }

  // The call may lay them all out before it draws, in the deck or in a pool from which it deals.
  bool find_pool(TrialRuns& trials) {
    std::vector<std::size_t> candidates{call_.deck.value_or(0)};
    for (std::size_t index = 0; index < call_.variables.sequences.size(); ++index) candidates.push_back(index);
    for (const std::size_t index : candidates) {
      Sequence pool = call_.sequence(index);
      if (!is_like(pool, deck_)) continue;
      const Row& row = trials.at_first_draw(index);
      const bool is_deck = index == call_.deck;
      if (!is_deck) pool.first = row.is_blank(0) && !row.is_blank(call_.cards);
      pool.length = call_.cards;
      const std::size_t end = is_deck && pool.is_contiguous()
                                  ? std::min<std::size_t>(pool.first + pool.length, row.size())
                                  : extent_of(row, pool).end;
      if (end < pool.first + 2 ||
          std::count(row.contents.begin() + pool.first, row.contents.begin() + end, Content::unknown) > 0)
        continue;
      std::vector<CardValue> cards(row.values.begin() + pool.first, row.values.begin() + end);
      std::ranges::sort(cards);
      const auto is_dealt = [&](std::size_t run) {
        std::vector<CardValue> result = result_in(trials.after(call_.deck.value_or(0), run));
        std::ranges::sort(result);
        return std::ranges::includes(cards, result) && count_different(result) > (is_sample_asked_ ? 0 : 1);
      };
      const bool are_different = count_different(cards) == cards.size();
      if (!(is_deck && are_different && cards.size() == call_.cards) && std::ranges::none_of(done_, is_dealt)) continue;
      if (cards.size() > call_.cards && are_different && trials.reach(index) > 0)
        refuse_sample(cards.size(), origin_.result_length);
      if (cards.size() != call_.cards) continue;
      origin_.holder = pool;
      origin_.is_at_first_draw = true;
      return true;
    }
    return false;
  }

  // Or it makes them as it goes. They are then the values that its runs end with, if those are as many as its cards.
  void collect_cards(TrialRuns& trials) {
    if (done_.empty()) return;
    constexpr int most_runs = 400;
    Context context(unit_);
    origin_.made = trials.runs[done_[0]].state;
    Memory memory(context, origin_.made);
    const std::vector<Field> fields = deck_.fields();
    const bool is_plain =
        std::ranges::all_of(fields, [](const Field& field) { return field.type->form < Form::pointer; });
    std::map<CardValue, std::vector<Cell>> seen;
    for (int seed = 1;
         seed <= most_runs && seen.size() < call_.cards && context.steps < most_runs * trial_steps(0) / 10; ++seed) {
      TrialRun run = run_trial(context, call_, trials.start.at_shuffle, seed);
      if (run.ending != Ending::done) continue;
      Memory ended(context, run.state);
      const Row row = row_of(ended, deck_);
      const std::vector<CardValue> result = result_in(row);
      // Cards that point somewhere must all come from one state.
      if (!is_plain) seen.clear();
      for (std::size_t card = 0; card < result.size(); ++card) {
        const Address place = row.places[deck_.first + card];
        if (row.contents[deck_.first + card] == Content::unknown) ended.number(ended.load(place, 1));
        const std::span<const Cell> cells = ended.read(place, deck_.card->size);
        seen.try_emplace(result[card], cells.begin(), cells.end());
        origin_.home = &ended.site_of(place);
      }
      if (!is_plain) origin_.made = run.state;
    }
    if (seen.size() != call_.cards) {
      refuse(fmt::format("'{}' does not fill '{}' with {} different cards, so it was not seen to shuffle",
                         call_.function->name, deck_.name, call_.cards),
             "if it picks a sample, give the number of cards with -n, and --goal set or --goal order");
    }
    for (const auto& [value, cells] : seen) {
      origin_.places.push_back(memory.allocate_named(cells.size(), "a card"));
      memory.store_cells(origin_.places.back(), cells);
    }
  }

  Unit& unit_;
  const PreparedCall& call_;
  const Sequence& deck_;
  bool is_sample_asked_;
  std::vector<std::size_t> done_;  // the runs
  CardOrigin origin_;
};

}  // namespace

CardOrigin origin_of_cards(Unit& unit, const PreparedCall& call) { return OriginFinder(unit, call).run(); }

}  // namespace shuffleproof::c
