#include "languages/c/interpreter/ir/compiler.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <vector>

#include "languages/c/interpreter/ir/clang_process.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/lines.hpp"

namespace shuffleproof::c {
namespace {

// -H does not list the files that #embed reads, so that directive is looked for in the text, however it is spelt.
bool may_embed(std::string_view text) {
  std::string squeezed;
  for (const char symbol : text) {
    if (symbol != '\\' && std::isspace(static_cast<unsigned char>(symbol)) == 0) squeezed += symbol;
  }
  const auto has = [&](std::string_view start) {
    return squeezed.find(fmt::format("{}embed", start)) != std::string::npos;
  };
  return has("#") || has("%:") || has("*/");
}

// The user's own headers are in the text already. Any other file could be quoted by a message, so it is refused.
void refuse_foreign_headers(const Source& source, const ClangResult& result) {
  for (const std::string_view line : lines_of(result.messages)) {
    const std::size_t depth = line.find_first_not_of('.');
    if (depth == 0 || depth == std::string::npos || line[depth] != ' ') continue;
    if (is_system_header(std::string(line.substr(depth + 1)))) continue;
    throw InputError({source.name,
                      {},
                      "it includes a file that is neither in its own folder nor a system header",
                      "copy the header beside it, or name the header's folder with -I"});
  }
}

// Its cause is empty if clang named no error.
Problem first_error(const Source& source, const ClangResult& result) {
  constexpr std::size_t longest_message = 300;
  constexpr std::string_view own_file = "<stdin>:";
  Problem problem{.source = source.name};
  for (const std::string_view line : lines_of(result.messages)) {
    const std::size_t marker = line.find("error: ");
    if (marker == std::string::npos) continue;
    const std::string_view place = line.substr(0, line.rfind(": ", marker));
    const bool is_own = place.starts_with(own_file);
    if (is_own) {
      const char* colon = std::from_chars(place.begin() + own_file.size(), place.end(), problem.place.line).ptr;
      if (colon != place.end()) std::from_chars(colon + 1, place.end(), problem.place.column);
    }
    problem.cause = fmt::format("does not compile: {}{}", is_own || marker == 0 ? "" : fmt::format("{}: ", place),
                                line.substr(marker + 7, longest_message));
    break;
  }
  return problem;
}

std::vector<std::string> options_for(const Source& source, Emit emit) {
  // -H lists the headers that were read. Contraction is off so that a product is rounded as on most machines.
  // With OpenMP on, a parallel loop is a call that is not modelled, and so cannot pass for a plain loop.
  std::vector<std::string> options{"-g",
                                   "-fstandalone-debug",
                                   "-fdebug-compilation-dir=.",
                                   "-fno-discard-value-names",
                                   "-ffp-contract=off",
                                   "-fopenmp",
                                   "-U_OPENMP",
                                   "-H",
                                   "-fno-caret-diagnostics",
                                   "-ferror-limit=1"};
  if (source.language == Language::c) {
    // Old C, which newer versions of clang refuse by default.
    options.insert(options.end(), {"-xc", "-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-return-type",
                                   "-Wno-int-conversion", "-Wno-incompatible-pointer-types"});
  } else {
    // The assertions check each index of a container.
    options.insert(options.end(), {"-xc++", "-D_GLIBCXX_ASSERTIONS", "-Wno-register", "-Wno-narrowing"});
  }
  if (emit == Emit::all_functions) options.emplace_back("-femit-all-decls");
  for (const std::string& macro : source.options.macros) options.push_back("-D" + macro);
  return options;
}

std::string prelude_for(const Source& source, std::string_view declarations) {
  std::string prelude(declarations);
  // This makes libstdc++ emit the bodies of std::string, and still leave out those of the streams.
  if (source.language == Language::cpp) {
    prelude += "#include <bits/c++config.h>\n#undef _GLIBCXX_EXTERN_TEMPLATE\n#define _GLIBCXX_EXTERN_TEMPLATE -1\n";
  }
  if (source.options.rand_max) {
    prelude += fmt::format("#include <stdlib.h>\n#undef RAND_MAX\n#define RAND_MAX {}\n", *source.options.rand_max);
  }
  return prelude + "#line 1\n";
}

// Code that instantiates a template of this name on the usual kinds of deck, whichever of them it takes.
std::string instantiation_of(const std::string& name) {
  return fmt::format(R"(#include <vector>
#line 1 "/instantiation"
namespace shuffleproof_instance {{
template <class T> auto of(std::vector<T>& v, int) -> decltype(void({0}(v))) {{ {0}(v); }}
template <class T> auto of(std::vector<T>& v, long) -> decltype(void({0}(v.data(), 1))) {{ {0}(v.data(), 1); }}
template <class T> auto of(std::vector<T>& v, ...) -> decltype(void(::{0}(v.data(), v.data()))) {{ ::{0}(v.data(), v.data()); }}
void make(std::vector<int>& v) {{ of(v, 0); }}
}})",
                     name);
}

// C++ refuses a call of a function that --random alone declares.
std::string missing_declaration(const Source& source, const std::string& error) {
  for (const std::string& draw : source.options.fair_draws) {
    const std::string name = draw.substr(0, draw.find_first_of("( ="));
    if (error.find(fmt::format("undeclared identifier '{}'", name)) != std::string::npos) {
      return fmt::format("template <class... Bounds> {} {}(Bounds...);\n", draw.ends_with("real") ? "double" : "int",
                         name);
    }
  }
  return {};
}

// What clang writes, under the first standard that it accepts the text in. `addendum` is code to put after that.
std::string translate(const Source& source, const std::vector<std::string>& base_options, std::string_view addendum) {
  if (may_embed(source.text)) throw Undecided({source.name, {}, "#embed is not modelled"});
  std::vector<std::string> standards{source.options.standard};
  if (source.options.standard.empty()) {
    standards = source.language == Language::c ? std::vector<std::string>{"gnu17"}
                                               : std::vector<std::string>{"gnu++17", "gnu++20", "gnu++14"};
  }
  std::string declarations;
  Problem error;
  for (std::size_t tried = 0; tried < standards.size();) {
    std::vector<std::string> options = base_options;
    options.push_back("-std=" + standards[tried]);
    ClangResult result =
        run_clang(options, fmt::format("{}{}\n\n{}", prelude_for(source, declarations), source.text, addendum));
    refuse_foreign_headers(source, result);
    if (result.status == 0) return std::move(result.output);
    const Problem found = first_error(source, result);
    if (WIFSIGNALED(result.status) || found.cause.empty() ||
        found.cause.find("clang frontend command failed") != std::string::npos) {
      throw Undecided({source.name,
                       {},
                       fmt::format("the compiler crashed, ran out of memory, or needed more than {} s",
                                   limits::c_compiler_seconds)});
    }
    const std::string missing = missing_declaration(source, found.cause);
    if (!missing.empty() && declarations.find(missing) == std::string::npos) {
      declarations += missing;
      continue;
    }
    if (tried++ == 0) error = found;
  }
  throw InputError(error);
}

}  // namespace

std::string compile(const Source& source, Emit emit) {
  const std::string addendum = emit == Emit::wanted_template ? instantiation_of(source.options.function) : "";
  return translate(source, options_for(source, emit), addendum);
}

std::string print_declarations(const Source& source, const std::string& name) {
  std::vector<std::string> options = options_for(source, Emit::used_functions);
  options.insert(options.end(), {"-fsyntax-only", "-Xclang", "-ast-print", "-Xclang", "-ast-dump-filter=" + name});
  return translate(source, options, {});
}

std::string compile_runtime() {
  constexpr std::string_view runtime =
#include "runtime.c.inc"
      ;
  ClangResult result = run_clang({"-xc", "-std=gnu17", "-fno-builtin"}, runtime);
  if (result.status != 0) throw Undecided("clang could not compile the models of the library");
  return std::move(result.output);
}

}  // namespace shuffleproof::c
