#include "grading/workers.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <list>
#include <optional>
#include <utility>
#include <vector>

namespace shuffleproof::grading {
namespace {

using Clock = std::chrono::steady_clock;

bool send_all(int socket, const void* data, std::size_t size) {
  for (std::string_view rest(static_cast<const char*>(data), size); !rest.empty();) {
    const ssize_t sent = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    rest.remove_prefix(std::max<ssize_t>(sent, 0));
  }
  return true;
}

bool receive_all(int socket, void* data, std::size_t size) {
  for (char* next = static_cast<char*>(data); size > 0;) {
    const ssize_t received = recv(socket, next, size, 0);
    if (received == 0 || (received < 0 && errno != EINTR)) return false;
    next += std::max<ssize_t>(received, 0);
    size -= std::max<ssize_t>(received, 0);
  }
  return true;
}

// It never returns or unwinds, as the destructors on its stack are the parent's to run.
[[noreturn]] void serve(int socket, const Jobs& jobs) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Ctrl-C reaches every worker too, but is the parent's to report.
  for (const int signal : {SIGINT, SIGHUP}) std::signal(signal, SIG_IGN);
  std::signal(SIGTERM, SIG_DFL);
  for (std::size_t index = 0; receive_all(socket, &index, sizeof index);) {
    const std::string reply = jobs.work(index);
    const std::size_t size = reply.size();
    if (!send_all(socket, &size, sizeof size) || !send_all(socket, reply.data(), size)) break;
  }
  _exit(0);
}

// One process, and the job that it is busy with.
class Worker {
 public:
  explicit Worker(const Jobs& jobs) : seconds_each_(jobs.seconds_each) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0 || (id_ = fork()) < 0) {
      throw Undecided(fmt::format("cannot start a process: {}", std::strerror(errno)),
                      "try fewer at a time, as with --threads 1");
    }
    close(ends[id_ == 0 ? 0 : 1]);
    if (id_ == 0) serve(ends[1], jobs);
    socket_ = ends[0];
  }
  ~Worker() { stop(); }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  int socket() const { return socket_; }
  std::size_t job() const { return job_; }
  bool is_alive() const { return id_ != 0; }
  bool is_overdue() const { return std::chrono::duration<double>(Clock::now() - start_).count() > seconds_each_; }

  // If the process has died, its socket will show that.
  void begin(std::size_t job) {
    job_ = job;
    start_ = Clock::now();
    send_all(socket_, &job, sizeof job);
  }

  std::variant<std::string, Problem> receive() {
    if (std::size_t size = 0; receive_all(socket_, &size, sizeof size)) {
      if (std::string reply(size, '\0'); receive_all(socket_, reply.data(), size)) return reply;
    }
    const int status = stop();
    return Problem{.cause = fmt::format("shuffleproof crashed on it ({})",
                                        WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                                            : fmt::format("exit status {}", WEXITSTATUS(status)))};
  }

  Problem abandon() {
    stop();
    return {.cause = "the time limit ran out", .remedy = "raise --timeout"};
  }

 private:
  // What the process has started dies with it.
  int stop() {
    int status = 0;
    if (!is_alive()) return status;
    kill(id_, SIGKILL);
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
    close(socket_);
    id_ = 0;
    return status;
  }

  double seconds_each_;
  pid_t id_ = 0;
  int socket_ = -1;
  std::size_t job_ = 0;
  Clock::time_point start_;
};

}  // namespace

void run_in_workers(const Jobs& jobs) {
  constexpr int milliseconds_between_looks = 100;
  std::list<Worker> workers;
  std::size_t next = 0;
  while (next < jobs.count || !workers.empty()) {
    while (next < jobs.count && std::ssize(workers) < jobs.workers) workers.emplace_back(jobs).begin(next++);

    std::vector<pollfd> sockets;
    sockets.reserve(workers.size());
    for (const Worker& worker : workers) sockets.push_back({worker.socket(), POLLIN, 0});
    poll(sockets.data(), sockets.size(), milliseconds_between_looks);

    auto worker = workers.begin();
    for (const pollfd& socket : sockets) {
      bool stays = true;
      if (socket.revents != 0 || worker->is_overdue()) {
        jobs.done(worker->job(), socket.revents != 0 ? worker->receive() : worker->abandon());
        stays = worker->is_alive() && next < jobs.count;
        if (stays) worker->begin(next++);
      }
      worker = stays ? std::next(worker) : workers.erase(worker);
    }
  }
}

}  // namespace shuffleproof::grading
