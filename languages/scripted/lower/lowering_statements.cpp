// The part of Lowering for statements, loops and the ways out of a function.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/scripted/lower/lowering.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::scripted {

void Lowering::statement(const Node& node) {
  if (!node || node.text == ";") return;
  place_ = node.place;
  if (node.is("break_statement") || node.is("continue_statement")) {
    leave(node.part(0).text, node.is("continue_statement"));
  } else if (node.is("throw_statement") || node.is("raise_statement")) {
    throw_statement(node.part(0));
  } else if (node.is("labeled_statement")) {
    labelled(node.part(0), node.part(1));
  } else if (!lower_statement(node)) {
    unmodelled_node(node);
  }
}

void Lowering::statements(std::span<const Node> nodes) {
  const std::uint32_t block = ++blocks_seen_;
  for (const Node& node : nodes) {
    const bool is_marked = !is_library() && context().loops == 0;
    const Address begin = here();
    place_ = node.place;
    if (is_marked) emit(Op::mark);
    statement(node);
    if (!is_marked) continue;
    function().statements.push_back({begin, here(), block, node.last, layout()});
    place_ = node.place;
    emit(Op::mark);
  }
}

void Lowering::loop(Loop& loop) {
  Label top;
  Label again;
  Label broken;
  context().exits.push_back({std::exchange(label_, {}), &broken, &again, true, level()});
  ++context().loops;
  bind(top);
  if (!loop.tests_last) loop.test();
  loop.body();
  bind(again);
  if (loop.step) loop.step();
  if (loop.tests_last) loop.test();
  jump(Op::jump, top);
  context().exits.pop_back();
  bind(loop.done);
  if (loop.otherwise) loop.otherwise();
  --context().loops;
  bind(broken);
}

void Lowering::while_loop(const Node& node, const Part& otherwise) {
  Loop turns{.body = [&] { statement(node["body"]); }, .otherwise = otherwise, .tests_last = node.is("do_statement")};
  turns.test = [&] {
    expression(node["condition"]);
    jump(Op::jump_unless, turns.done);
  };
  loop(turns);
}

void Lowering::for_each(const Part& turn, const Part& otherwise) {
  emit(Op::iterate);
  const Variable iterator = keep();
  Loop turns{.body = turn, .otherwise = otherwise};
  turns.test = [&] {
    load(iterator);
    jump(Op::next, turns.done);
  };
  loop(turns);
}

void Lowering::labelled(const Node& label, const Node& body) {
  Label done;
  context().exits.push_back({label.text, &done, nullptr, false, level()});
  if (body.type.find("for_") != std::string::npos || body.is("while_statement") || body.is("do_statement")) {
    label_ = label.text;
  }
  statement(body);
  context().exits.pop_back();
  bind(done);
}

// An exception ends the path, so a handler is never entered: it only makes that path undecided, and not faulty.
void Lowering::try_statement(const Node& body, bool catches, const Node& otherwise, const Node& finally) {
  if (finally) context().exits.emplace_back();
  context().tries += catches || finally;
  statement(body);
  context().tries -= catches || finally;
  statement(otherwise);
  if (finally) context().exits.pop_back();
  statement(finally);
}

void Lowering::return_statement(const Part& value) {
  value();
  const Instruction& last = program_.code[here() - 1 - (program_.code.back().op == Op::convert)];
  const bool has_value = last.op != Op::constant || !program_.constants[last.a].is_nothing();
  if (std::ranges::count(context().exits, nullptr, &Exit::on_break) > 0) {
    unmodelled("leaving a 'try' that has a 'finally'");
  }
  emit(Op::return_value, has_value, static_cast<int>(context().function));
}

void Lowering::throw_statement(const Node& thrown) {
  std::string_view name = thrown.text.substr(0, std::min<std::size_t>(thrown.text.find_first_of("(\n"), 60));
  if (name.starts_with("new ")) name.remove_prefix(4);
  emit_named(Op::fail, fmt::format("this throws {}", name.empty() ? "an exception" : printable(name)), true);
}

void Lowering::yield(const Part& value) {
  function().is_generator = true;
  value();
  emit(Op::yield);
}

void Lowering::default_value(const Variable& parameter, const Part& value) {
  Label given;
  integer(parameter.slot);
  primitive("is_left_out", 1);
  jump(Op::jump_unless, given);
  value();
  store(parameter);
  emit(Op::pop);
  bind(given);
}

}  // namespace shuffleproof::scripted
