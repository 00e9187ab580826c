#include "cli/input.hpp"

#include <algorithm>
#include <climits>
#include <numeric>

#include "report/json_results.hpp"
#include "support/errors.hpp"

namespace shuffleproof {

Input::Input(const Invocation& invocation, const ShuffleArgument& argument, Size size)
    : invocation_(invocation), name_(argument.name), sizes_(invocation.sizes.value_or(SizeRange{0, 0})) {
  try {
    const DeadlineScope scope(Deadline::after(invocation.timeout_seconds));
    shuffle_ = open_argument(invocation, argument);
    name_ = shuffle_->source().name;
    if (invocation.sizes || size == Size::optional) return;
    const std::optional<int> own = shuffle_->own_size();
    if (!own) throw InputError(fmt::format("how many cards should {} shuffle? Say so with -n, as in -n 4", name_));
    sizes_ = {*own, *own};
  } catch (const std::runtime_error&) {
    unusable_ = std::current_exception();
  }
}

std::vector<int> Input::sizes(int largest) const {
  const auto last = static_cast<int>(std::min<std::int64_t>(sizes_.last.value_or(INT_MAX), INT_MAX));
  if (unusable_ || last > largest) return {last};
  std::vector<int> all(last - sizes_.first + 1);
  std::iota(all.begin(), all.end(), sizes_.first);
  return all;
}

void Input::attempt(int n, ResultHead& head, const std::function<void(Shuffle&)>& work) {
  head.shuffle = name_;
  head.n = n;
  try {
    if (unusable_) std::rethrow_exception(unusable_);
    const DeadlineScope scope(current_deadline() ? current_deadline() : Deadline::after(invocation_.timeout_seconds));
    work(*shuffle_);
  } catch (...) {
    Setback setback = current_setback();
    head.failure = Failure{setback.verdict, std::move(setback.reason)};
  }
  invocation_.resources.progress(1);
}

void Input::attempt_on_graph(int n, ResultHead& head, const std::function<void(const Graph&)>& work, Effort effort) {
  attempt(n, head, [&](Shuffle& shuffle) {
    const Graph graph = shuffle.graph(n, effort);
    head.notes = graph.notes;
    if (std::optional<FaultPath> path = find_fault(graph)) {
      head.failure = faulty(std::move(*path));
    } else if (graph.unfinished) {
      throw Undecided(*graph.unfinished);
    } else {
      work(graph);
    }
  });
}

std::vector<Input> inputs_of(const Invocation& invocation) {
  std::vector<Input> inputs;
  inputs.reserve(invocation.shuffles.size());
  for (const ShuffleArgument& argument : invocation.shuffles) inputs.emplace_back(invocation, argument);
  return inputs;
}

Failure faulty(FaultPath path) {
  std::string reason = describe(path);
  return {Verdict::faulty, std::move(reason), std::move(path)};
}

ExitStatus write_lone_failure(Output& output, Format format, const ResultHead& head) {
  if (format == Format::json) {
    JsonResults json(output);
    json.begin(head);
    json.finish();
  } else {
    write_failure(output, format, head);
  }
  return head.status();
}

}  // namespace shuffleproof
