#include "languages/pseudocode/postponed_draws.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::language {
namespace {

// Past these, the program is explored as it stands.
constexpr std::size_t most_open_draws = 4 * limits::cards;
constexpr std::uint64_t most_trial_steps = 5'000'000;

class PostponingMachine final : public ProgramMachine {
 public:
  PostponingMachine(const Source& source, const Compiled& program, int cards)
      : ProgramMachine(source, program, cards), memory_(interpreter_.memory()), arithmetic_(interpreter_.arithmetic()) {
    interpreter_.postpones_draws = arithmetic_.takes_low_digits_first = true;
  }

  void start(Outcomes& outcomes) override {
    interpreter_.states().load_start();
    interpreter_.states().restore();
    arithmetic_.forget_draws();
    begin_node({}, 1, outcomes);
    arrive(run_from(0, outcomes), 1, outcomes);
  }

  void resume(std::string_view state, Outcomes& outcomes) override {
    const Address at = interpreter_.states().load(state);
    const Place place = code_.instructions[at].place;
    open_numbers(std::nullopt, {});
    const Stop stop = run_from(at, outcomes);
    const Split* split = std::get_if<Split>(&stop);
    // The number may have been left out of the state, as nothing depends on it after all.
    if (split == nullptr || has_drawn_ || !interpreter_.stopped_at_once()) {
      begin_node(place, 1, outcomes);
      return arrive(stop, 1, outcomes);
    }
    const DrawRun whole{0, 1, arithmetic_.run_sizes()[split->draw]};
    begin_node(place, whole.count, outcomes);
    for (std::uint64_t index = 0; index < split->parts(); ++index) {
      const DrawRun part = split->part(whole, index);
      open_numbers(split->draw, part);
      arrive(run_from(at, outcomes), part.count, outcomes);
    }
  }

  // Of the last edge that was reported.
  bool has_drawn() const { return has_drawn_; }
  bool has_joined() const { return has_joined_; }

 private:
  // A drawn number as a state holds it. Its draws are numbered in order of appearance.
  struct OpenNumber {
    Arithmetic::Wide base;
    Arithmetic::Wide slope;
    std::uint32_t draw;
    std::uint64_t run_size;
    bool operator<(const OpenNumber& other) const {
      return std::tie(base, slope, draw, run_size) < std::tie(other.base, other.slope, other.draw, other.run_size);
    }
  };

  void begin_node(Place place, Weight total, Outcomes& outcomes) {
    outcomes.draw(place, total);
    next_value_ = 0;
  }

  // Gives the loaded state's numbers to the arithmetic, with one draw narrowed to a part of its run.
  void open_numbers(std::optional<std::uint32_t> narrowed, const DrawRun& part) {
    interpreter_.states().restore();
    arithmetic_.forget_draws();
    read_cells_.clear();
    const auto opened = [&](const OpenNumber& number) {
      std::vector<std::uint64_t>& sizes = arithmetic_.run_sizes();
      sizes.resize(std::max<std::size_t>(sizes.size(), number.draw + 1));
      const DrawRun run = number.draw == narrowed ? part : DrawRun{0, 1, number.run_size};
      sizes[number.draw] = run.count;
      const Arithmetic::Wide base = number.base + number.slope * run.first;
      return run.count == 1 ? Value::of(static_cast<std::int64_t>(base))
                            : arithmetic_.add_line({base, number.slope * run.step, number.draw});
    };
    for (Value& variable : memory_.variables()) {
      if (variable.kind == Kind::drawn) variable = opened(*numbers_[variable.payload]);
    }
    for (std::size_t cell = 0; cell < memory_.cells().size(); ++cell) {
      if (memory_.cells()[cell].kind != Kind::drawn) continue;
      const OpenNumber& number = *numbers_[memory_.cells()[cell].payload];
      memory_.renew(cell, opened(number));
      if (number.draw == narrowed) read_cells_.push_back({cell, memory_.written_at(cell)});
    }
    narrowed_ = narrowed;
  }

  Stop run_from(Address at, Outcomes& outcomes) {
    Stop stop = interpreter_.run(at, outcomes);
    for (bool is_first = true;; is_first = false) {
      const auto* reached = std::get_if<AtDraw>(&stop);
      if (reached == nullptr) {
        has_drawn_ = !is_first;
        has_joined_ = std::ranges::count(arithmetic_.run_sizes(), 0) > 0;
        return stop;
      }
      if (arithmetic_.run_sizes().size() > most_open_draws) throw Undecided("too many draws are open at once");
      const Instruction& draw = code_.instructions[reached->address];
      const std::int64_t low = memory_[draw.left].payload;
      memory_[draw.result] =
          arithmetic_.open_draw({low, 1, static_cast<std::uint64_t>(memory_[draw.right].payload - low) + 1});
      stop = interpreter_.run(reached->address + 1, outcomes);
    }
  }

  void arrive(const Stop& stop, Weight weight, Outcomes& outcomes) {
    const Split* split = std::get_if<Split>(&stop);
    if (split == nullptr) return report(stop, values_of_closed_draws(), weight, outcomes);
    if (arithmetic_.run_sizes()[split->draw] == 0) throw Undecided("a draw is used after it was joined to another");
    const Address at = interpreter_.stopped_at();
    // If the value stayed in its cell, a table of draws would have a state for each of its contents after all.
    for (const auto [cell, written_at] : read_cells_) {
      if (split->draw != narrowed_ && memory_.written_at(cell) == written_at) memory_.write(cell, {});
    }
    store_numbers(at);
    outcomes.spend(memory_.cells().size(), 0);
    report(AtDraw{at}, values_of_closed_draws(), weight, outcomes);
  }

  // Puts the numbers that are still needed in the form that a state holds. Their runs are then no longer counted.
  void store_numbers(Address at) {
    std::vector<std::uint64_t>& sizes = arithmetic_.run_sizes();
    std::vector<std::optional<std::uint32_t>> new_draw(sizes.size());
    std::uint32_t draws = 0;
    const auto stored = [&](Value value, Need need) {
      const Arithmetic::Line line = arithmetic_.to_line(value);
      if (need != Need::value) return Value::of(0);
      if (sizes[line.draw] == 0) return Value{};
      if (!new_draw[line.draw]) new_draw[line.draw] = draws++;
      const auto [entry, is_new] =
          ids_.try_emplace({line.base, line.slope, *new_draw[line.draw], sizes[line.draw]}, numbers_.size());
      if (is_new) numbers_.push_back(&entry->first);
      return Value{Kind::drawn, entry->second};
    };
    for (std::size_t k = 0; k < memory_.variables().size(); ++k) {
      Value& variable = memory_.variables()[k];
      if (variable.kind == Kind::drawn) variable = stored(variable, liveness_.registers(at)[k]);
    }
    for (std::size_t cell = 0; cell < memory_.cells().size(); ++cell) {
      const Value value = memory_.cells()[cell];
      if (value.kind == Kind::drawn) memory_.write(cell, stored(value, liveness_.arrays(at)[cell / memory_.cards()]));
    }
    for (std::size_t draw = 0; draw < sizes.size(); ++draw) sizes[draw] = new_draw[draw] ? 0 : sizes[draw];
  }

  // An edge has a value for each way in which the runs that it leaves behind could have come out.
  DrawRun values_of_closed_draws() {
    std::int64_t count = 1;
    const std::int64_t first = next_value_;
    bool overflows = false;
    for (const std::uint64_t size : arithmetic_.run_sizes())
      overflows = overflows || __builtin_mul_overflow(count, std::max<std::uint64_t>(size, 1), &count);
    if (overflows || __builtin_add_overflow(first, count, &next_value_)) throw Undecided("too many draws go unused");
    return {first, 1, static_cast<std::uint64_t>(count)};
  }

  struct ReadCell {
    std::size_t cell;
    std::uint64_t written_at;
  };

  Memory& memory_;
  Arithmetic& arithmetic_;
  std::map<OpenNumber, std::int64_t> ids_;
  std::vector<const OpenNumber*> numbers_;  // by id, which is the payload in a state

  std::optional<std::uint32_t> narrowed_;
  std::vector<ReadCell> read_cells_;  // that held a number of the narrowed draw
  std::int64_t next_value_ = 0;
  bool has_drawn_ = false;
  bool has_joined_ = false;
};

// Follows one path, to see how many cases plain exploring would have to keep apart between two draws.
class TrialPath final : Outcomes {
 public:
  bool finds_more_cases_than(std::uint64_t many, PostponingMachine& machine, std::uint64_t most_nodes) {
    machine.start(*this);
    std::uint64_t cases = 1;
    for (std::uint64_t nodes = 0; next_ && nodes < most_nodes && cases <= many; ++nodes) {
      if (machine.has_joined()) return true;
      if (machine.has_drawn()) cases = 1;
      edges_ = 0;
      machine.resume(*std::exchange(next_, std::nullopt), *this);
      cases *= edges_;
    }
    return cases > many;
  }

 private:
  void draw(Place /*place*/, Weight /*total*/) override {}
  void next(const DrawRun& /*draws*/, Weight /*weight*/, std::span<const Shift> /*move*/,
            std::string_view state) override {
    next_ = state;
    ++edges_;
  }
  void end(const DrawRun& /*draws*/, Weight /*weight*/, std::span<const Shift> /*move*/) override { ++edges_; }
  void fault(const DrawRun& /*draws*/, Weight /*weight*/, const Fault& fault) override { throw Undecided(fault.cause); }
  void spend(std::uint64_t steps, std::uint64_t /*bytes*/) override {
    if ((steps_ += steps) > most_trial_steps) throw Undecided("the trial path is too long");
  }

  std::optional<std::string> next_;
  std::uint64_t edges_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace

std::unique_ptr<Machine> postponing_machine(const Source& source, const Compiled& program, int cards) try {
  if (source.options.rand_max) return nullptr;  // the values of a run would not be equally likely
  auto machine = std::make_unique<PostponingMachine>(source, program, cards);
  // Two positions that are drawn together make n^2 cases, and postponing saves none of those.
  const std::uint64_t n = cards;
  const bool helps = until_guesses_hold([&] { return TrialPath().finds_more_cases_than(n * n * n, *machine, 10 + n); });
  return helps ? std::move(machine) : nullptr;
} catch (const Undecided&) {
  return nullptr;
}

}  // namespace shuffleproof::language
