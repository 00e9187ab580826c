// The points at which a reduction can watch a run, or take a hand in it. By default each does nothing.
#pragma once

#include <optional>

#include "languages/scripted/code/program.hpp"

namespace shuffleproof::scripted {

class Observer {
 public:
  virtual ~Observer() = default;

  // True if it has done the work of the instruction at this address.
  virtual bool executes(Address /*at*/) { return false; }

  // A cell with this Kind::concealed value is read.
  virtual void reads(Value /*concealed*/) {}
  // The items of a list, or the names of an object's fields, are about to be used.
  virtual void opens(Value /*object*/, bool /*needs_length*/) {}
  // The run depends on whether the object has this field.
  virtual void looks_up(ObjectId /*object*/, Symbol /*name*/) {}
  // The run depends on whether some index is that of this card. False if the reduction cannot allow for that.
  virtual bool names(std::uint32_t /*card*/) { return false; }

  // These give nothing, or false, to leave the work to the interpreter.
  virtual std::optional<Value> find(Value /*list*/, Value /*wanted*/) { return std::nullopt; }
  virtual std::optional<int> compare_keys(Binary /*operation*/, Value /*left*/, Value /*right*/) {
    return std::nullopt;
  }
  virtual bool sorts(Value /*keys*/, Value /*values*/, Value /*is_less*/) { return false; }
};

}  // namespace shuffleproof::scripted
