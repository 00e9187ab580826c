// One shuffle of the command line, and the results of working on it. Whatever goes wrong costs only that result.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <vector>

#include "cli/invocation.hpp"
#include "report/result_stream.hpp"
#include "support/deadline.hpp"

namespace shuffleproof {

class Input {
 public:
  Input(const Invocation& invocation, const ShuffleArgument& argument);

  // The sizes that -n names, or else the one that the code fixes. If the input is unusable, or the last size is past
  // `largest`, just one size, for the result that says so.
  std::vector<int> sizes(int largest) const;

  // Runs the work under the time limit, and turns an error, a limit or a lack of memory into the head's failure.
  void attempt(int n, ResultHead& head, const std::function<void(Shuffle&)>& work);

  // Likewise, for work on a graph that is finished and free of faults.
  void attempt_on_graph(int n, ResultHead& head, const std::function<void(const Graph&)>& work);

  // Whether a quick look shows that the result is a sample at the last of the sizes.
  bool is_sample();

  // Only from within the work of an attempt.
  Shuffle& shuffle() { return *shuffle_; }

 private:
  void release_if_heavy();

  const Invocation& invocation_;
  ShuffleArgument argument_;
  std::string name_;
  std::unique_ptr<Shuffle> shuffle_;
  SizeRange sizes_;
  std::exception_ptr unusable_;
};

std::vector<Input> inputs_of(const Invocation& invocation);

// For a command that takes one shuffle at one size: calls `write` for each run of it, and gives the highest status.
ExitStatus for_each_run(const Invocation& invocation, Output& output,
                        const std::function<ResultHead(Input&, int n, ResultStream&)>& write);

}  // namespace shuffleproof
