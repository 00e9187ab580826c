// What the interpreter tells a reduction about a run. Ordinary exploring has no observer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "enumerate/graph/machine.hpp"
#include "languages/pseudocode/code.hpp"
#include "languages/pseudocode/value.hpp"

namespace shuffleproof::language {

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void begin_run() {}
  virtual void read(std::size_t first_cell, std::size_t count) = 0;

  // Returns what is to be stored.
  virtual Value write(std::size_t cell, Value value) = 0;

  // Whether the card in this slot has this value, if the observer knows which card that is.
  virtual std::optional<bool> has_value(Slot /*slot*/, std::int64_t /*value*/) { return std::nullopt; }

  // Of a move, a sort or a riffle, which is not carried out. The observer must stand in for it, or throw.
  virtual void rearrange(const Instruction& instruction) = 0;
};

// For a caller that looks at each stop itself, and wants to be told only of the work.
class WorkMeter : public Outcomes {
 private:
  void draw(Place /*place*/, Weight /*total*/) override {}
  void next(const DrawRun& /*draws*/, Weight /*weight*/, std::span<const Shift> /*move*/,
            std::string_view /*state*/) override {}
  void end(const DrawRun& /*draws*/, Weight /*weight*/, std::span<const Shift> /*move*/) override {}
  void fault(const DrawRun& /*draws*/, Weight /*weight*/, const Fault& /*fault*/) override {}
};

}  // namespace shuffleproof::language
