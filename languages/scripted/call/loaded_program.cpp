#include "languages/scripted/call/loaded_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/scripted/bundle.hpp"
#include "languages/scripted/code/limits.hpp"
#include "languages/scripted/lower/lowering.hpp"

namespace shuffleproof::scripted {
namespace {

constexpr std::string_view sort_text =
#include "sort.js.inc"
    ;
constexpr std::string_view python_text =
#include "python.py.inc"
    ;
constexpr std::string_view java_text =
#include "Library.java.inc"
    ;
constexpr std::string_view javascript_text =
#include "javascript.js.inc"
    ;

FunctionId lower(Program& program, Dialect dialect, const std::string& name, std::string_view text, int file) {
  const Node root = parse(dialect, name, text);
  return (dialect == Dialect::python ? lower_python
          : dialect == Dialect::java ? lower_java
                                     : lower_javascript)(program, root, file);
}

void prepare_classes(Interpreter& interpreter, ObjectId first) {
  for (ObjectId id = first; id < interpreter.world.used; ++id) interpreter.prepare(Value::object(id));
}

struct Library {
  Program program;
  World world;

  Library(Dialect dialect, std::string_view text) : program(dialect) {
    Unit unit{Program(dialect)};
    unit.program.files.push_back({"the library"});
    lower(unit.program, Dialect::javascript, "sort.js", sort_text, -1);
    const FunctionId body = lower(unit.program, dialect, "the library", text, -1);
    Interpreter interpreter(unit, {}, Mode::trial);
    interpreter.allow(limits::script_setup_steps);
    interpreter.call_now({.kind = Kind::function, .bits = body}, {}, {});
    prepare_classes(interpreter, 0);
    unit.program.files.clear();
    program = std::move(unit.program);
    world = std::move(interpreter.world);
    world.library_objects = world.used;
  }
};

// Each is made once, when it is first needed.
const Library& library_of(Language language) {
  if (language == Language::python) {
    static const Library python(Dialect::python, python_text);
    return python;
  }
  if (language == Language::java) {
    static const Library java(Dialect::java, java_text);
    return java;
  }
  static const Library javascript(Dialect::javascript, javascript_text);
  return javascript;
}

}  // namespace

LoadedProgram::LoadedProgram(const Source& source)
    : unit{library_of(source.language).program}, options(source.options), library_(library_of(source.language).world) {
  Program& program = unit.program;
  unit.asks_about_function = !options.function.empty();
  for (const BundledFile& file : unbundled(source.text)) {
    const int index = static_cast<int>(program.files.size());
    program.files.push_back({index == 0 ? source.name : file.name});
    try {
      program.files[index].body = lower(program, program.dialect, program.files[index].name, file.text, index);
    } catch (const InputError&) {
      // A file beside it that cannot be parsed is as good as missing.
      if (index == 0) throw;
      program.files.pop_back();
    }
  }
  for (const std::string& declaration : options.fair_draws) {
    const native::FairDraw draw(declaration, INT32_MAX);
    unit.fair_draws.emplace(program.method_symbol(draw.name()), draw);
  }
  counted_loops = counted_loops_of(program);
  library_.modules.resize(program.files.size());
}

void LoadedProgram::charge(std::uint64_t steps) {
  unit.search_steps += steps;
  if (unit.search_steps <= last_search_step) return;
  throw SearchLimit(
      Problem{.source = unit.program.files[0].name,
              .cause = "the search for the shuffle takes too many steps",
              .remedy = unit.asks_about_function ? "move it to a file of its own" : "name it with --function"});
}

bool LoadedProgram::run_setup(Interpreter& interpreter) {
  bool has_arrived = false;
  try {
    has_arrived = interpreter.run(limits::script_setup_steps) == (interpreter.pause ? Stop::pause : Stop::end);
  } catch (const Stuck&) {
    interpreter.world.frames.clear();
  } catch (const Faulted&) {
    interpreter.world.frames.clear();
  }
  charge(std::exchange(interpreter.steps, 0));
  return has_arrived;
}

// The files beside it come first, so that a call never has to start one. Throws Paused.
void LoadedProgram::run_top_level(Interpreter& interpreter) {
  interpreter.allow(limits::script_setup_steps);
  try {
    for (std::size_t file = unit.program.files.size(); file-- > 0;) interpreter.run_file(file);
    prepare_classes(interpreter, interpreter.world.library_objects);
  } catch (const Stuck&) {
    interpreter.world.frames.clear();
  } catch (const Faulted&) {
    interpreter.world.frames.clear();
  }
  charge(std::exchange(interpreter.steps, 0));
}

bool LoadedProgram::is_main(const Function& function) const {
  return !function.parent || (function.is_static && unit.program.text_of(function.name) == "main()");
}

const LoadedProgram::Way& LoadedProgram::way_to(FunctionId function) {
  if (const auto known = ways_.find(function); known != ways_.end()) return known->second;
  Interpreter interpreter(unit, library_, Mode::setup);
  interpreter.pause = unit.program.functions[function].begin;
  bool has_arrived = false;
  try {
    run_top_level(interpreter);
  } catch (const Paused&) {
    has_arrived = true;
  }
  const Symbol main = unit.program.symbol("main()");
  World& world = interpreter.world;
  for (ObjectId id = world.library_objects; !has_arrived && id < world.used && !world.is_in_main; ++id) {
    const Field* field = world.objects[id].field(main);
    if (field == nullptr || !field->value.is(Kind::function)) continue;
    const Function& start = unit.program.functions[field->value.bits];
    if (start.file != 0 || !is_main(start) || start.parameters.size() != 1 || start.rest) continue;
    const Value arguments[] = {Value::unknown(Origin::outside, start.parameters[0].name)};
    world.is_in_main = true;
    interpreter.enter(field->value, Value::object(id), arguments);
    has_arrived = run_setup(interpreter);
  }
  Way& way = ways_[function];
  way.fault = interpreter.first_fault;
  way.seed = world.skipped_seed.line != 0 ? world.skipped_seed : interpreter.poor_seed_in_main;
  if (has_arrived) way.world = std::move(world);
  return way;
}

const World& LoadedProgram::as_module() {
  if (module_) return *module_;
  Interpreter interpreter(unit, library_, Mode::setup);
  interpreter.world.runs_as_main = false;
  run_top_level(interpreter);
  return module_.emplace(std::move(interpreter.world));
}

bool LoadedProgram::is_called_once(FunctionId id, int depth) const {
  constexpr int deepest = 20;
  const Program& program = unit.program;
  const Function& function = program.functions[id];
  if (!function.parent) return true;
  if (depth > deepest || function.name == names::none) return false;
  const Symbol name = function.is_constructor ? function.owner : function.name;
  std::vector<Address> mentions;
  for (Address at = program.first_of_users(); at < program.code.size(); ++at) {
    const Op op = program.code[at].op;
    const bool is_use = op == Op::load || op == Op::load_global || op == Op::load_member || op == Op::get_field ||
                        op == Op::invoke || op == Op::invoke_on;
    const bool is_reference = op == Op::constant && program.constants[program.code[at].a].matches(Value::text(name));
    if ((is_use && program.code[at].name == name) || is_reference) mentions.push_back(at);
  }
  if (is_main(function)) return mentions.empty();
  if (mentions.size() != 1 || !program.code[mentions[0]].is_callee || program.code[mentions[0]].is_in_loop)
    return false;
  // A function comes after those around it.
  const auto around = std::find_if(program.functions.rbegin(), program.functions.rend(), [&](const Function& each) {
    return each.begin <= mentions[0] && mentions[0] < each.end;
  });
  return is_called_once(static_cast<FunctionId>(program.functions.rend() - around - 1), depth + 1);
}

}  // namespace shuffleproof::scripted
