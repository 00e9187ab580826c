#include "languages/c/interpreter_process.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <utility>

#include "languages/common/rivals.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

std::string find_interpreter(const std::string& name) {
  std::array<char, PATH_MAX> own_path{};
  const ssize_t length = readlink("/proc/self/exe", own_path.data(), own_path.size());
  std::string folder(own_path.data(), std::max<ssize_t>(length, 0));
  folder.erase(folder.rfind('/') + 1);
  for (const char* relative : {"shuffleproof-c", "../libexec/shuffleproof/shuffleproof-c"}) {
    if (access((folder + relative).c_str(), X_OK) == 0) return folder + relative;
  }
  throw InputError({name,
                    {},
                    "C and C++ need the interpreter shuffleproof-c, which is built only where LLVM is found",
                    "install the packages clang and llvm-dev and build again (scripts/run does both)"});
}

}  // namespace

std::vector<std::string> paths_for_preambles() {
  // They lie in memory, so that nothing is left behind however the program ends.
  static const auto descriptors = [] {
    std::array<int, limits::c_preambles + 1> made{};
    for (int& descriptor : made) descriptor = memfd_create("shuffleproof", MFD_CLOEXEC);
    return made;
  }();
  std::vector<std::string> paths;
  paths.reserve(descriptors.size());
  for (const int descriptor : descriptors) paths.push_back(fmt::format("/proc/{}/fd/{}", getpid(), descriptor));
  return paths;
}

InterpreterProcess::InterpreterProcess(std::string name) : name_(std::move(name)) {
  std::string path = find_interpreter(name_);
  std::array<int, 2> ends{};
  int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
  if (error == 0) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    const std::array<char*, 2> arguments{path.data(), nullptr};
    error = posix_spawn(&id_, path.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) close(ends[0]);
  }
  if (error != 0) throw Undecided({name_, {}, fmt::format("cannot start {}: {}", path, std::strerror(error))});
  socket_ = ends[0];
}

int InterpreterProcess::stop() {
  int status = 0;
  if (id_ == 0) return status;
  // A compiler that the interpreter has started dies with it.
  kill(id_, SIGKILL);
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
  close(socket_);
  id_ = 0;
  return status;
}

MessageReader InterpreterProcess::exchange(const MessageWriter& request) {
  if (id_ == 0) throw Undecided(why_gone_);
  std::optional<MessageReader> reply;
  try {
    if (send_message(socket_, request)) reply = receive_message(socket_);
  } catch (const Undecided& late) {
    why_gone_ = late.what();
    stop();
    throw;
  }
  if (!reply) {
    const int status = stop();
    why_gone_ = fmt::format(
        "the C interpreter crashed on {} ({}), so nothing is known of this file", name_,
        WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : fmt::format("exit status {}", WEXITSTATUS(status)));
    throw Undecided(why_gone_);
  }
  switch (reply->next<Reply>()) {
    case Reply::input_error:
      throw InputError(reply->next<Problem>());
    case Reply::rivals: {
      auto problem = reply->next<Problem>();
      throw RivalShuffles(std::move(problem), reply->next<std::vector<CallRecord>>());
    }
    case Reply::undecided:
      throw Undecided(reply->next<Problem>());
    case Reply::wrong_guess:
      throw WrongGuess();
    case Reply::done:
      break;
  }
  return std::move(*reply);
}

}  // namespace shuffleproof::c
