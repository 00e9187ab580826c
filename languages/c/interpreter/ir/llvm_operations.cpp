#include "languages/c/interpreter/ir/llvm_operations.hpp"

#include <algorithm>
#include <array>

#include "languages/c/interpreter/ir/reader.hpp"

namespace shuffleproof::c {

using namespace native;

namespace {

struct Meaning {
  LLVMOpcode opcode;
  Op op;
};

constexpr auto meanings = std::to_array<Meaning>({
    {LLVMAdd, Op::add},       {LLVMSub, Op::sub},        {LLVMMul, Op::mul},         {LLVMUDiv, Op::udiv},
    {LLVMSDiv, Op::sdiv},     {LLVMURem, Op::urem},      {LLVMSRem, Op::srem},       {LLVMShl, Op::shl},
    {LLVMLShr, Op::lshr},     {LLVMAShr, Op::ashr},      {LLVMAnd, Op::bit_and},     {LLVMOr, Op::bit_or},
    {LLVMXor, Op::bit_xor},   {LLVMFAdd, Op::fadd},      {LLVMFSub, Op::fsub},       {LLVMFMul, Op::fmul},
    {LLVMFDiv, Op::fdiv},     {LLVMFRem, Op::frem},      {LLVMFNeg, Op::fneg},       {LLVMICmp, Op::ucompare},
    {LLVMFCmp, Op::fcompare}, {LLVMPtrToInt, Op::trunc}, {LLVMTrunc, Op::trunc},     {LLVMIntToPtr, Op::zext},
    {LLVMZExt, Op::zext},     {LLVMSExt, Op::sext},      {LLVMFPTrunc, Op::fresize}, {LLVMFPExt, Op::fresize},
    {LLVMUIToFP, Op::uitofp}, {LLVMSIToFP, Op::sitofp},  {LLVMFPToUI, Op::fptoui},   {LLVMFPToSI, Op::fptosi},
});

Operation comparison(LLVMIntPredicate predicate, std::uint8_t width) {
  constexpr std::array<std::uint8_t, 10> relations{equal, less | greater, greater, greater | equal,
                                                   less,  less | equal,   greater, greater | equal,
                                                   less,  less | equal};
  return {predicate >= LLVMIntSGT ? Op::scompare : Op::ucompare, 1, width, relations[predicate - LLVMIntEQ]};
}

}  // namespace

std::optional<Operation> operation_of(LLVMValueRef instruction) {
  const auto* meaning = std::ranges::find(meanings, LLVMGetInstructionOpcode(instruction), &Meaning::opcode);
  if (meaning == meanings.end()) return std::nullopt;
  Operation operation{meaning->op, width_of(LLVMTypeOf(instruction)),
                      width_of(LLVMTypeOf(LLVMGetOperand(instruction, 0)))};
  if (operation.op == Op::ucompare) return comparison(LLVMGetICmpPredicate(instruction), operation.operand_width);
  if (operation.op == Op::fcompare) operation.relations = LLVMGetFCmpPredicate(instruction);
  return operation;
}

}  // namespace shuffleproof::c
