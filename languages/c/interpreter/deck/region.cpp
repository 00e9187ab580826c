#include "languages/c/interpreter/deck/region.hpp"

#include <algorithm>

#include "languages/c/interpreter/deck/call_graph.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// Whether the elements were moved or added to, as opposed to destroyed.
bool is_rearranged(const Row& before, const Row& after) {
  const auto count_set = [](const Row& row) { return std::ranges::count(row.blank, false); };
  return after.prints != before.prints && after.size() >= before.size() && count_set(after) >= count_set(before) &&
         count_set(after) > 0;
}

// Steps through what follows the last draw, until something is printed, and marks the code that moves elements.
class Watcher {
 public:
  Watcher(Unit& unit, const Setting& setting, const std::vector<bool>& drawing_calls)
      : unit_(unit),
        setting_(setting),
        body_(setting.body()),
        drawing_calls_(drawing_calls),
        shuffling_(drawing_calls) {
    setting_.pauses = leading_to(body_, drawing_calls);
    setting_.pauses.flip();
  }

  std::vector<bool> run() && {
    constexpr int plays = 8;
    for (int seed = 1; seed <= plays; ++seed) {
      try {
        until_right([&] { watch(seed); });
      } catch (const Faulted&) {
        if (moving_) shuffling_[*moving_] = true;
      } catch (const Undecided&) {
        // What cannot be followed, such as input, comes after the shuffle.
      }
    }
    return std::move(shuffling_);
  }

 private:
  // Code in a loop, or far below the last draw, is no part of the swap that this draw began.
  bool follows_a_draw_closely(std::uint32_t index) const {
    constexpr int most_lines = 6;
    std::vector<bool> only_this(body_.instructions.size());
    only_this[index] = true;
    if (leading_to(body_, only_this)[index + 1]) return false;
    for (std::uint32_t draw = index; draw-- > 0;) {
      if (!drawing_calls_[draw]) continue;
      only_this[draw] = true;
      only_this[index] = false;
      return !leading_to(body_, only_this)[draw + 1] &&
             body_.instructions[index].place.line - body_.instructions[draw].place.line <= most_lines;
    }
    return false;
  }

  void watch(int seed) {
    Context context(unit_);
    State state = setting_.state;
    Memory memory(context, state);
    Dice dice(seed);
    moving_.reset();
    Until until = setting_.until(limits::c_setup_steps);
    if (c::run(memory, until) != Stop::draw) return;
    const std::vector<Row> unshuffled = rows_of(memory, setting_);
    if (play(memory, dice, until) != Stop::pause) return;
    std::vector<Row> before = rows_of(memory, setting_);
    for (std::size_t each = 0; each < before.size(); ++each) {
      has_shuffled_ |=
          before[each].prints != unshuffled[each].prints && is_reordering(before[each].prints, unshuffled[each].prints);
    }
    until.passes_first_pause = true;
    for (const std::uint64_t outputs = context.outputs;
         context.outputs == outputs && context.steps < limits::c_setup_steps;) {
      const std::uint32_t index = state.frames[0].next;
      const Opcode opcode = body_.instructions[index].opcode;
      if (opcode == Opcode::give_back) return;
      // Once a deck is shuffled, what is done with it is dealing or sorting.
      const bool may_move = opcode == Opcode::store || opcode == Opcode::call || opcode == Opcode::load;
      if (may_move && has_shuffled_ && !follows_a_draw_closely(index)) return;
      moving_ = index;
      if (play(memory, dice, until) != Stop::pause) return;
      if (!may_move || opcode == Opcode::load) continue;
      std::vector<Row> after = rows_of(memory, setting_);
      for (std::size_t each = 0; each < after.size(); ++each) {
        if (is_rearranged(before[each], after[each])) shuffling_[index] = true;
      }
      before = std::move(after);
    }
  }

  Unit& unit_;
  Setting setting_;  // pauses at each instruction after the last draw
  const Body& body_;
  const std::vector<bool>& drawing_calls_;
  std::vector<bool> shuffling_;
  std::optional<std::uint32_t> moving_;  // the instruction that is being watched
  bool has_shuffled_ = false;
};

}  // namespace

std::vector<bool> ends_of_shuffling(Unit& unit, const Setting& setting, const std::vector<bool>& drawing_calls) {
  std::vector<bool> ends = leading_to(setting.body(), Watcher(unit, setting, drawing_calls).run());
  ends.flip();
  return ends;
}

}  // namespace shuffleproof::c
