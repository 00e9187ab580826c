#include "languages/c/interpreter/call/region_search.hpp"

#include <algorithm>
#include <utility>

#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

class RegionSearch {
 public:
  RegionSearch(CallBuilder& builder, Attempts& attempts)
      : builder_(builder), body_(builder.unit.program.body(builder.function)), attempts_(attempts) {}

  void run(const CallRecord& record) {
    const int first_line = builder_.wanted_line;
    Drawing surest = Drawing::unknown_call;
    for (const Instruction& instruction : body_.instructions) surest = std::max(surest, drawing_of(instruction));
    for (std::uint32_t index = 0; index < body_.instructions.size(); ++index) {
      const Instruction& instruction = body_.instructions[index];
      if (drawing_of(instruction) != surest || instruction.place.line < first_line) continue;
      std::vector<Region> levels = loops_around(body_, {index, index + 1});
      std::erase_if(levels, [&](Region loop) { return holds_call_apart(loop); });
      const bool is_settled = attempts_.has_found(Merit::shuffles_given_cards) && !may_start_later(index, levels);
      levels.push_back({index, index + 1});
      if (!is_settled) {
        search_around(record, levels);
      } else if (is_behind_all_found(index) && first_line == 0) {
        look_for_rival(record, levels);
      }
    }
  }

 private:
  // A call of this very function, or of a shuffle that is judged by itself, is part of no region.
  bool is_apart(const Instruction& instruction) const {
    Function* callee =
        instruction.opcode == Opcode::call ? builder_.unit.program.callee_of(body_, instruction) : nullptr;
    const auto is_reached = [&](const Function* goal) {
      return callee == goal || builder_.graph.reaches(*callee, *goal);
    };
    return callee != nullptr && callee->is_users &&
           (is_reached(&builder_.function) || std::ranges::any_of(builder_.other_shuffles, is_reached));
  }

  bool holds_call_apart(Region region) const {
    return std::any_of(body_.instructions.begin() + region.begin, body_.instructions.begin() + region.end,
                       [&](const Instruction& each) { return is_apart(each); });
  }

  Drawing drawing_of(const Instruction& instruction) const {
    return is_apart(instruction) ? Drawing::never : builder_.graph.drawing_of(body_, instruction);
  }

  bool is_behind_all_found(std::uint32_t index) const {
    const Proposal& found = result_.best.value();
    return index >= index_at(body_, (found.later_shuffles.empty() ? found.record : found.later_shuffles.back()).until);
  }

  void search_around(const CallRecord& record, const std::vector<Region>& levels) {
    attempts_.with_values(in_region(record, levels.front()),
                          [&](const CallRecord& entered) { search_levels(entered, levels); });
  }

  // A later part of the function may shuffle as well, as where main compares two methods.
  void look_for_rival(const CallRecord& record, const std::vector<Region>& levels) try {
    Attempts later(builder_);
    later.count = attempts_.count;
    RegionSearch(builder_, later).search_around(record, levels);
    attempts_.count = later.count;
    const std::optional<Proposal>& other = later.result.best;
    if (other && other->shuffles() && !other->doubt && !other->is_one_step() && other->rival_decks.empty())
      result_.best.value().later_shuffles.push_back(other->record);
  } catch (const TrialsExhausted&) {
    // What has been found still stands.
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

  // A loop that only repeats a region has one test, and sets two counters: its own and the region's.
  bool does_more_than_repeat(Region loop, const CallRecord& inner) const {
    int effects = 0;
    int tests = 0;
    for (std::uint32_t index = loop.begin; index < loop.end; ++index) {
      const Opcode opcode = body_.instructions[index].opcode;
      const bool is_outside = index < index_at(body_, inner.from) || index >= index_at(body_, inner.until);
      effects += is_outside && (opcode == Opcode::store || opcode == Opcode::call);
      tests += is_outside && opcode == Opcode::branch;
    }
    return effects > 2 || tests > 1;
  }

  // A loop that shuffles again until it likes the order is part of the shuffle. Unlike a game or a tally, it needs no
  // input, prints nothing, heeds no counter, and is soon over.
  std::optional<Proposal> redrawing_loop(const Proposal& turn, Region loop) try {
    if (heeds_counter(body_, loop)) return std::nullopt;
    std::optional<Proposal> all = propose(builder_, in_region({.function = turn.record.function,
                                                               .line = turn.record.line,
                                                               .entry = turn.record.entry,
                                                               .values = turn.record.values},
                                                              loop));
    const bool fits = all && all->shuffles() && all->is_always_done && all->varies() && !all->doubt &&
                      all->record.deck == turn.record.deck && all->printed == Printed::nothing &&
                      all->draws <= 3 * turn.draws;
    return fits ? all : std::nullopt;
  } catch (const Undecided&) {
    return std::nullopt;
  }

  // The shuffle is the innermost loop that goes through the deck, with the loops around it that only repeat it.
  void search_levels(const CallRecord& record, const std::vector<Region>& levels) {
    const std::optional<Proposal> earlier = std::exchange(result_.best, std::nullopt);
    std::optional<Proposal> found;
    bool is_whole = false;
    for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
      if (is_whole && found && does_more_than_repeat(*level, found->record)) {
        if (std::optional<Proposal> loop = redrawing_loop(*found, *level)) found = std::move(loop);
        break;
      }
      result_.best.reset();
      attempts_.with_values(in_region(record, *level), [&](const CallRecord& entered) {
        attempts_.with_layouts(
            entered, [&](const CallRecord& laid_out) { attempts_.consider(with_what_follows(laid_out, *level)); });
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
    const auto draws = [&](const Instruction& each) { return drawing_of(each) == Drawing::known; };
    const auto is_shown = [](const Proposal& each) { return each.printed == Printed::values; };
    const bool may_draw_again = std::any_of(body_.instructions.begin() + first.end, body_.instructions.end(), draws);
    std::optional<Region> region = extended(body_, first);
    for (int steps = 0; region && steps < limits::c_statements_after_draw; ++steps, region = extended(body_, *region)) {
      const bool has_shuffled = best && best->shuffles();
      if (holds_call_apart(*region)) break;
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
  Attempts& attempts_;
  SearchResult& result_ = attempts_.result;
};

}  // namespace

void search_regions(CallBuilder& builder, Attempts& attempts, const CallRecord& record) {
  RegionSearch(builder, attempts).run(record);
}

}  // namespace shuffleproof::c
