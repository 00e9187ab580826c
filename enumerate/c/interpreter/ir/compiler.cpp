#include "enumerate/c/interpreter/ir/compiler.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <vector>

#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/lines.hpp"

namespace shuffleproof::c {
namespace {

// The clang of the LLVM that this program was built with, as no other's bitcode is sure to be readable.
constexpr const char* clang_path = SHUFFLEPROOF_LLVM_PROGRAMS "/clang";

class MemoryFile {
 public:
  explicit MemoryFile(std::string_view text = {}) : descriptor_(memfd_create("shuffleproof", MFD_CLOEXEC)) {
    if (pwrite(descriptor_, text.data(), text.size(), 0) != std::ssize(text)) throw std::bad_alloc();
  }
  ~MemoryFile() { close(descriptor_); }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  int descriptor() const { return descriptor_; }
  std::string text() const {
    std::string text(lseek(descriptor_, 0, SEEK_END), '\0');
    if (pread(descriptor_, text.data(), text.size(), 0) != std::ssize(text)) throw std::bad_alloc();
    return text;
  }

 private:
  int descriptor_;
};

struct ClangResult {
  int status = 0;
  std::string bitcode;
  std::string messages;
};

[[noreturn]] void become_clang(const std::vector<char*>& arguments, const std::array<int, 3>& streams, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(EXIT_FAILURE);
  const rlimit seconds{limits::c_compiler_seconds, limits::c_compiler_seconds};
  const rlimit output{limits::c_bitcode_bytes, limits::c_bitcode_bytes};
  setrlimit(RLIMIT_CPU, &seconds);
  setrlimit(RLIMIT_FSIZE, &output);
  for (int stream = 0; stream < 3; ++stream) dup2(streams[stream], stream);
  // From the root folder, and with no CPATH, the text finds only the system's headers.
  const std::array<char*, 1> no_environment{};
  if (chdir("/") == 0) execve(arguments[0], arguments.data(), no_environment.data());
  _exit(127);
}

ClangResult run_clang(std::vector<std::string> options, std::string_view text) {
  options.insert(options.begin(), {clang_path, "-O0", "-w", "-c", "-emit-llvm", "-fno-crash-diagnostics",
                                   "-fno-stack-protector", "-fintegrated-cc1", "-o", "-"});
  options.emplace_back("-");
  std::vector<char*> arguments;
  arguments.reserve(options.size() + 1);
  for (std::string& option : options) arguments.push_back(option.data());
  arguments.push_back(nullptr);

  const MemoryFile input(text);
  const MemoryFile output;
  const MemoryFile messages;
  const pid_t parent = getpid();
  const pid_t clang = fork();
  if (clang == 0) become_clang(arguments, {input.descriptor(), output.descriptor(), messages.descriptor()}, parent);
  ClangResult result;
  if (clang < 0 || waitpid(clang, &result.status, 0) < 0) throw Undecided("clang could not be started");
  if (WIFEXITED(result.status) && WEXITSTATUS(result.status) == 127) {
    throw InputError(fmt::format("C and C++ need {}; install the package clang", clang_path));
  }
  result.bitcode = output.text();
  result.messages = messages.text();
  return result;
}

std::string real_path(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> resolved(realpath(path.c_str(), nullptr), std::free);
  return resolved && path.starts_with('/') ? resolved.get() : "";
}

bool is_system_header(const std::string& path) {
  static const std::string clangs_own = real_path(SHUFFLEPROOF_LLVM_PROGRAMS "/..") + "/lib";
  const std::string real = real_path(path);
  return real.starts_with("/usr/include/") || real.starts_with("/usr/local/include/") ||
         real.starts_with("/usr/lib/linux/uapi/") ||  // where /usr/include/asm leads, from Debian 13 on

         (real.starts_with(clangs_own) && real.find("/include/") != std::string::npos);
}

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
    throw InputError(
        fmt::format("{}: it includes a file that is neither in its own folder nor a system header; copy the header "
                    "beside it, or name the header's folder with -I",
                    source.name));
  }
}

// "deal.c:3:9: does not compile: expected ';'", or nothing if clang named no error.
std::string first_error(const Source& source, const ClangResult& result) {
  constexpr std::size_t longest_message = 300;
  constexpr std::string_view own_file = "<stdin>";
  for (const std::string_view line : lines_of(result.messages)) {
    const std::size_t marker = line.find("error: ");
    if (marker == std::string::npos) continue;
    const std::string_view place = line.substr(0, line.rfind(": ", marker));
    const std::string_view cause = line.substr(marker + 7, longest_message);
    if (place.starts_with(own_file)) {
      return fmt::format("{}{}: does not compile: {}", source.name, place.substr(own_file.size()), cause);
    }
    return fmt::format("{}: does not compile: {}{}", source.name, marker == 0 ? "" : fmt::format("{}: ", place), cause);
  }
  return {};
}

std::vector<std::string> options_for(const Source& source, Emit emit) {
  // -H lists the headers that were read. Contraction is off so that a product is rounded as on most machines.
  std::vector<std::string> options{"-g",
                                   "-fstandalone-debug",
                                   "-fdebug-compilation-dir=.",
                                   "-fno-discard-value-names",
                                   "-ffp-contract=off",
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

// C++ refuses a call of a function that --random alone declares.
std::string missing_declaration(const Source& source, const std::string& error) {
  for (const std::string& draw : source.options.fair_draws) {
    const std::string name = draw.substr(0, draw.find_first_of("( ="));
    if (error.find(fmt::format("undeclared identifier '{}'", name)) != std::string::npos) {
      return fmt::format("template <class... Bounds> int {}(Bounds...);\n", name);
    }
  }
  return {};
}

// What clang writes, under the first standard that it accepts the text in.
std::string translate(const Source& source, const std::vector<std::string>& base_options, std::string_view addendum) {
  if (may_embed(source.text)) throw Undecided(source.name + ": #embed is not modelled");
  std::vector<std::string> standards{source.options.standard};
  if (source.options.standard.empty()) {
    standards = source.language == Language::c ? std::vector<std::string>{"gnu17"}
                                               : std::vector<std::string>{"gnu++17", "gnu++20", "gnu++14"};
  }
  std::string declarations;
  std::string error;
  for (std::size_t tried = 0; tried < standards.size();) {
    std::vector<std::string> options = base_options;
    options.push_back("-std=" + standards[tried]);
    ClangResult result =
        run_clang(options, fmt::format("{}{}\n\n{}", prelude_for(source, declarations), source.text, addendum));
    refuse_foreign_headers(source, result);
    if (result.status == 0) return std::move(result.bitcode);
    const std::string found = first_error(source, result);
    if (WIFSIGNALED(result.status) || found.empty() ||
        found.find("clang frontend command failed") != std::string::npos) {
      throw Undecided(fmt::format("{}: the compiler crashed, ran out of memory, or needed more than {} s", source.name,
                                  limits::c_compiler_seconds));
    }
    const std::string missing = missing_declaration(source, found);
    if (!missing.empty() && declarations.find(missing) == std::string::npos) {
      declarations += missing;
      continue;
    }
    if (tried++ == 0) error = found;
  }
  throw InputError(error);
}

}  // namespace

std::string compile(const Source& source, Emit emit, std::string_view addendum) {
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
  return std::move(result.bitcode);
}

}  // namespace shuffleproof::c
