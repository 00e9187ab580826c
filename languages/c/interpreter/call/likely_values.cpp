#include "languages/c/interpreter/call/likely_values.hpp"

#include <algorithm>
#include <cstdlib>

#include "languages/c/interpreter/library/models.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

constexpr int made_up_card_bytes = 12;

std::vector<std::int64_t> constants_compared_in(const Body& body) {
  std::vector<std::int64_t> found;
  for (const Instruction& each : body.instructions) {
    if (each.opcode != Opcode::compute || each.operation.width != 1 || each.b >= 0) continue;
    if (const Value constant = body.constants[~each.b]; constant.kind == Kind::number)
      found.push_back(sign_extended(constant.bits, each.operation.operand_width));
  }
  return found;
}

}  // namespace

// What a menu tests for is among the constants with which the callers compare.
std::vector<std::int64_t> likely_answers(CallBuilder& builder) {
  std::vector<std::int64_t> answers{1, 2, 'y', '\n', 3, 0};
  for (Function* caller : builder.unit.program.users_functions()) {
    if (caller != &builder.function && !builder.graph.reaches(*caller, builder.function)) continue;
    std::ranges::copy_if(constants_compared_in(builder.unit.program.body(*caller)), std::back_inserter(answers),
                         [](std::int64_t key) { return (key >= 0 && key < 10) || (key >= '0' && key <= 'z'); });
  }
  return answers;
}

std::vector<GivenValue> likely_values(CallBuilder& builder, const CallRecord& record, const std::string& name) {
  if (is_draw(name)) return {{name, Role::number, 0}};
  // A loop that tests for the end before it reads makes one card more.
  if (name == length_of_input)
    return takes_count(record) ? std::vector<GivenValue>{}
                               : std::vector<GivenValue>{{name, Role::count, 0}, {name, Role::count, -1}};
  std::vector<GivenValue> found;
  const auto add = [&](Role role, std::int64_t number = 0) {
    if (std::ranges::count(found, GivenValue{name, role, number}) == 0) found.push_back({name, role, number});
  };
  const std::vector<Sequence>& sequences = builder.variables.sequences;
  const auto sequence = std::ranges::find(sequences, name, &Sequence::label);
  if (is_input(name)) {
    if (!takes_count(record)) add(Role::count);
    for (const std::int64_t answer : likely_answers(builder)) add(Role::number, answer);
  } else if (std::ranges::count(builder.variables.scalars, name, &Scalar::name) > 0) {
    add(Role::count);
    if (record.card_bytes > 0) add(Role::number, record.card_bytes);
    add(Role::unchanged);
    add(Role::number, 0);
  } else if (sequence != sequences.end()) {
    const bool is_pointer = sequence->holder == Holder::pointer;
    if (record.makes_up_cards && sequence->type->form == Form::pointer) add(Role::end);
    if (is_pointer) add(Role::room);
    if (sequence->holder != Holder::chain) add(Role::zeros);
    if (!sequence->is_contiguous()) add(Role::empty);
  }
  return found;
}

std::vector<GivenValue> last_resorts(CallBuilder& builder, const std::string& name) {
  const auto scalar = std::ranges::find(builder.variables.scalars, name, &Scalar::name);
  if (scalar == builder.variables.scalars.end()) return {};
  std::vector<GivenValue> found;
  for (const StatedArgument& stated : builder.stated_arguments(*scalar))
    found.push_back({name, Role::number, stated.number});
  found.push_back({name, Role::number, 1});
  for (const std::int64_t constant : constants_compared_in(builder.unit.program.body(builder.function))) {
    if (std::abs(constant) > limits::cards) found.push_back({name, Role::number, constant});
  }
  return found;
}

std::vector<int> likely_card_sizes(const CallBuilder& builder, Memory& memory, const Sequence& sequence) {
  std::vector<int> sizes;
  for (const Scalar& scalar : builder.variables.scalars) {
    if (!scalar.path.is_parameter() || !sequence.path.is_parameter()) continue;
    const std::int64_t size = integer_in(memory, scalar).value_or(made_up_card_bytes);
    if (size > 0 && size <= UINT16_MAX && std::ranges::count(sizes, size) == 0)
      sizes.insert(sizes.begin(), static_cast<int>(size));
  }
  return sizes;
}

}  // namespace shuffleproof::c
