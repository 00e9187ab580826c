#include "languages/c/interpreter/ir/clang_process.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <memory>

#include "support/errors.hpp"
#include "support/limits.hpp"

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

std::string real_path(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> resolved(realpath(path.c_str(), nullptr), std::free);
  return resolved && path.starts_with('/') ? resolved.get() : "";
}

}  // namespace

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
    throw InputError(
        Problem{.cause = fmt::format("C and C++ need {}", clang_path), .remedy = "install the package clang"});
  }
  result.output = output.text();
  result.messages = messages.text();
  return result;
}

bool is_system_header(const std::string& path) {
  static const std::string clangs_own = real_path(SHUFFLEPROOF_LLVM_PROGRAMS "/..") + "/lib";
  const std::string real = real_path(path);
  return real.starts_with("/usr/include/") || real.starts_with("/usr/local/include/") ||
         real.starts_with("/usr/lib/linux/uapi/") ||  // where /usr/include/asm leads, from Debian 13 on
         (real.starts_with(clangs_own) && real.find("/include/") != std::string::npos);
}

}  // namespace shuffleproof::c
