// Turns one of LLVM's functions into a Body. What is not understood becomes an instruction that says so if it is run.
#include <llvm/Config/llvm-config.h>

#include <algorithm>

#include "languages/c/interpreter/ir/idioms.hpp"
#include "languages/c/interpreter/ir/llvm_operations.hpp"
#include "languages/c/interpreter/ir/reader.hpp"

namespace shuffleproof::c {
namespace {

LLVMValueRef case_value(LLVMValueRef instruction, unsigned successor) {
#if LLVM_VERSION_MAJOR >= 22
  return LLVMGetSwitchCaseValue(instruction, successor);
#else
  return LLVMGetOperand(instruction, 2 * successor);
#endif
}

class Decoder {
 public:
  Decoder(Program::Reader& reader, const Function& function) : reader_(reader), function_(function) {}

  Body run() && {
    if (function_.is_users) reader_.debug_info.read_signature(function_, body_);
    read_parameters();
    for (block_ = LLVMGetFirstBasicBlock(function_.original); block_; block_ = LLVMGetNextBasicBlock(block_)) {
      starts_[block_] = static_cast<std::int32_t>(body_.instructions.size());
      for (current_ = LLVMGetFirstInstruction(block_); current_; current_ = LLVMGetNextInstruction(current_)) {
        if (const Place place = place_of(current_); place.line > 0) place_ = place;
        if (function_.is_users) read_declarations();
        read_instruction();
      }
    }
    for (const Jump& jump : jumps_) body_.instructions[jump.index].c = starts_.at(jump.target);
    body_.parameter_variables = std::min(body_.parameter_variables, body_.variables.size());
    return std::move(body_);
  }

 private:
  struct Jump {
    std::size_t index;
    LLVMBasicBlockRef target;
  };

  Operand new_register() { return static_cast<Operand>(body_.registers++); }

  Operand constant(Value value) {
    body_.constants.push_back(value);
    return ~static_cast<Operand>(body_.constants.size() - 1);
  }

  Operand operand(LLVMValueRef value) {
    if (const auto known = operands_.find(value); known != operands_.end()) return known->second;
    if (LLVMIsAInstruction(value)) return operands_[value] = new_register();
    if (const std::optional<Value> found = LLVMIsAConstant(value) ? reader_.constant(value) : std::nullopt) {
      return operands_[value] = constant(*found);
    }
    emit({});
    return no_operand;
  }
  Operand operand(unsigned index) { return operand(LLVMGetOperand(current_, index)); }
  Operand result() { return operand(current_); }
  std::uint64_t stored_size(LLVMValueRef value) const { return LLVMStoreSizeOfType(reader_.layout, LLVMTypeOf(value)); }

  void emit(Instruction instruction) {
    instruction.place = place_;
    instruction.original = current_;
    body_.instructions.push_back(std::move(instruction));
  }

  void allocate(Operand into, std::string_view name, LLVMTypeRef type, Operand count) {
    body_.sites.push_back(reader_.site(name.substr(0, name.find('.')), type));
    site_of_[into] = body_.sites.size() - 1;
    if (count >= 0) body_.sites.back().stride = static_cast<std::uint32_t>(reader_.size_of(type));
    body_.sites.back().is_engine &= count < 0;
    emit({.opcode = Opcode::allocate,
          .result = into,
          .a = count,
          .c = static_cast<std::int32_t>(site_of_[into]),
          .size = body_.sites.back().is_engine ? generator_size : reader_.size_of(type)});
  }

  LLVMTypeRef type_attribute(unsigned parameter, std::string_view name) const {
    const unsigned kind = LLVMGetEnumAttributeKindForName(name.data(), name.size());
    LLVMAttributeRef attribute = LLVMGetEnumAttributeAtIndex(function_.original, parameter + 1, kind);
    return attribute == nullptr ? nullptr : LLVMGetTypeAttributeValue(attribute);
  }

  void read_parameters() {
    place_ = {function_.line};
    body_.registers = LLVMCountParams(function_.original);
    body_.parameters.resize(body_.registers);
    for (Operand index = 0; index < std::ssize(body_.parameters); ++index) {
      LLVMValueRef parameter = LLVMGetParam(function_.original, index);
      operands_[parameter] = index;
      LLVMTypeRef type = LLVMTypeOf(parameter);
      if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind) body_.parameters[index].width = width_of(type);
      if (LLVMTypeRef returned = type_attribute(index, "sret")) {
        body_.parameters[index].result_size = static_cast<std::uint32_t>(reader_.size_of(returned));
      }
      if (LLVMTypeRef copied = type_attribute(index, "byval")) {
        const Operand copy = operands_[parameter] = new_register();
        allocate(copy, llvm_name(parameter), copied, constant(Value::number(1)));
        emit({.opcode = Opcode::copy_bytes, .a = copy, .b = index, .size = reader_.size_of(copied)});
      }
    }
  }

  void read_declarations() {
    for (const Declaration& declaration : reader_.debug_info.declarations_at(current_)) {
      const Operand address = operand(object_behind(declaration.address));
      if (site_of_.contains(address)) body_.sites[site_of_[address]].name = "'" + declaration.variable.name + "'";
      emit({.opcode = Opcode::declare, .a = address, .c = static_cast<std::int32_t>(body_.variables.size())});
      body_.variables.push_back(declaration.variable);
    }
  }

  // Each phi has a second register, which the blocks before it fill as they end.
  Operand incoming(LLVMValueRef phi) {
    const auto [entry, is_new] = incoming_.try_emplace(phi);
    return is_new ? entry->second = new_register() : entry->second;
  }

  void go_to(LLVMBasicBlockRef target, std::optional<Operand> condition = std::nullopt) {
    for (LLVMValueRef phi = LLVMGetFirstInstruction(target); LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
      for (unsigned index = 0; index < LLVMCountIncoming(phi); ++index) {
        if (LLVMGetIncomingBlock(phi, index) != block_) continue;
        emit({.opcode = Opcode::copy, .result = incoming(phi), .a = operand(LLVMGetIncomingValue(phi, index))});
      }
    }
    jumps_.push_back({body_.instructions.size(), target});
    emit({.opcode = condition ? Opcode::branch : Opcode::jump, .a = condition.value_or(no_operand)});
  }

  // It is never run past, but the order of calls depends on where it may lead.
  void read_unmodelled() {
    emit({});
    const unsigned ways = LLVMIsATerminatorInst(current_) ? LLVMGetNumSuccessors(current_) : 0;
    for (unsigned way = 0; way < ways; ++way)
      go_to(LLVMGetSuccessor(current_, way), way + 1 < ways ? std::optional(new_register()) : std::nullopt);
  }

  void read_switch() {
    const std::uint8_t width = width_of(LLVMTypeOf(LLVMGetOperand(current_, 0)));
    if (width == 0) return read_unmodelled();
    for (unsigned index = 1; index < LLVMGetNumSuccessors(current_); ++index) {
      const Operand matches = new_register();
      emit({.opcode = Opcode::compute,
            .operation = {Op::ucompare, 1, width, equal},
            .result = matches,
            .a = operand(0U),
            .b = operand(case_value(current_, index))});
      go_to(LLVMGetSuccessor(current_, index), matches);
    }
    go_to(LLVMGetSwitchDefaultDest(current_));
  }

  void read_call() {
    const bool is_hint = llvm_name(LLVMGetCalledValue(current_)) == "llvm.experimental.noalias.scope.decl";
    if (is_hint || LLVMIsADbgInfoIntrinsic(current_)) return;
    LLVMTypeRef type = LLVMTypeOf(current_);
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    Instruction call{.opcode = Opcode::call,
                     .operation = {.width = width_of(type)},
                     .gives_float = kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind,
                     .result = result(),
                     .a = operand(LLVMGetCalledValue(current_))};
    for (unsigned index = 0; index < LLVMGetNumArgOperands(current_); ++index) {
      call.arguments.push_back(operand(index));
      call.argument_widths.push_back(width_of(LLVMTypeOf(LLVMGetOperand(current_, index))));
    }
    emit(std::move(call));
    if (LLVMIsAInvokeInst(current_)) go_to(LLVMGetNormalDest(current_));
  }

  void read_element_pointer() {
    Operand address = operand(0U);
    const auto advance = [&](Instruction step) {
      step.a = address;
      address = step.result = new_register();
      emit(std::move(step));
    };
    if (const std::uint64_t bytes = array_of_global_struct(reader_, current_))
      advance({.opcode = Opcode::confine, .size = bytes});
    for (const Program::Reader::Step& step : reader_.steps_of(current_)) {
      if (step.index ? !LLVMIsNull(step.index) : step.bytes > 0) {
        const std::uint8_t width = step.index ? width_of(LLVMTypeOf(step.index)) : 64;
        advance({.opcode = Opcode::offset,
                 .operation = {.operand_width = width},
                 .b = step.index ? operand(step.index) : constant(Value::number(1)),
                 .size = step.bytes});
      }
      if (step.array_bytes > 0) advance({.opcode = Opcode::confine, .size = step.array_bytes});
    }
    emit({.opcode = Opcode::copy, .result = result(), .a = address});
  }

  void read_arithmetic(Operation operation) {
    const Op op = operation.op;
    if (operation.width == 0 || operation.operand_width == 0) return emit({});
    if ((op == Op::trunc || op == Op::zext) && operation.width == operation.operand_width) {
      return emit({.opcode = Opcode::copy, .result = result(), .a = operand(0U)});
    }
    if (chooses_paired_draws(function_, operation)) {
      return emit({.opcode = Opcode::copy, .result = result(), .a = constant(Value::number(0))});
    }
    emit({.opcode = Opcode::compute,
          .operation = operation,
          .result = result(),
          .a = operand(0U),
          .b = operation.is_unary() ? constant(Value::number(0)) : operand(1U)});
  }

  void read_extraction() {
    LLVMTypeRef whole = LLVMTypeOf(LLVMGetOperand(current_, 0));
    if (LLVMGetNumIndices(current_) != 1 || !is_struct(whole)) return emit({});
    emit({.opcode = Opcode::extract,
          .result = result(),
          .a = operand(0U),
          .c = static_cast<std::int32_t>(LLVMOffsetOfElement(reader_.layout, whole, *LLVMGetIndices(current_))),
          .size = stored_size(current_)});
  }

  void read_instruction() {
    if (const std::optional<Operation> operation = operation_of(current_)) return read_arithmetic(*operation);
    switch (LLVMGetInstructionOpcode(current_)) {
      case LLVMAlloca:
        return allocate(result(), llvm_name(current_), LLVMGetAllocatedType(current_), operand(0U));
      case LLVMLoad:
        return emit({.opcode = Opcode::load,
                     .operation = {.width = width_of(LLVMTypeOf(current_))},
                     .unset_bytes = treatment_of_unset_bytes(reader_, function_, current_),
                     .result = result(),
                     .a = operand(0U),
                     .size = stored_size(current_)});
      case LLVMStore:
        return emit({.opcode = Opcode::store,
                     .a = operand(1U),
                     .b = operand(0U),
                     .size = stored_size(LLVMGetOperand(current_, 0))});
      case LLVMGetElementPtr:
        return read_element_pointer();
      case LLVMBitCast:
      case LLVMFreeze:
        return emit({.opcode = Opcode::copy, .result = result(), .a = operand(0U)});
      case LLVMPHI:
        return emit({.opcode = Opcode::copy, .result = result(), .a = incoming(current_)});
      case LLVMSelect:
        return emit(
            {.opcode = Opcode::select, .result = result(), .a = operand(0U), .b = operand(1U), .c = operand(2U)});
      case LLVMExtractValue:
        return read_extraction();
      case LLVMCall:
      case LLVMInvoke:
        return read_call();
      case LLVMBr:
        if (LLVMGetNumSuccessors(current_) == 1) return go_to(LLVMGetSuccessor(current_, 0));
        go_to(LLVMGetSuccessor(current_, 0), operand(LLVMGetCondition(current_)));
        return go_to(LLVMGetSuccessor(current_, 1));
      case LLVMSwitch:
        return read_switch();
      case LLVMRet:
        return emit({.opcode = Opcode::give_back, .a = LLVMGetNumOperands(current_) > 0 ? operand(0U) : no_operand});
      case LLVMUnreachable:
        return emit({.opcode = Opcode::unreachable});
      case LLVMLandingPad:
        body_.catches |= LLVMGetNumClauses(current_) > 0;
        return emit({});
      default:
        return read_unmodelled();
    }
  }

  Program::Reader& reader_;
  const Function& function_;
  Body body_;
  LLVMBasicBlockRef block_ = nullptr;
  LLVMValueRef current_ = nullptr;
  Place place_;
  std::unordered_map<LLVMValueRef, Operand> operands_;
  std::unordered_map<LLVMValueRef, Operand> incoming_;
  std::unordered_map<Operand, std::size_t> site_of_;
  std::unordered_map<LLVMBasicBlockRef, std::int32_t> starts_;
  std::vector<Jump> jumps_;
};

}  // namespace

Body decode(Program::Reader& reader, const Function& function) { return Decoder(reader, function).run(); }

}  // namespace shuffleproof::c
