// Any bytes, as a --random declaration, as a function's name, and as the declarations that clang prints.
// Seeds: tests/fuzz/seeds/c_parsers/*
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "languages/c/interpreter/ir/compiler.hpp"
#include "languages/c/interpreter/ir/declared_bounds.hpp"
#include "languages/c/interpreter/ir/names.hpp"
#include "languages/common/fair_draw.hpp"
#include "support/errors.hpp"

namespace shuffleproof::c {
namespace {

int clang_runs = 0;

void require(bool holds) {
  if (!holds) std::abort();
}

// A draw has at most 2^64 values, and the parameters that it is said not to use make no difference.
void try_declaration(const std::string& text) {
  const native::FairDraw draw(text, INT32_MAX);
  require(!draw.name().empty());
  if (draw.is_real()) return;
  for (const native::Exact argument : std::array<native::Exact, 6>{52, 1, 0, -1, INT64_MAX, INT64_MIN}) {
    std::vector<native::Exact> arguments(draw.parameter_count(), argument);
    try {
      const native::FairDraw::Bounds bounds = draw.bounds(arguments);
      require(bounds.high - bounds.low <= UINT64_MAX);
      for (std::size_t index = 0; index < arguments.size(); ++index) arguments[index] = draw.uses(index) ? argument : 7;
      require(draw.bounds(arguments).low == bounds.low && draw.bounds(arguments).high == bounds.high);
    } catch (const Undecided&) {
      // Other arguments may still give bounds.
    }
  }
}

void try_name(const std::string& text) { require(plain_name(text).size() <= text.size()); }

// Each run of clang is slow, so there must be few, however the typedefs are tangled.
void try_declarations(const std::string& text) {
  clang_runs = 0;
  if (const auto bound = declared_bound({.job = {.text = text}}, "shuffle", "deck")) {
    require(*bound > 0 && text.find(std::to_string(*bound) + "]") != std::string::npos);
  }
}

}  // namespace

// Stands in for clang.
std::string print_declarations(const Translation& source, const std::string&) {
  require(++clang_runs <= 10);
  return source.job.text;
}

}  // namespace shuffleproof::c

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shuffleproof;
  for (const auto attempt : {c::try_declaration, c::try_name, c::try_declarations}) {
    try {
      attempt({data, data + size});
    } catch (const InputError&) {
    }
  }
  return 0;
}
