#include "languages/c/interpreter/library/models.hpp"

#include "languages/c/interpreter/library/generators.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "languages/c/interpreter/ir/names.hpp"

namespace shuffleproof::c {
namespace {

std::unordered_map<std::string_view, const Model*> index_of_models() {
  std::unordered_map<std::string_view, const Model*> index;
  for (const std::span<const Model> table :
       {memory_models(), container_models(), hash_models(), math_models(), input_models(), output_models(),
        system_models(), string_models(), random_models()}) {
    for (const Model& model : table) {
      for (std::string_view rest = model.names; !rest.empty();) {
        const std::string_view name = rest.substr(0, rest.find('|'));
        index[name] = &model;
        rest.remove_prefix(std::min(rest.size(), name.size() + 1));
      }
    }
  }
  return index;
}

// The user's own rand() takes over the library's declaration, and so may lack the debug data that marks it as theirs.
bool is_users_own(const Function& function) {
  return function.is_users ||
         (function.has_body && !function.name.starts_with("std::") && !function.name.starts_with("__"));
}

const Model* look_up(const Unit& unit, const Function& function) {
  if (std::ranges::any_of(unit.fair_draws, [&](const FairDraw& draw) { return is_named(function, draw.name()); })) {
    return &fair_draw_model;
  }
  static const auto index = index_of_models();
  const auto found = index.find(function.name);
  if (is_users_own(function) || found == index.end()) return nullptr;
  return found->second->applies == nullptr || found->second->applies(function) ? found->second : nullptr;
}

[[noreturn]] void refuse_unmodelled(const Memory& memory, const Function& function, const Instruction& call) {
  if (function.name.starts_with("__kmpc_")) {
    memory.give_up("this runs in parallel under OpenMP, where the order of its steps is left open",
                   "remove the #pragma");
  }
  if (function.name == gap_function) {
    const std::string file = memory.problem("", "").source;
    for (const Translation& source : memory.context.unit.sources) {
      for (const Diagnostic& gap : source.gaps) {
        const bool is_here =
            gap.file == file || (gap.file == source.files[0].name && file == memory.context.unit.source.name);
        if (is_here && gap.place.line == call.place.line)
          throw Undecided(problem_of_gap(file, gap, source.missing_headers));
      }
    }
    memory.give_up("this could not be compiled");
  }
  const std::string cause = fmt::format("the library's '{}' is not modelled", function.name);
  if (is_compilers(function.name)) memory.give_up(cause);
  // Of the C library's functions, only those with "rand" in their names are draws themselves.
  if (is_in_library(function.full_name) && function.name.find("rand") == std::string::npos)
    memory.give_up(cause, "let the shuffle do without it, and draw with rand()");
  const bool may_draw = call.arguments.size() <= 2 && Program::is_on_numbers(call);
  memory.give_up(
      fmt::format("'{}' is not defined in these files, and is no library function that shuffleproof knows",
                  function.name),
      "define it here, or in one other source that shares a header with this one" +
          (may_draw ? "; " + advice_on_fair_draw(function.name, call.arguments.size(), call.gives_float) : ""));
}

}  // namespace

std::int64_t Call::signed_number(std::size_t index) const {
  const std::uint64_t bits = number(index);
  return sign_extended(bits, std::max<unsigned>(instruction.argument_widths[index], 1));
}

Value Call::pair_of(std::uint64_t first, std::uint64_t second, std::uint32_t size) const {
  // With room for two words it stays a bundle, from which either can be extracted.
  std::array<Cell, 2 * sizeof first> cells;
  spread(Value::number(first), cells.data(), size);
  spread(Value::number(second), &cells[size], size);
  return memory.gather(cells);
}

bool is_named(const Function& function, std::string_view name) {
  if (function.has_body && !is_users_own(function)) return false;
  return function.name == name || function.name.ends_with(fmt::format("::{}", name));
}

const Model* model_of(Unit& unit, Function& function) {
  if (!function.model) function.model = look_up(unit, function);
  return *function.model;
}

Value pass_over(const Call& call) {
  Memory& memory = call.memory;
  Context& context = memory.context;
  const auto is_harmless = [&](Value argument) {
    if (argument.kind != Kind::pointer) return argument.kind == Kind::number || argument.kind == Kind::opaque;
    return argument.ref >= first_global && context.unit.program.global(argument.ref).is_constant;
  };
  const std::string& name = call.callee.name;
  if (!context.may_skip_calls || !Program::is_unused(call.instruction) || name == gap_function ||
      is_in_library(call.callee.full_name) || is_compilers(name) || !std::ranges::all_of(call.arguments, is_harmless))
    refuse_unmodelled(memory, call.callee, call.instruction);
  context.skipped_calls.insert(name);
  doubt_hidden_generators(memory);
  return {};
}

std::string advice_on_fair_draw(const std::string& name, std::size_t parameters, bool gives_real) {
  const char* example = gives_real        ? "()=real"
                        : parameters == 0 ? "()=0..RAND_MAX"
                        : parameters == 1 ? "(k)=0..k-1"
                                          : "(lo,hi)=lo..hi";
  return fmt::format("if '{0}' is a fair draw, say so, as in --random '{0}{1}'", name, example);
}

std::uint64_t rand_max_of(const Source& source) { return source.options.rand_max.value_or(INT32_MAX); }

}  // namespace shuffleproof::c
