#include "languages/c/interpreter/call/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "languages/c/interpreter/call/likely_values.hpp"
#include "languages/c/interpreter/call/region_search.hpp"

namespace shuffleproof::c {
namespace {

class Search {
 public:
  explicit Search(CallBuilder& builder) : builder_(builder) {}

  SearchResult run() && try {
    CallRecord record{builder_.function.name, builder_.function.line, Entry::program};
    const Attempt from_entry = [&](const CallRecord& entered) {
      builder_.prepare(entered, trial_size(entered));
      search_from(entered);
    };
    if (builder_.graph.is_called_by_program(builder_.function)) attempts_.with_values(record, from_entry);
    if (result_.best) enlarge_by_input();
    record.entry = Entry::made_up;
    const bool is_program_asked_about = builder_.unit.source.options.function.empty();
    if (!result_.best && !is_main()) {
      // A made-up call would hide a fault on the way, so it can then show only that the draws repeat.
      const std::optional<Problem> doubt =
          attempts_.fails_on_input && is_program_asked_about ? result_.obstacle : std::nullopt;
      result_.obstacle.reset();
      attempts_.is_obstacle_final = false;
      attempts_.count = 0;
      attempts_.with_values(record, from_entry);
      if (doubt) (result_.best ? result_.best->doubt : result_.obstacle) = doubt;
    }
    if (result_.best && !is_program_asked_about) leave_seeds_to_caller(result_.best->record);
    return std::move(result_);
  } catch (const TrialsExhausted&) {
    // With no more steps to be had, a sound call is better than none.
    if (!builder_.unit.is_patient || !result_.best || !result_.best->shuffles() || result_.best->doubt) throw;
    return std::move(result_);
  }

 private:
  // The first answer that leads to the call may ask for two cards, which the naive swap shuffles fairly. So other
  // answers are tried, and the largest deck up to a pack is kept.
  void enlarge_by_input() {
    Proposal kept = result_.best.value();
    std::vector<GivenValue> inputs = kept.record.values;
    std::erase_if(inputs, [](const GivenValue& value) { return !is_input(value.name); });
    for (GivenValue& input : inputs) {
      if (input.role != Role::number || is_draw(input.name)) continue;
      std::set<std::int64_t, std::greater<>> answers{pack, pack / 2, 10, 6, 4};
      std::ranges::copy(likely_answers(builder_), std::inserter(answers, answers.end()));
      for (const std::int64_t answer : answers) {
        if (kept.record.cards == 0 || kept.record.cards >= pack) break;
        const std::int64_t earlier = std::exchange(input.number, answer);
        const std::optional<Proposal> other = with_inputs(kept.record, inputs);
        if (other && !other->doubt && other->merit >= kept.merit && other->record.deck == kept.record.deck &&
            other->record.cards > kept.record.cards && other->record.cards <= pack) {
          kept = *other;
        } else {
          input.number = earlier;
        }
      }
    }
    result_.best = std::move(kept);
  }

  std::optional<Proposal> with_inputs(const CallRecord& found, const std::vector<GivenValue>& inputs) const {
    Attempts search(builder_);
    search.with_values({.function = found.function,
                        .line = found.line,
                        .entry = Entry::program,
                        .from = found.from,
                        .until = found.until,
                        .values = inputs},
                       [&](const CallRecord& entered) { search.search_layouts(entered); });
    return std::move(search.result.best);
  }

  // The function alone is not to blame for a seed that it is passed. That is a number which no run needs to know.
  void leave_seeds_to_caller(CallRecord& record) {
    if (std::ranges::count(builder_.graph.reach(builder_.function).seeds, true) == 0) return;
    for (const Scalar& scalar : builder_.variables.scalars) {
      if (!scalar.path.is_parameter() || given_value(record, scalar.name) != nullptr) continue;
      CallRecord open = record;
      open.values.push_back({scalar.name, Role::unknown});
      try {
        const TrialRuns trials(builder_.unit, builder_.prepare(open, record.cards > 0 ? record.cards : trial_cards), 1);
        if (trials.count_of(Ending::done) > 0) record = open;
      } catch (const Undecided&) {
        // It is more than a seed.
      } catch (const Faulted&) {
        // The verdict will say so.
      }
    }
  }

  bool is_main() const { return builder_.function.name == "main"; }

  void search_from(const CallRecord& record) {
    if (!is_main() && builder_.wanted_line == 0) attempts_.search_layouts(record);
    const bool may_deal = attempts_.has_found(Merit::fills) && may_deal_after_shuffle(*result_.best);
    if (attempts_.has_found(Merit::fills) && !may_deal) return;
    const std::optional<Proposal> whole = std::exchange(result_.best, std::nullopt);
    search_regions(builder_, attempts_, record);
    if (whole && may_deal) {
      if (!is_repeated_in(*whole)) result_.best = shuffle_before_deal(record, *whole).value_or(*whole);
    } else if (!result_.best || (whole && (!result_.best->shuffles() || (result_.best->doubt && whole->shuffles())))) {
      result_.best = whole;
    } else if (whole && !whole->doubt) {
      weigh_local_against(*whole);
    }
  }

  bool may_deal_after_shuffle(const Proposal& whole) const {
    return builder_.wanted_deck.empty() && !asks_for_sample(builder_.unit.source.options) &&
           (whole.rival_decks.size() > whole.rivals_in_step || whole.merit <= Merit::samples);
  }

  // A search that fills a grid may shuffle its choices at each step. It takes no cards, and is no sample of those.
  bool is_repeated_in(const Proposal& whole) const {
    const std::optional<Proposal>& part = result_.best;
    return part && part->shuffles() && !part->doubt && !part->is_one_step() && !whole.shuffles() &&
           whole.record.source.empty() && whole.draws > 2 * part->draws;
  }

  // If one part of a call makes all its draws and shuffles one deck, the other sequences are only dealt from that. The
  // whole call is judged on that deck, unless it takes cards out of it.
  std::optional<Proposal> shuffle_before_deal(const CallRecord& record, const Proposal& whole) {
    const std::optional<Proposal>& part = result_.best;
    if (!part || !part->shuffles() || part->doubt || !part->rival_decks.empty() || part->is_one_step() ||
        !part->later_shuffles.empty() || part->draws < whole.draws || !attempts_.deck_of(*part).outlives_call ||
        (whole.rival_decks.empty() && attempts_.deck_of(whole).path == attempts_.deck_of(*part).path))
      return std::nullopt;
    Attempts again(builder_);
    builder_.wanted_deck = attempts_.deck_of(*part).name;
    const Attempt attempt = [&](const CallRecord& each) { again.consider(propose(builder_, each)); };
    part->record.makes_up_cards ? again.with_layouts(record, attempt) : again.with_values(record, attempt);
    builder_.wanted_deck.clear();
    const std::optional<Proposal>& kept = again.result.best;
    const auto is_short = [&](const std::vector<CardValue>& left) { return left.size() < part->results[0].size(); };
    return !kept || std::ranges::all_of(kept->results, is_short) ? part : kept;
  }

  // A local that is well shuffled, as a list of indices may be, says nothing for a call that leaves its deck unmoved.
  void weigh_local_against(const Proposal& whole) {
    Proposal& part = result_.best.value();
    const Sequence& deck = attempts_.deck_of(part);
    if (deck.outlives_call || part.doubt) return;
    if (!whole.is_always_done) {
      part = whole;
      return;
    }
    part.doubt = {builder_.unit.source.name,
                  {builder_.function.line},
                  fmt::format("'{}' shuffles its local '{}', and its caller's deck stays as it was",
                              builder_.function.name, deck.name),
                  fmt::format("put that deck in the new order, or judge the local as it is with --deck {}", deck.name)};
  }

  CallBuilder& builder_;
  Attempts attempts_{builder_};
  SearchResult& result_ = attempts_.result;
};

}  // namespace

SearchResult search_calls(CallBuilder& builder) { return Search(builder).run(); }

}  // namespace shuffleproof::c
