#include <algorithm>
#include <map>
#include <set>

#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "enumerate/engines/key_sort_counts.hpp"
#include "report/count_listing.hpp"
#include "report/figures/count_charts.hpp"
#include "report/figures/growth.hpp"
#include "report/figures/pigeonhole.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

class CountCommand {
 public:
  CountCommand(const Invocation& invocation, Output& output)
      : invocation_(invocation), output_(output), inputs_(inputs_of(invocation)) {
    style_ = {invocation.format,
              invocation.summary                  ? Listing::none
              : invocation.top                    ? Listing::top
              : invocation.sort == SortKey::count ? Listing::by_count
                                                  : Listing::by_order,
              invocation.blank};
  }

  ExitStatus run() {
    const bool is_range = invocation_.sizes && invocation_.sizes->last != invocation_.sizes->first;
    if (style_.format == Format::json) {
      JsonResults json(output_);
      for_each_result([&](const CountResult& result) { write_count_json(json, style_.listing, result); });
      json.finish();
    } else if (style_.format == Format::svg) {
      write_svg(output_, figures(is_range));
    } else if (style_.listing == Listing::none &&
               (is_range || is_one_range_of_runs() || style_.format != Format::text)) {
      std::vector<CountResult> results;
      for_each_result([&](CountResult result) { results.push_back(std::move(result)); });
      write_summary_rows(output_, style_.format, results);
    } else if (style_.format == Format::csv) {
      CountCsv csv(output_, style_);
      for_each_result([&](const CountResult& result) { csv.add(result); });
    } else {
      std::map<int, std::vector<Input*>> by_size;
      for (Input& input : inputs_) {
        for (const int n : sizes_of(input)) by_size[n].push_back(&input);
      }
      for (const auto& [n, inputs] : by_size) write_side_by_side(n, inputs);
    }
    return status_;
  }

 private:
  // As in --set k=1..10, with no other range.
  bool is_one_range_of_runs() const {
    return std::ranges::all_of(invocation_.shuffles, [](const ShuffleArgument& argument) {
      return argument.run && argument.run->values.size() == 1;
    });
  }

  // Riffles, or a sort by keys, of which a summary needs no graph.
  std::optional<KeySort> summarised(Input& input, int n) const {
    if (style_.listing != Listing::none || invocation_.method != Method::automatic) return std::nullopt;
    std::optional<KeySort> sort;
    ResultHead unused;
    input.attempt(n, unused, [&](Shuffle& shuffle) { sort = shuffle.narrow_key_sort(n); });
    return sort && can_count(*sort, n) ? sort : std::nullopt;
  }

  // The orders of a large deck are too many to count, but its small samples are not.
  std::vector<int> sizes_of(Input& input) {
    const int last = input.sizes(0).front();
    if (last > limits::counted_cards && summarised(input, last)) return input.sizes(last);
    if (last > limits::counted_cards && input.is_sample()) samplers_.insert(&input);
    return input.sizes(samplers_.contains(&input) ? limits::cards : limits::counted_cards);
  }

  // `held_bytes` of the memory limit are taken by other results.
  CountResult count(Input& input, int n, std::uint64_t held_bytes = 0) {
    const CountRequest request{
        .method = invocation_.method,
        .every_order = style_.listing == Listing::by_order || style_.listing == Listing::by_count,
        .top = invocation_.top.value_or(1)};
    Resources resources = invocation_.resources;
    resources.memory_bytes -= std::min(held_bytes, resources.memory_bytes);
    CountResult result;
    if (const std::optional<KeySort> sort = summarised(input, n)) {
      result.notes = sort->notes;
      input.attempt(n, result, [&](Shuffle&) { result.figures = count_key_sort(*sort, n); });
    } else if (n > limits::counted_cards && !samplers_.contains(&input)) {
      input.attempt(n, result, [&](Shuffle&) { require_countable(n); });
    } else {
      input.attempt_on_graph(n, result, [&](const Graph& graph) {
        if (style_.listing == Listing::by_count || (request.every_order && style_.format == Format::svg)) {
          resources.require_memory(result.space().possible() * 3 * sizeof(std::uint64_t),
                                   "sorting every order (without --top)");
        }
        result.figures = count_orders(graph, request, resources);
      });
    }
    write_notes_aside(output_, style_.format, result);
    status_ = std::max(status_, result.status());
    return result;
  }

  void for_each_result(const std::function<void(CountResult)>& visit) {
    for (Input& input : inputs_) {
      for (const int n : sizes_of(input)) visit(count(input, n));
    }
  }

  // Bars or sorted curves; for a summary, the pigeonhole picture of one size, or the growth over a range of sizes or
  // runs.
  std::vector<Figure> figures(bool is_range) {
    if (invocation_.top > limits::drawn_bars) {
      throw InputError(fmt::format("a figure has room for {} bars", limits::drawn_bars),
                       "give a smaller --top, or none for a sorted curve");
    }
    std::vector<Growth> by_input(inputs_.size());
    std::vector<const Growth*> growths;
    std::vector<const DistributionResult*> all;
    for (std::size_t k = 0; k < inputs_.size(); ++k) {
      for (const int n : sizes_of(inputs_[k])) {
        CountResult result = count(inputs_[k], n);
        write_failure(output_, Format::svg, result);
        if (result.failure) continue;
        Distribution distribution = distribution_of(std::move(result.figures), style_.listing);
        by_input[k].push_back({result, std::move(distribution)});
      }
      if (!by_input[k].empty()) growths.push_back(&by_input[k]);
      for (const DistributionResult& result : by_input[k]) all.push_back(&result);
    }
    if (all.empty()) return {};
    if (style_.listing != Listing::none) return draw_distributions(all);
    if (is_range) return draw_growths(growths);
    if (is_one_range_of_runs()) return {draw_runs(all)};
    std::vector<Figure> pigeonholes;
    pigeonholes.reserve(all.size());
    for (const DistributionResult* result : all) pigeonholes.push_back(draw_pigeonhole(*result));
    return pigeonholes;
  }

  void write_side_by_side(int n, const std::vector<Input*>& inputs) {
    std::vector<CountResult> results;
    results.reserve(inputs.size());
    std::vector<const CountResult*> counted;
    std::uint64_t held_bytes = 0;
    for (Input* input : inputs) {
      const CountResult& result = results.emplace_back(count(*input, n, held_bytes));
      held_bytes += result.figures.table.size() * result.figures.table.limbs() * sizeof(mp_limb_t);
      if (!result.failure) counted.push_back(&result);
    }
    if (style_.listing != Listing::none) write_count_listing(output_, style_, counted);
    if (style_.format == Format::text && !style_.blank) write_closing_summary(output_, counted);
    for (const CountResult& result : results) write_failure(output_, style_.format, result);
    output_.flush();
  }

  const Invocation& invocation_;
  Output& output_;
  std::vector<Input> inputs_;
  std::set<const Input*> samplers_;  // known only of those that have a large size
  ListingStyle style_;
  ExitStatus status_ = ExitStatus::answered;
};

}  // namespace

ExitStatus run_count(const Invocation& invocation, Output& output) { return CountCommand(invocation, output).run(); }

}  // namespace shuffleproof
