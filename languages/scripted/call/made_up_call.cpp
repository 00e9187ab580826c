#include "languages/scripted/call/made_up_call.hpp"

#include <algorithm>

#include "languages/scripted/code/limits.hpp"

namespace shuffleproof::scripted {
namespace {

class Maker {
 public:
  Maker(LoadedProgram& loaded, Interpreter& interpreter, const std::map<Symbol, Value>& given)
      : loaded_(loaded), it_(interpreter), program_(interpreter.program), given_(given) {}

  // Pushes its frame.
  bool enter(FunctionId id, int depth) {
    const Function& function = program_.functions[id];
    if (depth > deepest || !function.parent) return false;
    const LayoutId outer = program_.layouts[function.layout].outer.value_or(0);
    const auto is_its_scope = [&](const Object& object) {
      return object.shape == Shape::scope && object.site == outer;
    };
    if (!newest(is_its_scope) && enter(*function.parent, depth + 1)) loaded_.run_setup(it_);
    const std::optional<Value> scope = newest(is_its_scope);
    if (!scope) return false;
    start({.kind = Kind::function, .ref = scope->ref, .bits = id}, receiver_of(id, depth), depth);
    return true;
  }

 private:
  static constexpr int deepest = 4;

  template <class Test>
  std::optional<Value> newest(const Test& test) {
    for (ObjectId id = it_.world.used; id-- > 0;) {
      if (test(it_.world.objects[id])) return Value::object(id);
    }
    return std::nullopt;
  }

  bool stands_for(Value value, FunctionId id) {
    if (program_.dialect == Dialect::javascript && it_.has_shape(value, Shape::klass)) value = it_.at(value).items[0];
    return value.is(Kind::function) && value.bits == id;
  }

  Value receiver_of(FunctionId id, int depth) {
    const Function& function = program_.functions[id];
    if (function.receiver == Receiver::none) return {};
    const auto holder_of = [&](bool as_constructor) {
      return newest([&](const Object& object) {
        return (program_.dialect != Dialect::python || object.shape == Shape::klass) &&
               std::ranges::any_of(object.fields, [&](const Field& field) {
                 return (field.name == names::constructor) == as_constructor && stands_for(field.value, id);
               });
      });
    };
    // Every plain function of JavaScript's is the constructor of its own prototype, so that comes last.
    std::optional<Value> found = holder_of(false);
    if (!found) found = holder_of(true);
    if (!found) return {};
    const Value holder = *found;
    if (function.is_static) return holder;
    if (program_.dialect != Dialect::javascript)
      return function.is_constructor ? blank(holder) : instance_of(holder, depth);
    const Field* klass = it_.at(holder).field(names::constructor);
    if (klass == nullptr || !it_.has_shape(klass->value, Shape::klass)) return holder;
    return stands_for(klass->value, id) || holder.ref < it_.world.library_objects ? blank(holder)
                                                                                  : instance_of(klass->value, depth);
  }

  Value blank(Value parent) {
    return it_.allocate(it_.find_member(parent, names::is_list).field != nullptr ? Shape::list : Shape::instance,
                        parent);
  }

  // From the constructor that needs the least.
  Value instance_of(Value klass, int depth) {
    const bool is_javascript = program_.dialect == Dialect::javascript;
    const Value made = blank(is_javascript ? it_.at(klass).field(names::prototype)->value : klass);
    Value constructor = is_javascript ? it_.at(klass).items[0] : Value{};
    if (const Field* field = it_.find_member(klass, names::python_constructor).field) constructor = field->value;
    for (const Field& field : it_.at(klass).fields) {
      if (field.name != names::java_constructor || !field.value.is(Kind::function)) continue;
      const auto needs = [&](Value each) { return program_.functions[each.bits].parameters.size(); };
      if (!constructor.is(Kind::function) || needs(field.value) < needs(constructor)) constructor = field.value;
    }
    const bool can_run = constructor.is(Kind::function) && depth < deepest;
    if (can_run) start(constructor, made, depth + 1);
    if (!can_run || !loaded_.run_setup(it_)) it_.at(made).missing = Value::unknown(Origin::argument, names::self);
    return made;
  }

  Value argument(const Parameter& parameter, int depth) {
    if (const auto found = given_.find(parameter.name); found != given_.end()) return found->second;
    if (parameter.has_default) return {};
    const Declared& type = parameter.declared;
    if (type.name != names::none && type.dimensions == 0) {
      const Value klass = it_.global_class(type.name);
      const bool is_generator = klass.is(Kind::object) && it_.find_member(klass, names::flaw).field != nullptr;
      const bool is_users = it_.has_shape(klass, Shape::klass) && klass.ref >= it_.world.library_objects &&
                            program_.classes.contains(type.name);
      if (is_generator || (is_users && depth == 0)) return instance_of(klass, depth + 1);
    }
    return Value::unknown(Origin::argument, parameter.name);
  }

  void start(Value callee, Value self, int depth) {
    const Function& function = program_.functions[callee.bits];
    const bool has_self = function.dialect == Dialect::python && !self.is(Kind::unset);
    std::vector<Value> arguments;
    for (std::size_t index = has_self; index < function.rest.value_or(function.parameters.size()); ++index) {
      arguments.push_back(argument(function.parameters[index], depth));
    }
    it_.world.stack.clear();
    it_.allow(limits::script_setup_steps);
    it_.enter(callee, self, arguments);
    if (!function.is_generator) return;
    const Value state = it_.at(it_.world.stack.back()).items[0];
    it_.world.stack.clear();
    it_.world.frames.push_back({static_cast<FunctionId>(callee.bits), function.begin, state.ref});
  }

  LoadedProgram& loaded_;
  Interpreter& it_;
  Program& program_;
  const std::map<Symbol, Value>& given_;
};

}  // namespace

bool make_up_call(LoadedProgram& loaded, Interpreter& interpreter, FunctionId function,
                  const std::map<Symbol, Value>& given) try {
  return Maker(loaded, interpreter, given).enter(function, 0);
} catch (const Faulted&) {
  return false;
}

bool is_assigned_elsewhere(const Program& program, const Function& function, Symbol name) {
  for (Address at = program.first_of_users(); at < program.code.size(); ++at) {
    const Instruction& instruction = program.code[at];
    const bool is_store = instruction.op == Op::set_field || instruction.op == Op::store_member ||
                          (instruction.op == Op::store && instruction.b > 0);
    if (is_store && instruction.name == name && (at < function.begin || at >= function.end)) return true;
  }
  return false;
}

}  // namespace shuffleproof::scripted
