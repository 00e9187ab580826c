#include "languages/c/interpreter/ir/names.hpp"

#include <cxxabi.h>
#include <dlfcn.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>

namespace shuffleproof::c {
namespace {

// The index after the bracket that closes the one at `open`.
std::size_t after_group(std::string_view text, std::size_t open) {
  int depth = 0;
  int round_depth = 0;  // within round brackets, < and > may be operators
  for (std::size_t at = open; at < text.size(); ++at) {
    const char symbol = text[at];
    round_depth += (symbol == '(') - (symbol == ')');
    if (round_depth == 0) depth += (symbol == '<' || symbol == '[') - (symbol == '>' || symbol == ']');
    if (depth == 0 && round_depth == 0) return at + 1;
  }
  return text.size();
}

// The length of what follows the word "operator" and belongs to its name.
std::size_t operator_length(std::string_view rest) {
  if (rest.starts_with("()")) return 2;
  if (rest.starts_with(' ')) return std::min(rest.find_first_of("(<"), rest.size());
  // A later < opens the arguments of a template.
  return std::min(rest.find_first_not_of("+-*/%^&|~!=>,[]", rest.find_first_not_of('<')), rest.size());
}

}  // namespace

std::string demangled(const std::string& linker_name) {
  if (!linker_name.starts_with("_Z")) return linker_name;
  const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(linker_name.c_str(), nullptr, nullptr, nullptr),
                                                    std::free);
  return name ? name.get() : linker_name;
}

bool is_in_library(const std::string& linker_name) { return dlsym(RTLD_DEFAULT, linker_name.c_str()) != nullptr; }

std::string plain_name(std::string_view full_name) {
  if (full_name.starts_with("llvm.")) {
    std::size_t digit = full_name.find_first_of("0123456789");
    return std::string(full_name.substr(0, digit == std::string::npos ? digit : full_name.rfind('.', digit)));
  }
  std::string name;
  for (std::string_view rest = full_name; !rest.empty();) {
    std::size_t taken = 1;
    if (rest.starts_with("(anonymous namespace)::") || rest.starts_with("__cxx11::") || rest.starts_with("_V2::")) {
      taken = rest.find("::") + 2;
    } else if (rest.starts_with("operator") && (name.empty() || name.ends_with(':'))) {
      taken = 8 + operator_length(rest.substr(8));
      name += rest.substr(0, taken);
      taken += rest.substr(taken).starts_with(" <");
    } else if (rest[0] == '<' || rest[0] == '[' || rest[0] == '(') {
      taken = after_group(rest, 0);
      if (rest[0] == '(' && rest.find('(', taken) == std::string::npos) break;
    } else if (rest[0] == ' ') {
      name.clear();
    } else {
      name += rest[0];
    }
    rest.remove_prefix(taken);
  }
  return name;
}

bool is_compilers(const std::string& name) {
  return name.starts_with("std::") || name.starts_with("__") || name.starts_with("llvm.");
}

}  // namespace shuffleproof::c
