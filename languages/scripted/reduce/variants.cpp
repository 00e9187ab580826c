// Two machines with the same chances as the plain one, and fewer states:
// for lists of indices, and for draws that are stored or joined before use.
#include <algorithm>
#include <utility>

#include "languages/scripted/reduce/index_lists.hpp"
#include "languages/scripted/reduce/reductions.hpp"

namespace shuffleproof::scripted {
namespace {

// At the first draw, every list of n successive numbers becomes one of indices.
class IndexingMachine final : public CallMachine {
 public:
  explicit IndexingMachine(const SizedCall& call) : CallMachine(call.loaded, call.record, call.cards) {
    it_.cards.are_seen = false;
  }

 private:
  void rewind() override {
    CallMachine::rewind();
    is_first_draw_ = true;
  }

  void arrive_at_draw() override {
    if (std::exchange(is_first_draw_, false)) make_indices();
    CallMachine::arrive_at_draw();
  }

  void make_indices() {
    bool has_indices = false;
    for_each_object([&](ObjectId id) {
      Object& list = it_.world.objects[id];
      if (list.shape != Shape::list || list.items.size() != it_.cards.values.size() || !are_successive(list.items))
        return;
      const std::int64_t first = list.items[0].bits;
      for (Value& item : list.items) make_index(item, first);
      has_indices = true;
    });
    if (!has_indices) it_.give_up("the reduction that was tried does not fit");
    for_each_value(fix_if_card);
  }

  void withdraw(const Misguess& wrong) override {
    if (wrong.subject == Misguess::About::card_values) it_.give_up("the reduction that was tried does not fit");
    CallMachine::withdraw(wrong);
  }

  bool is_first_draw_ = true;
};

// Makes each draw only when its value is needed.
class PostponingMachine final : public CallMachine {
 public:
  explicit PostponingMachine(const SizedCall& call) : CallMachine(call.loaded, call.record, call.cards) {
    it_.timing = DrawTiming::postponed;
  }

  // The start has tried out one whole path.
  void start(Outcomes& outcomes) override {
    CallMachine::start(outcomes);
    if (!has_table_ && !it_.has_joined_draws) it_.give_up("the reduction that was tried does not fit");
  }

 private:
  // The two places of a swap are no table.
  void arrive_at_draw() override {
    const auto is_postponed = [](const PendingDraw& draw) { return draw.is_enumerated && draw.drawn.is(Kind::unset); };
    has_table_ = has_table_ || std::ranges::count_if(it_.world.draws, is_postponed) > 2;
    CallMachine::arrive_at_draw();
  }

  bool has_table_ = false;
};

}  // namespace

std::unique_ptr<Machine> make_variant_machine(Variant variant, const SizedCall& call) {
  if (variant == Variant::index_lists) return std::make_unique<IndexingMachine>(call);
  return std::make_unique<PostponingMachine>(call);
}

}  // namespace shuffleproof::scripted
