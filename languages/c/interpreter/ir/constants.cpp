// Reads LLVM's constants and the layout of its types.
#include <fmt/core.h>
#include <llvm/Config/llvm-config.h>

#include <algorithm>

#include "languages/c/interpreter/ir/reader.hpp"

namespace shuffleproof::c {
namespace {

LLVMValueRef element_of(LLVMValueRef aggregate, unsigned index) {
#if LLVM_VERSION_MAJOR >= 15
  return LLVMGetAggregateElement(aggregate, index);
#else
  return LLVMIsAConstantDataSequential(aggregate) ? LLVMGetElementAsConstant(aggregate, index)
                                                  : LLVMGetOperand(aggregate, index);
#endif
}

void add_boundaries(LLVMTargetDataRef layout, LLVMTypeRef type, std::uint32_t start,
                    std::vector<std::uint32_t>& found) {
  if (!is_declared_struct(type)) return;
  for (unsigned field = 0; field < LLVMCountStructElementTypes(type); ++field) {
    const auto offset = static_cast<std::uint32_t>(start + LLVMOffsetOfElement(layout, type, field));
    if (offset > (found.empty() ? 0 : found.back())) found.push_back(offset);
    add_boundaries(layout, LLVMStructGetTypeAtIndex(type, field), offset, found);
  }
}

}  // namespace

std::string_view llvm_name(LLVMValueRef value) {
  std::size_t length = 0;
  const char* name = LLVMGetValueName2(value, &length);
  return {name, length};
}

std::uint8_t width_of(LLVMTypeRef type) {
  switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind:
      return LLVMGetIntTypeWidth(type) <= 64 ? LLVMGetIntTypeWidth(type) : 0;
    case LLVMFloatTypeKind:
      return 32;
    case LLVMDoubleTypeKind:
    case LLVMPointerTypeKind:
      return 64;
    default:
      return 0;
  }
}

LLVMValueRef stripped(LLVMValueRef value) {
  if (LLVMIsAGlobalAlias(value)) return stripped(LLVMAliasGetAliasee(value));
  if (!LLVMIsAConstantExpr(value)) return value;
  const LLVMOpcode opcode = LLVMGetConstOpcode(value);
  const bool keeps_bits = opcode == LLVMBitCast || opcode == LLVMIntToPtr || opcode == LLVMPtrToInt;
  return keeps_bits && width_of(LLVMTypeOf(value)) == 64 ? stripped(LLVMGetOperand(value, 0)) : value;
}

std::optional<Value> Program::Reader::constant(LLVMValueRef original) const {
  original = stripped(original);
  const unsigned width = width_of(LLVMTypeOf(original));
  if (LLVMIsPoison(original)) return Opaque{Unknown::undefined}.value();
  if (LLVMIsAUndefValue(original)) return Value{};
  if (const auto symbol = ids.find(original); symbol != ids.end()) return Address{symbol->second}.value();
  if (LLVMIsNull(original)) return Value::number(0);
  if (width == 0) return std::nullopt;
  if (LLVMIsAConstantInt(original)) return Value::number(LLVMConstIntGetZExtValue(original));
  if (LLVMBool is_rounded = 0; LLVMIsAConstantFP(original)) {
    return Value::number(from_real(LLVMConstRealGetDouble(original, &is_rounded), width));
  }
  if (!LLVMIsAConstantExpr(original) || LLVMGetConstOpcode(original) != LLVMGetElementPtr) return std::nullopt;
  const std::optional<Value> base = constant(LLVMGetOperand(original, 0));
  if (!base || base->kind != Kind::pointer) return std::nullopt;
  Address address = Address::of(*base);
  for (const Step& step : steps_of(original)) {
    if (step.index != nullptr && !LLVMIsAConstantInt(step.index)) return std::nullopt;
    address = address + static_cast<std::int64_t>(step.bytes) * (step.index ? LLVMConstIntGetSExtValue(step.index) : 1);
  }
  return address.value();
}

void Program::Reader::write_constant(LLVMValueRef original, Cell* cells) const {
  LLVMTypeRef type = LLVMTypeOf(original);
  const auto size = static_cast<std::uint32_t>(size_of(type));
  if (LLVMIsAUndefValue(original) || LLVMIsAConstantAggregateZero(original)) return;
  if (is_struct(type)) {
    for (unsigned field = 0; field < LLVMCountStructElementTypes(type); ++field) {
      write_constant(element_of(original, field), cells + LLVMOffsetOfElement(layout, type, field));
    }
  } else if (is_array(type)) {
    const std::uint64_t stride = size_of(LLVMGetElementType(type));
    // A struct of zeros before one that has values was written out, and is no place that is still empty.
    bool is_written = false;
    for (unsigned index = stride == 0 ? 0 : size / stride; index-- > 0;) {
      LLVMValueRef element = element_of(original, index);
      if (is_struct(LLVMTypeOf(element)) && LLVMIsNull(element) && is_written)
        std::fill_n(cells + index * stride, stride, Cell{Kind::number});
      is_written = is_written || !LLVMIsNull(element);
      write_constant(element, cells + index * stride);
    }
  } else {
    spread(constant(original).value_or(Opaque{Unknown::input}.value()), cells, size);
  }
}

Site Program::Reader::site(std::string_view name, LLVMTypeRef type) const {
  Site site{fmt::format("'{}'", name)};
  for (LLVMTypeRef inner = type; is_array(inner); inner = LLVMGetElementType(inner)) {
    site.row_size = site.stride;
    site.stride = static_cast<std::uint32_t>(size_of(LLVMGetElementType(inner)));
  }
  const std::string_view type_name = is_declared_struct(type) ? LLVMGetStructName(type) : "";
  site.is_engine =
      type_name.starts_with("class.std::mersenne_twister_engine") || type_name.starts_with("class.std::random_device");
  if (!site.is_engine) add_boundaries(layout, type, 0, site.boundaries);
  return site;
}

std::vector<Program::Reader::Step> Program::Reader::steps_of(LLVMValueRef element_pointer) const {
  std::vector<Step> steps;
  LLVMTypeRef type = LLVMGetGEPSourceElementType(element_pointer);
  for (int position = 1; position < LLVMGetNumOperands(element_pointer); ++position) {
    LLVMValueRef index = LLVMGetOperand(element_pointer, position);
    if (position == 1 || !is_struct(type)) {
      if (position > 1) type = LLVMGetElementType(type);
      steps.push_back({index, size_of(type)});
      continue;
    }
    const auto field = static_cast<unsigned>(LLVMConstIntGetZExtValue(index));
    LLVMTypeRef field_type = LLVMStructGetTypeAtIndex(type, field);
    // An array of one element or none stands for as many as were allocated. The bytes of a union are no array.
    const bool confines = is_declared_struct(type) && is_array(field_type) &&
                          size_of(field_type) > size_of(LLVMGetElementType(field_type)) &&
                          !std::string_view(LLVMGetStructName(type)).starts_with("union.");
    steps.push_back({nullptr, LLVMOffsetOfElement(layout, type, field), confines ? size_of(field_type) : 0});
    type = field_type;
  }
  return steps;
}

}  // namespace shuffleproof::c
