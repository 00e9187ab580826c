#include "enumerate/c/interpreter/deck/sequel.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

struct Shuffled {
  State state;
  Sequence deck;
  std::vector<Address> places;
};

// One run of the sequel.
struct Tail {
  std::vector<Print> before;  // both are empty if the deck has not changed
  std::vector<Print> after;
  bool has_drawn = false;
  bool has_shrunk = false;
  int seed = 0;

  std::vector<std::size_t> changed_places() const {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < after.size(); ++place) {
      if (after[place] != before[place]) places.push_back(place);
    }
    return places;
  }

  // A sort parts most neighbours in its range, where a swap or a cut parts a few.
  bool is_scrambled() const {
    const std::vector<std::size_t> places = changed_places();
    if (places.size() <= 2) return false;
    std::size_t parted = 0;
    for (std::size_t place = places.front(); place < places.back(); ++place)
      parted += std::ranges::search(before, std::span(after).subspan(place, 2)).empty();
    return 2 * parted > places.back() - places.front();
  }
};

// Each card moves so many places to the front.
void rotate_cards(Memory& memory, const Shuffled& shuffled, std::size_t distance) {
  const std::vector<Address>& places = shuffled.places;
  State original = memory.state;
  Memory from(memory.context, original);
  for (const Field& field : shuffled.deck.fields()) {
    for (std::size_t index = 0; index < places.size(); ++index) {
      const Address source = places[(index + distance) % places.size()] + field.offset;
      const Address target = places[index] + field.offset;
      memory.store_cells(target, from.read(source, field.size));
      // A short string points into itself.
      const Value text = field.type->form == Form::string ? from.load(source, pointer_size) : Value{};
      constexpr std::int64_t buffer = std::int64_t{2} * pointer_size;
      if (text.kind == Kind::pointer && Address::of(text) == source + buffer)
        memory.store(target, (target + buffer).value(), pointer_size);
    }
  }
}

// Empty once a card's memory has been freed.
std::vector<std::uint64_t> bytes_of(Memory& memory, const Shuffled& shuffled) {
  std::vector<std::uint64_t> bytes;
  std::vector<Address> places = cards_of(memory, shuffled.deck);
  if (places.size() != shuffled.places.size()) places = shuffled.places;
  for (const Address place : places) {
    if (memory.room_at(place) < shuffled.deck.card->size) return {};
    for (const Cell cell : memory.read(place, shuffled.deck.card->size))
      bytes.push_back(std::bit_cast<std::uint64_t>(cell));
  }
  return bytes;
}

// The cards may have been moved to another container, and still lie where they did.
std::vector<Print> prints_in(Context& context, State state, const Shuffled& shuffled) {
  Memory memory(context, state);
  std::vector<Print> prints = prints_of(memory, shuffled.deck);
  if (prints.size() == shuffled.places.size()) return prints;
  prints.clear();
  const std::vector<Field> fields = shuffled.deck.fields();
  for (const Address place : shuffled.places) prints.push_back(print_of(memory, place, fields));
  return prints;
}

// Whether every run ends alike, or with one range of three cards or more in order.
bool ends_in_order(const std::vector<Tail>& tails) {
  const auto ends_alike = [&](const Tail& tail) { return tail.after == tails[0].after; };
  if (std::ranges::is_sorted(tails[0].after) && std::ranges::all_of(tails, ends_alike)) return true;
  std::set<std::size_t> places;
  for (const Tail& tail : tails) {
    for (const std::size_t place : tail.changed_places()) places.insert(place);
  }
  return places.size() > 2 && std::ranges::all_of(tails, [&](const Tail& tail) {
           const auto range = std::span(tail.after).subspan(*places.begin(), *places.rbegin() + 1 - *places.begin());
           return std::ranges::is_sorted(range) || std::ranges::is_sorted(range, std::greater{});
         });
}

// Whether every run puts the same card in one place, and that is no mark for a card that has been dealt.
bool plants_a_card(const std::vector<Tail>& tails) {
  const Tail& first = tails[0];
  const std::vector<std::size_t> places = first.changed_places();
  const Print& card = first.after[places[0]];
  return tails.size() > 1 && 2 * places.size() <= first.after.size() && std::ranges::count(first.before, card) > 0 &&
         !is_end_mark(card) &&
         std::ranges::all_of(tails, [&](const Tail& tail) { return tail.after[places[0]] == card; });
}

// Whether draws move most of the cards, as a second shuffle does and a deal does not.
bool loses_cards_in_a_pass(const std::vector<Tail>& tails) {
  return std::ranges::any_of(tails, [&](const Tail& tail) {
    const std::vector<std::size_t> places = tail.changed_places();
    return tail.has_drawn && !tail.has_shrunk && 2 * places.size() > tail.after.size() &&
           places != tails[0].changed_places();
  });
}

class Watcher {
 public:
  Watcher(Unit& unit, const State& entry, const Shuffler& shuffler, const Function* shuffle)
      : unit_(unit), entry_(entry), shuffler_(shuffler), shuffle_(shuffle) {}

  Sequel run() && {
    std::optional<Shuffled> shuffled = shuffle(1);
    if (!shuffled) return {};
    anywhere_.assign(shuffled->state.frames[0].body->instructions.size(), true);
    sequel_.movers.resize(anywhere_.size());
    headings_ = count_headings(*shuffled);
    looks_at_cards_ = looks_at_cards(*shuffled);

    // Where the cards matter, each is tried in each place.
    constexpr std::size_t enough_runs = 16;
    const std::size_t rotations = looks_at_cards_ ? shuffled->places.size() : 1;
    for (int seed = 1; shuffled && runs_.size() < enough_runs; shuffled = shuffle(++seed)) {
      for (std::size_t distance = 0; distance < rotations && steps_ < limits::c_sequel_steps; ++distance)
        runs_.push_back(follow(*shuffled, distance, seed));
      const bool is_idle =
          !runs_[0].has_drawn && sequel_.line == 0 && (!looks_at_cards_ || runs_.size() >= enough_runs);
      if (is_idle || steps_ >= limits::c_sequel_steps) break;
    }
    sequel_.treatment = treatment();
    return std::move(sequel_);
  }

 private:
  std::optional<Shuffled> shuffle(int seed) {
    Context context(unit_);
    State state = entry_;
    Memory memory(context, state);
    Dice dice(seed);
    const std::optional<Sequence> deck = shuffler_(memory, dice);
    steps_ += context.steps;
    if (!deck || state.frames.empty()) return std::nullopt;
    std::vector<Address> places = cards_of(memory, *deck);
    if (places.size() < 2) return std::nullopt;
    return Shuffled{std::move(state), *deck, std::move(places)};
  }

  static void cover_cards(Memory& memory, const Shuffled& shuffled, Opaque cover) {
    const std::vector<Field> fields = shuffled.deck.fields();
    for (const Address place : shuffled.places) {
      for (const Field& field : fields)
        memory.fill(place + field.offset, field.size, {.kind = Kind::opaque, .ref = cover.ref()});
    }
  }

  // What is printed before any card is read shows no card.
  std::uint64_t count_headings(const Shuffled& shuffled) const {
    Context context(unit_);
    context.guesses = {Keep::nothing};
    State state = shuffled.state;
    Memory memory(context, state);
    Dice dice(1);
    cover_cards(memory, shuffled, {Unknown::dead});
    try {
      play_quietly(memory, dice, {.steps = limits::c_trial_steps, .function = shuffle_});
    } catch (const WrongGuess&) {
      if (context.guesses[0] == Keep::nothing) throw;
    }
    return context.outputs;
  }

  // Whether it needs the value of a card, or stores one of its own.
  bool looks_at_cards(const Shuffled& shuffled) const {
    Context context(unit_);
    State state = shuffled.state;
    Memory memory(context, state);
    Dice dice(1);
    cover_cards(memory, shuffled, {Unknown::card_value});
    const std::vector<std::uint64_t> covered = bytes_of(memory, shuffled);
    try {
      while (is_watching(context) && play_quietly(memory, dice, {.function = shuffle_}) == Stop::tired) {
      }
    } catch (const CardsSeen&) {
      return context.outputs <= headings_;
    }
    const std::vector<std::uint64_t> left = bytes_of(memory, shuffled);
    return !left.empty() && left != covered;
  }

  bool is_watching(const Context& context) const {
    return context.outputs <= headings_ && context.steps < limits::c_trial_steps;
  }

  Tail follow(const Shuffled& shuffled, std::size_t distance, int seed) {
    Context context(unit_);
    State state = shuffled.state;
    Memory memory(context, state);
    if (distance > 0) rotate_cards(memory, shuffled, distance);
    const State start = state;
    std::optional<State> changed;
    std::vector<std::uint64_t> bytes = bytes_of(memory, shuffled);
    const auto note_change = [&](std::uint32_t index) {
      const Instruction& instruction = start.frames[0].body->instructions[index];
      const Opcode opcode = instruction.opcode;
      if (opcode != Opcode::store && opcode != Opcode::copy_bytes && opcode != Opcode::call) return;
      std::vector<std::uint64_t> now = bytes_of(memory, shuffled);
      if (now.empty() || now == bytes) return;
      bytes = std::move(now);
      changed = state;
      sequel_.movers[index] = true;
      if (sequel_.line == 0) sequel_.line = instruction.place.line;
    };
    Dice dice(-seed);
    const Until until{.pauses = &anywhere_, .function = shuffle_, .passes_first_pause = true};
    for (std::optional<Stop> stop = Stop::pause; stop == Stop::pause && is_watching(context);) {
      const std::uint32_t index = state.frames[0].next;
      do {
        stop = play_quietly(memory, dice, until);
        // The deck may be a local of an inner caller, and be gone by the next pause.
        if (state.frames.size() > 1 && state.frames.size() <= start.frames.size()) note_change(index);
      } while (stop == Stop::tired && state.frames.size() > 1 && is_watching(context));
      if (stop == Stop::tired && state.frames.size() == 1) stop = Stop::pause;
      note_change(index);
    }
    steps_ += context.steps;
    Tail tail{.has_drawn = dice.rolls() > 0, .seed = seed};
    if (!changed || context.steps >= limits::c_trial_steps) return tail;
    Memory last(context, *changed);
    tail.has_shrunk = cards_of(last, shuffled.deck).size() < shuffled.places.size();
    tail.before = prints_in(context, start, shuffled);
    tail.after = prints_in(context, *changed, shuffled);
    return tail;
  }

  Treatment treatment() const {
    std::vector<Tail> tails = runs_;
    std::erase_if(tails, [](const Tail& tail) { return tail.after == tail.before; });
    if (tails.empty()) return Treatment::none;
    const bool has_drawn = std::ranges::any_of(tails, &Tail::has_drawn);
    if (!std::ranges::all_of(tails, [](const Tail& tail) { return is_reordering(tail.after, tail.before); }))
      return loses_cards_in_a_pass(tails) || plants_a_card(tails) ? Treatment::spoils : Treatment::uses;
    const auto differs_by_cards = [](const Tail& first, const Tail& second) {
      return first.seed == second.seed && first.changed_places() != second.changed_places();
    };
    const bool sorts = 2 * std::ranges::count_if(tails, &Tail::is_scrambled) > std::ssize(tails);
    if (looks_at_cards_ && !has_drawn && (sorts || ends_in_order(tails))) return Treatment::uses;
    return std::ranges::adjacent_find(runs_, differs_by_cards) == runs_.end() ? Treatment::reorders : Treatment::rigs;
  }

  Unit& unit_;
  const State& entry_;
  const Shuffler& shuffler_;
  const Function* shuffle_;
  std::vector<bool> anywhere_;
  std::uint64_t headings_ = 0;  // outputs that do not end the watch
  bool looks_at_cards_ = false;
  std::uint64_t steps_ = 0;
  std::vector<Tail> runs_;
  Sequel sequel_;
};

}  // namespace

Sequel watch_sequel(Unit& unit, const State& entry, const Shuffler& shuffler, const Function* shuffle) {
  return until_right([&] { return Watcher(unit, entry, shuffler, shuffle).run(); });
}

}  // namespace shuffleproof::c
