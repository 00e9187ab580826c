#include "languages/scripted/code/program.hpp"

namespace shuffleproof::scripted {

std::optional<std::size_t> Layout::slot_of(Symbol name) const {
  for (std::size_t slot = 0; slot < names.size(); ++slot) {
    if (names[slot] == name && !members.contains(slot)) return slot;
  }
  return std::nullopt;
}

Program::Program(Dialect its_dialect) : dialect(its_dialect) {
#define SHUFFLEPROOF_NAME(name, text) symbol(text);
  SHUFFLEPROOF_NAMES(SHUFFLEPROOF_NAME)
#undef SHUFFLEPROOF_NAME
}

Symbol Program::symbol(std::string_view text) {
  if (const auto known = symbols_.find(text); known != symbols_.end()) return known->second;
  text_bytes_ += text.size() + 2 * sizeof(std::string);
  texts_.emplace_back(text);
  return symbols_[texts_.back()] = static_cast<Symbol>(texts_.size() - 1);
}

Symbol Program::method_symbol(std::string_view name) {
  return dialect == Dialect::java ? symbol(std::string(name) + "()") : symbol(name);
}

std::string Program::bare_name(Symbol symbol) const {
  const std::string& text = text_of(symbol);
  return text.ends_with("()") ? text.substr(0, text.size() - 2) : text;
}

std::string Program::full_name(const Function& function) const {
  if (function.name == names::java_constructor) return text_of(function.owner);
  return (function.owner == names::none ? "" : text_of(function.owner) + ".") + bare_name(function.name);
}

}  // namespace shuffleproof::scripted
