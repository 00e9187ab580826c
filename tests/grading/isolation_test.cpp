// A submission that crashes or hangs costs only its own row.
#include <unistd.h>

#include <csignal>
#include <vector>

#include "grading/workers.hpp"
#include "tests/grading/classroom.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("workers go on after one is killed, exits or hangs") {
  const auto work = [](std::size_t index) {
    if (index == 1) raise(SIGKILL);
    if (index == 2) _exit(7);
    if (index == 3) pause();
    return std::string(index * 100'000, 'x');
  };
  std::vector<std::string> outcomes(6);
  const auto done = [&](std::size_t index, const std::variant<std::string, Problem>& outcome) {
    const Problem* loss = std::get_if<Problem>(&outcome);
    outcomes[index] += loss != nullptr ? loss->cause : std::to_string(std::get<std::string>(outcome).size());
  };
  grading::run_in_workers({outcomes.size(), 2, 2.0, work, done});
  CHECK(outcomes == std::vector<std::string>{"0", "shuffleproof crashed on it (Killed)",
                                             "shuffleproof crashed on it (exit status 7)", "the time limit ran out",
                                             "400000", "500000"});
}

TEST_CASE("a submission that runs out of time is undecided, and the next is graded") {
  const Classroom room;
  room.hand_in("a.shuffle", "for k = 1 to 90000000 { x = k * k }\nswap a[0], a[random(0, n - 1)]");
  room.hand_in("b.shuffle", "for i = n - 1 downto 1 { swap a[i], a[random(0, i)] }");
  const Grades grades =
      grades_in(room.shell_here("shuffleproof grade class -n 2..6 --format json --timeout 0.5 --threads 1"));
  CHECK(verdicts_of(grades) == "a.shuffle=undecided b.shuffle=uniform");
}

TEST_CASE("only the plug-in loads libarchive") {
  CHECK(!contains(shell("ldd \"$(command -v shuffleproof)\"").out, "libarchive"));
}

}  // namespace
}  // namespace shuffleproof::testing
