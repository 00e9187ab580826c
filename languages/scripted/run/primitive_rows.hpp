// What the tables in primitives.cpp and list_primitives.cpp are made of. A row may wait for a draw and be run again, so
// it changes nothing before it has all that it needs.
#pragma once

#include <algorithm>

#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {

struct PrimitiveRows {
  using Arguments = std::span<Value>;
  using Self = Interpreter&;

  struct Row {
    std::string_view name;
    int arguments;
    Value (*run)(Self, Arguments);
  };

  static Value whole(Self self, std::int64_t number) {
    return Value::integer(number, self.program.dialect == Dialect::java ? Type::int32 : Type::any);
  }
  static Value text(Self self, std::string_view text) { return Value::text(self.program.symbol(text)); }
  static const std::string& string(Self self, Value value) {
    if (!self.known(value).is(Kind::text)) self.unmodelled("this value in the place of a string");
    return self.program.text_of(value.ref);
  }

  // The languages count other letters in different ways.
  static const std::string& ascii(Self self, Value value) {
    const std::string& letters = string(self, value);
    if (std::ranges::any_of(letters, [](unsigned char letter) { return letter >= 0x80; })) {
      self.unmodelled("taking apart a string that is not ASCII");
    }
    return letters;
  }
};

std::span<const PrimitiveRows::Row> list_primitives();

}  // namespace shuffleproof::scripted
