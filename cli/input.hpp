// One shuffle of the command line, and the results of working on it. Whatever goes wrong costs only that result.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <vector>

#include "cli/invocation.hpp"
#include "report/result.hpp"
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

  // Only from within the work of an attempt.
  Shuffle& shuffle() { return *shuffle_; }

 private:
  const Invocation& invocation_;
  std::string name_;
  std::unique_ptr<Shuffle> shuffle_;
  SizeRange sizes_;
  std::exception_ptr unusable_;
};

std::vector<Input> inputs_of(const Invocation& invocation);

// For a result that has nothing but a failure to show.
ExitStatus write_lone_failure(Output& output, Format format, const ResultHead& head);

}  // namespace shuffleproof
