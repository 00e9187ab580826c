// The machine of a program at one size.
#pragma once

#include <optional>

#include "languages/pseudocode/interpreter.hpp"
#include "languages/shuffle.hpp"

namespace shuffleproof::language {

// A program, ready to run.
struct Compiled {
  explicit Compiled(Code from) : code(std::move(from)), liveness(code) {}

  Code code;
  Liveness liveness;
};

class ProgramMachine : public Machine {
 public:
  // Throws InputError or Undecided if there cannot be so many cards.
  ProgramMachine(const Source& source, const Compiled& program, int cards);

  void start(Outcomes& outcomes) override;
  void resume(std::string_view state, Outcomes& outcomes) override;
  Notes notes() const override { return {.origin = code_.origin, .warnings = code_.warnings}; }

  Interpreter& interpreter() { return interpreter_; }

 protected:
  // Makes the draw at which the loaded state stands: for all its values, or just for these.
  void make_draw(Address at, std::optional<std::span<const DrawRun>> values, Outcomes& outcomes);

  // Tells of a run that has come to a draw, the end or a fault.
  virtual void report(const Stop& stop, const DrawRun& run, Weight weight, Outcomes& outcomes);

  const Code& code_;
  const Liveness& liveness_;
  Interpreter interpreter_;

 private:
  void follow(Address draw, DrawRun run, Weight each, Outcomes& outcomes);

  std::optional<std::uint64_t> rand_max_;
};

}  // namespace shuffleproof::language
