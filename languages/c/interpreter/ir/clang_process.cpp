#include "languages/c/interpreter/ir/clang_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <optional>

#include "languages/c/protocol.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// The clang of the LLVM that this program was built with, as no other's bitcode is sure to be readable.
constexpr const char* clang_path = SHUFFLEPROOF_LLVM_PROGRAMS "/clang";

class OpenFile {
 public:
  explicit OpenFile(int descriptor) : descriptor_(descriptor) {}
  // In memory.
  explicit OpenFile(std::string_view text = {}) : descriptor_(memfd_create("shuffleproof", MFD_CLOEXEC)) {
    if (!write(text)) throw std::bad_alloc();
  }
  ~OpenFile() { close(descriptor_); }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  int descriptor() const { return descriptor_; }
  std::string path() const { return fmt::format("/proc/{}/fd/{}", getpid(), descriptor_); }
  bool write(std::string_view text) const {
    return pwrite(descriptor_, text.data(), text.size(), 0) == std::ssize(text);
  }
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
  // Neither the folder that the user is in nor a CPATH may change what the text means.
  // A heap of huge pages saves a twentieth of a short run.
  std::array tuning = std::to_array("GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216");
  const std::array<char*, 2> environment{tuning.data()};
  if (chdir("/") == 0) execve(arguments[0], arguments.data(), environment.data());
  _exit(127);
}

// Clang's virtual file system, with nothing in it but the system's headers and these files.
std::string overlay_of(const std::map<std::string, std::string>& real_paths) {
  std::error_code ignored;
  const std::string llvm = std::filesystem::canonical(SHUFFLEPROOF_LLVM_PROGRAMS "/..", ignored);
  std::string roots;
  const auto add = [&](std::string_view type, const std::string& path, const std::string& real_path) {
    roots += fmt::format(R"({{"type": "{}", "name": "{}", "external-contents": "{}"}},)", type, path, real_path);
  };
  for (const std::string& folder :
       std::vector<std::string>{"/usr/include", "/usr/local/include", llvm + "/lib/clang", llvm + "/lib64/clang"})
    add("directory-remap", folder, folder);
  for (const auto& [path, real_path] : real_paths) add("file", path, real_path);
  roots.pop_back();
  return fmt::format(R"({{"version": 0, "fallthrough": false, "use-external-names": false, "roots": [{}]}})", roots);
}

ClangResult start_clang(std::vector<std::string> options, std::string_view text,
                        const std::map<std::string, std::string>& real_paths) {
  const OpenFile overlay(overlay_of(real_paths));
  options.insert(options.begin(), {clang_path, "-O0", "-w", "-fno-crash-diagnostics", "-fno-stack-protector",
                                   "-fintegrated-cc1", "-ivfsoverlay", overlay.path(), "-o", "-"});
  options.emplace_back("-");
  std::vector<char*> arguments;
  arguments.reserve(options.size() + 1);
  for (std::string& option : options) arguments.push_back(option.data());
  arguments.push_back(nullptr);

  const OpenFile input(text);
  const OpenFile output;
  const OpenFile messages;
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

int runs_of_clang = 0;
std::vector<std::string> shared_files;

// None if the preamble is met for the first time, as precompiling it pays only if it is used again. The first of the
// shared files says which of the others holds each preamble. It does so only once that is whole, as a process may be
// ended at any time.
std::optional<std::string> path_of_precompiled(const ClangJob& job) {
  if (job.preamble.empty() || shared_files.empty()) return std::nullopt;
  const OpenFile index(open(shared_files[0].c_str(), O_RDWR | O_CLOEXEC));
  if (flock(index.descriptor(), LOCK_EX) != 0) return std::nullopt;
  auto slots = MessageReader(index.text()).next<std::map<std::size_t, std::size_t>>();
  const auto key = std::hash<std::string>()(fmt::format("{}\n{}", fmt::join(job.options, "\n"), job.preamble));
  const auto [entry, is_new] = slots.try_emplace(key, 0);
  const std::size_t free = 1 + std::ranges::count_if(slots, [](const auto& each) { return each.second != 0; });
  if (!is_new && entry->second == 0 && free < shared_files.size()) {
    std::vector<std::string> options = job.options;
    options.insert(options.end(), {"-xc++-header", "-fpch-instantiate-templates"});
    const ClangResult result = start_clang(options, job.preamble + job.warm_up, {});
    const OpenFile file(open(shared_files[free].c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
    if (result.status == 0 && file.write(result.output)) entry->second = free;
  }
  MessageWriter updated;
  updated(slots);
  index.write(updated.bytes());
  return entry->second == 0 ? std::nullopt : std::optional(shared_files[entry->second]);
}

}  // namespace

void keep_preambles_in(std::vector<std::string> paths) { shared_files = std::move(paths); }

int clang_runs_so_far() { return runs_of_clang; }

ClangResult run_clang(const ClangJob& job) {
  ++runs_of_clang;
  std::deque<OpenFile> files;
  std::map<std::string, std::string> real_paths;
  for (const auto& [path, text] : job.files) real_paths[path] = files.emplace_back(text).path();
  std::vector<std::string> options = job.options;
  options.insert(options.end(), {"-c", "-emit-llvm", "-Xclang", "-no-emit-llvm-uselists"});
  options.insert(options.end(), job.options_of_text.begin(), job.options_of_text.end());
  const std::optional<std::string> header = path_of_precompiled(job);
  if (!header) return start_clang(options, job.preamble + job.text, real_paths);
  real_paths["/preamble"] = *header;
  // The check would only find that standard input has changed since.
  options.insert(options.end(), {"-Xclang", "-include-pch", "-Xclang", "/preamble", "-Xclang", "-fno-validate-pch"});
  return start_clang(options, job.text, real_paths);
}

}  // namespace shuffleproof::c
