#include "languages/c/interpreter/deck/sequel.hpp"

#include <algorithm>
#include <bit>

#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

struct Shuffled {
  State state;
  Sequence deck;
  std::vector<Address> places;
};

// What happens before any card is read.
struct Prelude {
  std::uint64_t outputs = 0;
  bool discards = false;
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
  for (const Address place : shuffled.places) {
    try {
      prints.push_back(print_of(memory, place, fields));
    } catch (const Faulted&) {
      prints.emplace_back();  // a card that has been dealt and destroyed
    }
  }
  return prints;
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
    const Prelude prelude = until_first_read(*shuffled);
    if (prelude.discards && shuffle_ != nullptr) return {Treatment::discards};
    headings_ = prelude.outputs;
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
    sequel_.treatment = treatment_in(runs_, looks_at_cards_);
    return std::move(sequel_);
  }

 private:
  std::optional<Shuffled> shuffle(int seed) {
    Context context(unit_);
    State state = entry_;
    Memory memory(context, state);
    Dice dice(seed);
    const std::optional<Sequence> deck = shuffler_(memory, dice);
    if (seed > 1) steps_ += context.steps;  // the first is needed, however long it takes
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

  Prelude until_first_read(const Shuffled& shuffled) const {
    Context context(unit_);
    context.guesses = {Keep::nothing};
    State state = shuffled.state;
    Memory memory(context, state);
    Dice dice(1);
    cover_cards(memory, shuffled, {Unknown::dead});
    std::uint64_t outputs_beside_deck = 0;
    std::optional<Stop> stop;
    try {
      do {
        if (memory.room_at(shuffled.places[0]) > 0) outputs_beside_deck = context.outputs;
        stop = play_quietly(memory, dice, {.pauses = &anywhere_, .function = shuffle_, .passes_first_pause = true});
      } while ((stop == Stop::pause || stop == Stop::tired) && context.steps < limits::c_trial_steps);
    } catch (const WrongGuess&) {
      if (context.guesses[0] == Keep::nothing) throw;
      return {context.outputs};
    }
    // Text is printed without being read.
    const auto is_number = [](const Field& field) { return field.type->form == Form::integer; };
    const bool is_copy = shuffled.deck.path.root == Path::Root::result;
    const bool prints_other =
        is_copy ? context.outputs >= shuffled.places.size() : context.outputs > outputs_beside_deck;
    return {context.outputs,
            stop == Stop::end && prints_other && std::ranges::any_of(shuffled.deck.fields(), is_number)};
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
    std::optional<Stop> stop = Stop::pause;
    while (stop == Stop::pause && is_watching(context)) {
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
    Tail tail{
        .has_drawn = dice.rolls() > 0, .shuffles_again = stop == Stop::arrival && context.outputs == 0, .seed = seed};
    if (!changed || context.steps >= limits::c_trial_steps) return tail;
    Memory last(context, *changed);
    tail.has_shrunk = cards_of(last, shuffled.deck).size() < shuffled.places.size();
    tail.before = prints_in(context, start, shuffled);
    tail.after = prints_in(context, *changed, shuffled);
    return tail;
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
