#include "cli/input.hpp"

#include <algorithm>
#include <climits>
#include <numeric>

#include "languages/table.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof {

Input::Input(const Invocation& invocation, const ShuffleArgument& argument)
    : invocation_(invocation),
      argument_(argument),
      name_(argument.name),
      sizes_(invocation.sizes.value_or(SizeRange{0, 0})) {
  try {
    const DeadlineScope scope(Deadline::after(invocation.timeout_seconds));
    shuffle_ = open_argument(invocation, argument);
    name_ = shuffle_->source().name;
    sizes_ = from_least(sizes_, shuffle_->least_size());
    const std::optional<int> own = shuffle_->own_size();
    release_if_heavy();
    if (invocation.sizes) return;
    if (!own)
      throw InputError(fmt::format("{} does not say how many cards to shuffle", printable(name_)),
                       "say so with -n, as in -n 4");
    sizes_ = {*own, *own};
  } catch (const std::runtime_error&) {
    unusable_ = std::current_exception();
  }
}

// Real code may hold a process of its own, and a range can have hundreds of runs.
void Input::release_if_heavy() {
  if (argument_.run && shuffle_ && front_end_of(shuffle_->source().language).is_real_code) shuffle_.reset();
}

bool Input::is_sample() {
  if (invocation_.shuffle_options.take) return true;
  ResultHead head;
  attempt(sizes(0).front(), head,
          [&](Shuffle& shuffle) { head.sample = shuffle.graph(head.n, Effort::glance).sample; });
  return head.sample.has_value();
}

std::vector<int> Input::sizes(int largest) const {
  const auto last = static_cast<int>(std::min<std::int64_t>(sizes_.last.value_or(INT_MAX), INT_MAX));
  if (unusable_ || last > largest) return {last};
  std::vector<int> all(last - sizes_.first + 1);
  std::iota(all.begin(), all.end(), sizes_.first);
  return all;
}

void Input::attempt(int n, ResultHead& head, const std::function<void(Shuffle&)>& work) {
  if (argument_.run) head.run = {name_, argument_.run->values};
  head.shuffle = head.run ? head.run->label() : name_;
  head.n = n;
  try {
    if (unusable_) std::rethrow_exception(unusable_);
    const DeadlineScope scope(Deadline::after(invocation_.timeout_seconds));
    if (!shuffle_) shuffle_ = open_argument(invocation_, argument_);
    head.goal = shuffle_->goal();
    work(*shuffle_);
  } catch (...) {
    head.failure = current_failure();
  }
  release_if_heavy();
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

ExitStatus for_each_run(const Invocation& invocation, Output& output,
                        const std::function<ResultHead(Input&, int, ResultStream&)>& write) {
  ResultStream stream(output, invocation.format);
  ExitStatus status = ExitStatus::answered;
  for (const ShuffleArgument& argument : invocation.shuffles) {
    Input input(invocation, argument);
    const ResultHead head = write(input, input.sizes(limits::cards).front(), stream);
    write_notes_aside(output, invocation.format, head);
    status = std::max(status, head.status());
  }
  stream.finish();
  return status;
}

}  // namespace shuffleproof
