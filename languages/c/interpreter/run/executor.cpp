#include "languages/c/interpreter/run/executor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/c/interpreter/library/models.hpp"
#include "languages/c/interpreter/run/arithmetic.hpp"
#include "languages/c/interpreter/run/observer.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

bool is_from_card(Value pointer) {
  return pointer.kind == Kind::opaque && Opaque::of(pointer.ref).reason == Unknown::card_value;
}

class Executor {
 public:
  Executor(Memory& memory, const Until& until)
      : memory_(memory),
        state_(memory.state),
        until_(until),
        was_running_(std::exchange(memory.is_running, true)),
        was_observed_(std::exchange(memory.is_observed, memory.context.observer != nullptr)) {}
  ~Executor() {
    memory_.is_running = was_running_;
    memory_.is_observed = was_observed_;
  }
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;

  Stop run() {
    std::uint64_t& steps = memory_.context.steps;
    const std::uint64_t last_step = steps + until_.steps;
    const bool checks_order = memory_.context.is_in_call;
    Observer* const observer = memory_.context.observer;
    for (bool is_first = true;; is_first = false, ++steps) {
      if (state_.draw && observer != nullptr) observer->meet_draw(memory_);
      if (state_.draw) return Stop::draw;
      if (state_.frames.empty()) return Stop::end;
      frame_ = &state_.frames.back();
      registers_ = state_.registers.data() + frame_->first_register;
      const Instruction& instruction = frame_->instruction();
      if (until_.pauses && state_.frames.size() == 1 && (*until_.pauses)[frame_->next] &&
          !(is_first && until_.passes_first_pause)) {
        return Stop::pause;
      }
      if (instruction.opcode == Opcode::jump && steps >= last_step && !is_first) return Stop::step_limit;
      if (checks_order) {
        memory_.is_in_unordered = instruction.is_unordered || frame_->is_in_unordered;
        if (instruction.ends_unordered >= 0) memory_.check_order(instruction);
      }
      if (observer != nullptr &&
          observer->executes(memory_, instruction, (*this)[instruction.a], (*this)[instruction.b]))
        continue;
      if (instruction.opcode != Opcode::call) {
        execute(instruction);
      } else if (const Function* entered = call(instruction); entered && entered == until_.function) {
        return Stop::arrival;
      }
    }
  }

 private:
  Value operator[](Operand operand) const {
    return operand >= 0 ? registers_[operand] : frame_->body->constants[~operand];
  }

  void execute(const Instruction& instruction) {
    const Value a = (*this)[instruction.a];
    const Value b = (*this)[instruction.b];
    const auto size = static_cast<std::uint32_t>(instruction.size);
    Value result = a;
    switch (instruction.opcode) {
      case Opcode::compute:
        result = compute(memory_, instruction.operation, a, b);
        break;
      case Opcode::select:
        result = is_true(a) ? b : (*this)[instruction.c];
        break;
      case Opcode::allocate:
        result = allocate(instruction, memory_.number(a));
        break;
      case Opcode::load:
        result = is_from_card(a) ? a : load(instruction, memory_.address(a));
        break;
      case Opcode::store:
        memory_.store(memory_.address(a), b, size);
        break;
      case Opcode::copy_bytes:
        memory_.copy(memory_.address(a), memory_.address(b), size);
        break;
      case Opcode::offset:
        result = offset_pointer(memory_, a, b, instruction.operation.operand_width, instruction.size);
        break;
      case Opcode::confine:
        if (a.kind == Kind::opaque) memory_.miss(Opaque::of(a.ref));
        if (a.kind == Kind::pointer) result = memory_.confined(Address::of(a), size).value();
        break;
      case Opcode::extract:
        if (a.kind != Kind::bundle) break;
        result = memory_.gather(std::span(state_.objects[a.ref].object->cells).subspan(instruction.c, size));
        break;
      case Opcode::jump:
        frame_->next = instruction.c;
        return;
      case Opcode::branch:
        frame_->next = is_true(a) ? instruction.c : frame_->next + 1;
        return;
      case Opcode::give_back:
        return leave(a);
      case Opcode::declare:
        if (state_.frames.size() == 1 && instruction.c < std::ssize(state_.variables))
          state_.variables[instruction.c] = a;
        break;
      case Opcode::unreachable:
        memory_.fail(FaultKind::other, "this point must never be reached", "a function may lack its return statement");
      case Opcode::unsupported:
        memory_.give_up(fmt::format("{} is not modelled", memory_.context.unit.program.name_of(instruction)));
      default:
        break;
    }
    if (instruction.result >= 0) registers_[instruction.result] = result;
    ++frame_->next;
  }

  bool is_true(Value condition) { return (memory_.number(condition) & 1) != 0; }

  Value allocate(const Instruction& instruction, std::uint64_t count) {
    const std::uint64_t size = std::min<std::uint64_t>(count, limits::c_object_bytes + 1) * instruction.size;
    const Address address = memory_.allocate(size, Storage::stack, frame_->body->sites[instruction.c]);
    state_.locals.push_back(address.object);
    return address.value();
  }

  Value load(const Instruction& instruction, Address address) {
    if (instruction.size == 0) return {};
    const std::span<const Cell> cells = memory_.read(address, instruction.size);
    if (instruction.unset_bytes == UnsetBytes::zeroed) {
      std::vector<Cell> zeroed(cells.begin(), cells.end());
      for (Cell& cell : zeroed) cell.kind = cell.kind == Kind::unset ? Kind::number : cell.kind;
      return memory_.gather(zeroed);
    }
    const Value value = memory_.gather(cells);
    if (value.kind == Kind::unset && instruction.unset_bytes == UnsetBytes::refused) {
      const Object* object = memory_.object_at(address);
      memory_.fail(FaultKind::never_set,
                   fmt::format("this reads a value of {} that was never set", object ? object->site->name : "a global"),
                   "set it first, or skip it");
    }
    return value;
  }

  void leave(Value result) {
    while (state_.locals.size() > frame_->first_local) {
      memory_.release(state_.locals.back());
      state_.locals.pop_back();
    }
    state_.registers.resize(frame_->first_register);
    state_.frames.pop_back();
    std::erase_if(state_.accesses, [&](const Access& access) { return access.frame >= state_.frames.size(); });
    if (state_.frames.empty()) {
      state_.result = result;
    } else {
      finish_call(state_, result);
    }
  }

  // Gives the function that was entered, or null if a model stood in for it.
  const Function* call(const Instruction& instruction) {
    Unit& unit = memory_.context.unit;
    const Address target = memory_.address((*this)[instruction.a]);
    if (target.object < first_global || !unit.program.global(target.object).is_function) {
      memory_.fail(FaultKind::other, "this calls something that is not a function");
    }
    Function* callee = &unit.program.function(target.object);
    arguments_.clear();
    for (const Operand operand : instruction.arguments) arguments_.push_back((*this)[operand]);
    if (const Model* model = model_of(unit, *callee)) {
      Call modelled{memory_, *callee, instruction, arguments_};
      if (const std::optional<Value> result = model->run(modelled)) {
        if (!state_.draw) finish_call(state_, *result);
        return nullptr;
      }
    }
    if (!callee->has_body) {
      Function* stand_in = unit.program.from_runtime(*callee);
      if (stand_in == nullptr) {
        finish_call(state_, pass_over({memory_, *callee, instruction, arguments_}));
        return nullptr;
      }
      callee = stand_in;
    }
    enter(memory_, *callee, arguments_);
    return callee;
  }

  Memory& memory_;
  State& state_;
  const Until& until_;
  bool was_running_;
  bool was_observed_;
  Frame* frame_ = nullptr;
  Value* registers_ = nullptr;
  std::vector<Value> arguments_;
};

}  // namespace

Stop run(Memory& memory, const Until& until) try {
  return Executor(memory, until).run();
} catch (const DrawNeeded& needed) {
  memory.context.observer->resume_postponed(memory, needed);
  return Stop::draw;
}

void enter(Memory& memory, Function& function, std::span<const Value> arguments) {
  State& state = memory.state;
  if (state.frames.size() >= limits::c_call_depth) {
    memory.give_up(fmt::format("calls go more than {} deep", limits::c_call_depth), "the recursion may have no end");
  }
  const Body& body = memory.context.unit.program.body(function);
  const auto first_register = static_cast<std::uint32_t>(state.registers.size());
  if (state.frames.empty()) state.variables.assign(body.variables.size(), {});
  const bool is_in_unordered =
      !state.frames.empty() && (state.frames.back().is_in_unordered || state.frames.back().instruction().is_unordered);
  state.frames.push_back(
      {&function, &body, 0, first_register, static_cast<std::uint32_t>(state.locals.size()), is_in_unordered});
  state.registers.resize(first_register + body.registers);
  std::copy_n(arguments.begin(), std::min(arguments.size(), body.parameters.size()),
              state.registers.begin() + first_register);
  memory.context.steps += body.registers / 16;
}

void answer_draw(Memory& memory, std::optional<Exact> value) {
  State& state = memory.state;
  state.settled.clear();
  if (!value && state.draw) state.domain = std::make_shared<const Domain>(Domain{state.draw->values()});
  if (!state.draw || state.draw->origin == Draw::Origin::call) return finish_call(state, drawn_value(memory, value));
  state.draw.reset();
  memory.context.observer->answer(memory, value);
}

void finish_call(State& state, Value result) {
  Frame& frame = state.frames.back();
  const Instruction& call = frame.instruction();
  if (result.kind == Kind::number && call.operation.width != 0)
    result.bits = low_bits(result.bits, call.operation.width);
  state.registers[frame.first_register + call.result] = result;
  state.draw.reset();
  ++frame.next;
}

// SplitMix64.
Exact TrialDraws::next(const Draw& draw) {
  ++count_;
  std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return draw.low + (bits ^ bits >> 31) % draw.values().count;
}

Stop run_through_draws(Memory& memory, TrialDraws& draws, Until until) {
  const std::uint64_t last_step = memory.context.steps + until.steps;
  while (true) {
    if (memory.state.draw) answer_draw(memory, draws.next(*memory.state.draw));
    until.steps = last_step - std::min(last_step, memory.context.steps);
    if (const Stop stop = run(memory, until); stop != Stop::draw) return stop;
    until.passes_first_pause = false;
  }
}

}  // namespace shuffleproof::c
