#include "languages/c/interpreter/call/attempts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "languages/c/interpreter/call/likely_values.hpp"
#include "languages/c/interpreter/library/models.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {

bool is_better(const std::optional<Proposal>& proposal, const std::optional<Proposal>& than) {
  struct Worth {
    Merit merit = Merit::moves_nothing;
    bool is_sure = false;
    bool varies = false;  // a wrong reading of the call may move the cards too, but always in one way
    auto operator<=>(const Worth&) const = default;
  };
  const auto worth = [](const Proposal& each) {
    return Worth{each.merit, !each.doubt, each.shuffles() && each.varies()};
  };
  return proposal && (!than || worth(*proposal) > worth(*than));
}

const Sequence& Attempts::deck_of(const Proposal& proposal) const {
  return *std::ranges::find(builder_.variables.sequences, proposal.record.deck, &Sequence::label);
}

// --set can give only a number.
Problem Attempts::problem_of(const ValueNeeded& need) const {
  Problem problem = need.problem();
  if (!is_input(need.name) && std::ranges::count(builder_.variables.scalars, need.name, &Scalar::name) == 0)
    problem.remedy = fmt::format("add a main that calls '{}'", builder_.function.name);
  return problem;
}

// An input from which the program makes its deck stands for every answer, so none may hide a fault that it has shown.
bool Attempts::has_deck_of_size(const std::string& input) const {
  const GivenValue* given = result.best ? given_value(result.best->record, input) : nullptr;
  return given != nullptr && given->role == Role::count && !result.best->record.makes_up_cards && !result.best->doubt;
}

void Attempts::with_values(const CallRecord& record, const Attempt& attempt) {
  if (++count > limits::c_search_attempts) return;
  try {
    attempt(record);
  } catch (const ValueNeeded& need) {
    if (given_value(record, need.name) != nullptr) return;
    if (!is_obstacle_final && (record.makes_up_cards || !result.obstacle)) result.obstacle = problem_of(need);
    const std::size_t earlier = merits_.size();
    const auto try_each = [&](const std::vector<GivenValue>& values, Merit enough) {
      for (const GivenValue& value : values) {
        if (std::ranges::any_of(std::span(merits_).subspan(earlier), [&](Merit each) { return each >= enough; })) break;
        if (is_input(value.name) && builder_.has_gone_astray()) break;
        CallRecord more = record;
        more.values.push_back(value);
        with_values(more, attempt);
        if (is_input(value.name) && has_deck_of_size(value.name)) break;
      }
    };
    try_each(likely_values(builder_, record, need.name),
             record.makes_up_cards || is_input(need.name) ? Merit::shuffles_given_cards : Merit::shuffles_own_cards);
    try_each(last_resorts(builder_, need.name), Merit::moves_nothing);
  } catch (const ShuffleNotReached& missed) {
    if (!result.obstacle) result.obstacle = missed.problem();
  } catch (const Undecided& stuck) {
    if (!is_obstacle_final) result.obstacle = stuck.problem();
    is_obstacle_final = true;
  } catch (const Faulted& faulted) {
    const auto input = std::ranges::find_if(record.values, is_input, &GivenValue::name);
    if (record.entry == Entry::program && input != record.values.end() && !fails_on_input &&
        std::ranges::none_of(record.values, is_stored_input, &GivenValue::name)) {
      fails_on_input = is_obstacle_final = true;
      result.obstacle = {builder_.unit.source.name, faulted.fault.place,
                         fmt::format("if {} is {}, {}", input->name,
                                     input->role == Role::count ? trial_cards : input->number, faulted.fault.cause),
                         faulted.fault.remedy};
    }
    // A fault on the way is found again when the verdict is reached. One before a region has no deck to show.
    if (record.from != CodePoint{} && record.values.empty() && record.entry == Entry::program && !result.best)
      result.best = Proposal{record, Merit::ruins_given_cards};
  }
}

void Attempts::consider(std::optional<Proposal> proposal) {
  if (proposal && !proposal->doubt) merits_.push_back(proposal->merit);
  const std::optional<Proposal>& best = result.best;
  // Cards are made up for one sequence at a time, so a second deck shows only now.
  const auto is_in_place = [](const Proposal& each) {
    return each.merit == Merit::shuffles_given_cards && each.record.source == each.record.deck &&
           each.record.makes_up_cards;
  };
  if (proposal && best && is_in_place(*proposal) && is_in_place(*best) &&
      deck_of(*proposal).path != deck_of(*best).path && deck_of(*proposal).path.is_parameter() &&
      deck_of(*best).path.is_parameter()) {
    result.best->rival_decks.push_back(deck_of(*proposal).name);
  }
  // A fault is better shown on a deck, which has a size.
  const bool gives_deck = proposal && best && best->record.deck.empty() && best->merit == Merit::moves_nothing &&
                          proposal->faults && !proposal->doubt;
  if (is_better(proposal, best) || gives_deck) result.best = std::move(proposal);
}

void Attempts::with_layouts(const CallRecord& record, const Attempt& attempt) {
  PreparedCall call = builder_.prepare(record, trial_size(record));
  State state = call.region ? start_trials(builder_.unit, call).at_shuffle : call.entry;
  Context context(builder_.unit);
  Memory memory(context, state);
  with_values(record, attempt);
  for (const Sequence& sequence : builder_.variables.sequences) {
    if (record.entry == Entry::program && has_found(Merit::shuffles_own_cards)) return;
    if (!call.region && !sequence.path.exists_at_entry()) continue;
    CallRecord laid_out = record;
    laid_out.source = sequence.label;
    const Row row = row_of(memory, sequence);
    // A pointer to one object that holds the deck is no deck itself.
    if (record.entry == Entry::program && row.size() == 1 && may_be_row(*sequence.card)) continue;
    laid_out.makes_up_cards = !row.has_cards();
    // Cards that the program reads are made up where it has put them.
    laid_out.first =
        sequence.is_contiguous() && row.size() > 2 && row.is_blank(0) && row.contents[1] == Content::unknown;
    if (sequence.card->size == 0) {
      for (const int bytes : likely_card_sizes(builder_, memory, sequence)) {
        laid_out.card_bytes = bytes;
        for (const bool makes_up_cards : {false, true}) {
          laid_out.makes_up_cards = makes_up_cards;
          if (!has_found(Merit::shuffles_given_cards)) with_values(laid_out, attempt);
        }
      }
    } else if (laid_out.makes_up_cards && locate(memory, sequence.path) &&
               (!call.region || extent_of(row, sequence).end > 1)) {
      with_values(laid_out, attempt);
    }
  }
}

void Attempts::search_layouts(const CallRecord& record) {
  with_layouts(record, [&](const CallRecord& laid_out) { consider(propose(builder_, laid_out)); });
}

}  // namespace shuffleproof::c
