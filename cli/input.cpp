#include "cli/input.hpp"

#include <algorithm>
#include <climits>
#include <numeric>

#include "report/json_results.hpp"
#include "support/errors.hpp"

namespace shuffleproof {

Input::Input(const Invocation& invocation, const ShuffleArgument& argument)
    : invocation_(invocation), name_(argument.name), sizes_(invocation.sizes.value_or(SizeRange{0, 0})) {
  try {
    const DeadlineScope scope(Deadline::after(invocation.timeout_seconds));
    shuffle_ = open_argument(invocation, argument);
    name_ = shuffle_->source().name;
    sizes_ = from_least(sizes_, shuffle_->least_size());
    if (invocation.sizes) return;
    const std::optional<int> own = shuffle_->own_size();
    if (!own)
      throw InputError(fmt::format("{} does not say how many cards to shuffle", printable(name_)),
                       "say so with -n, as in -n 4");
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
    const DeadlineScope scope(Deadline::after(invocation_.timeout_seconds));
    work(*shuffle_);
  } catch (...) {
    head.failure = current_failure();
  }
  invocation_.resources.progress(1);
}

void Input::attempt_on_graph(int n, ResultHead& head, const std::function<void(const Graph&)>& work) {
  attempt(n, head, [&](Shuffle& shuffle) { work_on_graph(shuffle.graph(n), head, work); });
}

std::vector<Input> inputs_of(const Invocation& invocation) {
  std::vector<Input> inputs;
  inputs.reserve(invocation.shuffles.size());
  for (const ShuffleArgument& argument : invocation.shuffles) inputs.emplace_back(invocation, argument);
  return inputs;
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
