// Everything that the code does not give starts out unknown. When a trial run needs such a value, the search tries
// each thing that it could be, depth first.
#include "languages/c/interpreter/call/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>
#include <span>
#include <utility>

#include "languages/c/interpreter/call/likely_values.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

using Attempt = std::function<void(const CallRecord&)>;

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

class Search {
 public:
  explicit Search(CallBuilder& builder) : builder_(builder), body_(builder.unit.program.body(builder.function)) {}

  SearchResult run() && try {
    CallRecord record{builder_.function.name, builder_.function.line, Entry::program};
    const Attempt from_entry = [&](const CallRecord& entered) {
      builder_.prepare(entered, trial_size(entered));
      search_from(entered);
    };
    if (builder_.graph.is_called_by_program(builder_.function)) with_values(record, from_entry);
    if (result_.best) enlarge_by_input();
    record.entry = Entry::made_up;
    const bool is_program_asked_about = builder_.unit.source.options.function.empty();
    if (!result_.best && !is_main()) {
      // A made-up call would hide a fault on the way, so it can then show only that the draws repeat.
      const std::optional<Problem> doubt = fails_on_input_ && is_program_asked_about ? result_.obstacle : std::nullopt;
      result_.obstacle.reset();
      is_obstacle_final_ = false;
      attempts_ = 0;
      with_values(record, from_entry);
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
    Search search(builder_);
    search.with_values({.function = found.function,
                        .line = found.line,
                        .entry = Entry::program,
                        .from = found.from,
                        .until = found.until,
                        .values = inputs},
                       [&](const CallRecord& entered) { search.search_layouts(entered); });
    return std::move(search.result_.best);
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
  bool has_found(Merit merit) const { return result_.best && result_.best->merit >= merit && !result_.best->doubt; }
  static std::uint32_t trial_size(const CallRecord& record) { return takes_count(record) ? trial_cards : 0; }

  // --set can give only a number.
  Problem problem_of(const ValueNeeded& need) const {
    Problem problem = need.problem();
    if (!is_input(need.name) && std::ranges::count(builder_.variables.scalars, need.name, &Scalar::name) == 0)
      problem.remedy = fmt::format("add a main that calls '{}'", builder_.function.name);
    return problem;
  }

  // An input from which the program makes its deck stands for every answer, so none may hide a fault that it has shown.
  bool has_deck_of_size(const std::string& input) const {
    const GivenValue* given = result_.best ? given_value(result_.best->record, input) : nullptr;
    return given != nullptr && given->role == Role::count && !result_.best->record.makes_up_cards &&
           !result_.best->doubt;
  }

  void with_values(const CallRecord& record, const Attempt& attempt) {
    if (++attempts_ > limits::c_search_attempts) return;
    try {
      attempt(record);
    } catch (const ValueNeeded& need) {
      if (given_value(record, need.name) != nullptr) return;
      if (!is_obstacle_final_ && (record.makes_up_cards || !result_.obstacle)) result_.obstacle = problem_of(need);
      const std::size_t earlier = merits_.size();
      const auto try_each = [&](const std::vector<GivenValue>& values, Merit enough) {
        for (const GivenValue& value : values) {
          if (std::ranges::any_of(std::span(merits_).subspan(earlier), [&](Merit each) { return each >= enough; }))
            break;
          if (is_input(value.name) && builder_.steps_astray > limits::c_steps_astray) break;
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
      if (!result_.obstacle) result_.obstacle = missed.problem();
    } catch (const Undecided& stuck) {
      if (!is_obstacle_final_) result_.obstacle = stuck.problem();
      is_obstacle_final_ = true;
    } catch (const Faulted& faulted) {
      const auto input = std::ranges::find_if(record.values, is_input, &GivenValue::name);
      if (record.entry == Entry::program && input != record.values.end() && !fails_on_input_) {
        fails_on_input_ = is_obstacle_final_ = true;
        result_.obstacle = {builder_.unit.source.name, faulted.fault.place,
                            fmt::format("if {} is {}, {}", input->name,
                                        input->role == Role::count ? trial_cards : input->number, faulted.fault.cause),
                            faulted.fault.remedy};
      }
      // A fault on the way is found again when the verdict is reached. One before a region has no deck to show.
      if (record.from != CodePoint{} && record.values.empty() && record.entry == Entry::program && !result_.best)
        result_.best = Proposal{record, Merit::ruins_given_cards};
    }
  }

  void consider(std::optional<Proposal> proposal) {
    if (proposal && !proposal->doubt) merits_.push_back(proposal->merit);
    const std::optional<Proposal>& best = result_.best;
    // Cards are made up for one sequence at a time, so a second deck shows only now.
    const auto is_in_place = [](const Proposal& each) {
      return each.merit == Merit::shuffles_given_cards && each.record.source == each.record.deck &&
             each.record.makes_up_cards;
    };
    if (proposal && best && is_in_place(*proposal) && is_in_place(*best) &&
        deck_of(*proposal).path != deck_of(*best).path && deck_of(*proposal).path.is_parameter() &&
        deck_of(*best).path.is_parameter()) {
      result_.best->rival_decks.push_back(deck_of(*proposal).name);
    }
    if (is_better(proposal, best)) result_.best = std::move(proposal);
  }

  // Tries the cards as they lie, and then made-up ones in each sequence that has none.
  void with_layouts(const CallRecord& record, const Attempt& attempt) {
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

  void search_layouts(const CallRecord& record) {
    with_layouts(record, [&](const CallRecord& laid_out) { consider(propose(builder_, laid_out)); });
  }

  void search_from(const CallRecord& record) {
    if (!is_main() && builder_.wanted_line == 0) search_layouts(record);
    const bool may_deal = has_found(Merit::fills) && may_deal_after_shuffle(*result_.best);
    if (has_found(Merit::fills) && !may_deal) return;
    const std::optional<Proposal> whole = std::exchange(result_.best, std::nullopt);
    search_regions(record);
    if (whole && may_deal) {
      result_.best = shuffle_before_deal(record, *whole).value_or(*whole);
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

  // If one part of a call makes all its draws and shuffles one deck, the other sequences are only dealt from that. The
  // whole call is judged on that deck, unless it takes cards out of it.
  std::optional<Proposal> shuffle_before_deal(const CallRecord& record, const Proposal& whole) {
    const std::optional<Proposal>& part = result_.best;
    if (!part || !part->shuffles() || part->doubt || !part->rival_decks.empty() || part->is_one_step() ||
        !part->later_shuffles.empty() || part->draws < whole.draws || !deck_of(*part).outlives_call ||
        (whole.rival_decks.empty() && deck_of(whole).path == deck_of(*part).path))
      return std::nullopt;
    Search again(builder_);
    builder_.wanted_deck = deck_of(*part).name;
    const Attempt attempt = [&](const CallRecord& each) { again.consider(propose(builder_, each)); };
    part->record.makes_up_cards ? again.with_layouts(record, attempt) : again.with_values(record, attempt);
    builder_.wanted_deck.clear();
    const std::optional<Proposal>& kept = again.result_.best;
    const auto is_short = [&](const std::vector<CardValue>& left) { return left.size() < part->results[0].size(); };
    return !kept || std::ranges::all_of(kept->results, is_short) ? part : kept;
  }

  const Sequence& deck_of(const Proposal& proposal) const {
    return *std::ranges::find(builder_.variables.sequences, proposal.record.deck, &Sequence::label);
  }

  void search_regions(const CallRecord& record) {
    const int first_line = builder_.wanted_line;
    Drawing surest = Drawing::unknown_call;
    for (const Instruction& instruction : body_.instructions)
      surest = std::max(surest, builder_.graph.drawing_of(body_, instruction));
    for (std::uint32_t index = 0; index < body_.instructions.size(); ++index) {
      const Instruction& instruction = body_.instructions[index];
      if (builder_.graph.drawing_of(body_, instruction) != surest || instruction.place.line < first_line) continue;
      std::vector<Region> levels = loops_around(body_, {index, index + 1});
      const bool is_settled = has_found(Merit::shuffles_given_cards) && !may_start_later(index, levels);
      levels.push_back({index, index + 1});
      if (!is_settled) {
        search_around(record, levels);
      } else if (is_behind_all_found(index) && first_line == 0) {
        look_for_rival(record, levels);
      }
    }
  }

  bool is_behind_all_found(std::uint32_t index) const {
    const Proposal& found = result_.best.value();
    return index >= index_at(body_, (found.later_shuffles.empty() ? found.record : found.later_shuffles.back()).until);
  }

  void search_around(const CallRecord& record, const std::vector<Region>& levels) {
    with_values(in_region(record, levels.front()), [&](const CallRecord& entered) { search_levels(entered, levels); });
  }

  // A later part of the function may shuffle as well, as where main compares two methods.
  void look_for_rival(const CallRecord& record, const std::vector<Region>& levels) try {
    Search later(builder_);
    later.attempts_ = attempts_;
    later.search_around(record, levels);
    attempts_ = later.attempts_;
    const std::optional<Proposal>& other = later.result_.best;
    if (other && other->shuffles() && !other->doubt && !other->is_one_step() && other->rival_decks.empty())
      result_.best.value().later_shuffles.push_back(other->record);
  } catch (const TrialsExhausted&) {
    // What has been found still stands.
  }

  // A local that is well shuffled, as a list of indices may be, says nothing for a call that leaves its deck unmoved.
  void weigh_local_against(const Proposal& whole) {
    Proposal& part = result_.best.value();
    const Sequence& deck = deck_of(part);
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

  // The region that was found may have grown from a draw that has nothing to do with the shuffle.
  bool may_start_later(std::uint32_t draw, const std::vector<Region>& loops) const {
    const CallRecord& found = result_.best->record;
    const std::optional<std::uint32_t> begin = index_at(body_, found.from);
    return draw < index_at(body_, found.until) && std::ranges::count(loops, begin, &Region::begin) == 0;
  }

  CallRecord in_region(CallRecord record, Region region) const {
    record.from = point_of(body_, region.begin);
    record.until = point_of(body_, region.end);
    return record;
  }

  // A loop that only repeats a region sets two counters, its own and the region's.
  bool does_more_than_repeat(Region loop, const CallRecord& inner) const {
    int effects = 0;
    for (std::uint32_t index = loop.begin; index < loop.end; ++index) {
      const Opcode opcode = body_.instructions[index].opcode;
      const bool is_outside = index < index_at(body_, inner.from) || index >= index_at(body_, inner.until);
      effects += is_outside && (opcode == Opcode::store || opcode == Opcode::call);
    }
    return effects > 2;
  }

  // The shuffle is the innermost loop that goes through the deck, with the loops around it that do nothing else.
  void search_levels(const CallRecord& record, const std::vector<Region>& levels) {
    const std::optional<Proposal> earlier = std::exchange(result_.best, std::nullopt);
    std::optional<Proposal> found;
    bool is_whole = false;
    for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
      if (is_whole && found && does_more_than_repeat(*level, found->record)) break;
      result_.best.reset();
      with_values(in_region(record, *level), [&](const CallRecord& entered) {
        with_layouts(entered, [&](const CallRecord& laid_out) { consider(with_what_follows(laid_out, *level)); });
      });
      const std::optional<Proposal>& next = result_.best;
      if (is_whole && !(next && next->shuffles() && next->is_always_done)) break;
      is_whole = next && next->shuffles() && next->draws + 2 >= next->cards && next->moved_cards > 2;
      found = next;
    }
    const bool needs_no_earlier_draw = found && earlier && earlier->shuffles() && !is_better(earlier, found) &&
                                       found->record.values == earlier->record.values;
    result_.best = is_better(found, earlier) || needs_no_earlier_draw ? found : earlier;
  }

  // The region grows until it has shuffled something, and then by any draws that shuffle it further before it is shown.
  std::optional<Proposal> with_what_follows(const CallRecord& record, Region first) {
    std::optional<Proposal> best = propose(builder_, in_region(record, first));
    std::optional<Proposal> last = best;
    const auto draws = [&](const Instruction& each) {
      return builder_.graph.drawing_of(body_, each) == Drawing::known;
    };
    const auto is_shown = [](const Proposal& each) { return each.printed == Printed::values; };
    const bool may_draw_again = std::any_of(body_.instructions.begin() + first.end, body_.instructions.end(), draws);
    std::optional<Region> region = extended(body_, first);
    for (int steps = 0; region && steps < limits::c_statements_after_draw; ++steps, region = extended(body_, *region)) {
      const bool has_shuffled = best && best->shuffles();
      if (last && ((has_shuffled && (!may_draw_again || is_shown(*last))) || !last->is_always_done)) break;
      std::optional<Proposal> next;
      try {
        next = propose(builder_, in_region(record, *region));
      } catch (const Undecided&) {
        break;  // what cannot be followed comes after the shuffle
      }
      const bool goes_on = has_shuffled && next && next->shuffles() && next->record.deck == best->record.deck &&
                           is_shown(*next) == is_shown(*best) && (!last || next->results != last->results) &&
                           next->draws > (last && best->draws + 1 >= best->cards ? last : best)->draws;
      if (goes_on || (!has_shuffled && next && (next->shuffles() || !best))) best = next;
      last = std::move(next);
    }
    return best;
  }

  CallBuilder& builder_;
  const Body& body_;
  SearchResult result_;
  bool is_obstacle_final_ = false;  // no value could remove it
  bool fails_on_input_ = false;     // on the way, which a made-up call would hide
  int attempts_ = 0;
  std::vector<Merit> merits_;  // of the proposals so far that are not in doubt
};

}  // namespace

SearchResult search_calls(CallBuilder& builder) { return Search(builder).run(); }

}  // namespace shuffleproof::c
