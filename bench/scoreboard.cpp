#include "bench/scoreboard.hpp"

#include <fmt/core.h>

namespace shuffleproof::bench {

Work plain(const std::string& arguments) { return {"`" + arguments + "`", shuffleproof(arguments)}; }

Scoreboard::Scoreboard() : unit_(time_of({"build/merge", "9"}, 21).seconds) {
  fmt::print("One unit, `merge 9`, is {}.\n\n| work | time | measured | target |\n| --- | ---: | --- | --- |\n",
             in_words(unit_));
}

void Scoreboard::row(const std::string& label, double seconds, const std::string& measured, const std::string& target,
                     bool is_met) {
  fmt::print("| {} | {} | {} | {}{} |\n", label, in_words(seconds), measured, target, is_met ? "" : " **missed**");
  all_met_ &= is_met;
}

double Scoreboard::faster(const Work& work, const char* baseline, double baseline_seconds, double times) {
  const double seconds = time_of_answer(work.command).seconds;
  row(work.label, seconds, fmt::format("{:.1f}x `{}`", baseline_seconds / seconds, baseline), fmt::format("{}x", times),
      baseline_seconds >= times * seconds);
  return seconds;
}

void Scoreboard::within(const std::vector<Work>& group, double units, const std::string& group_name) {
  double slowest = 0;
  std::string label;
  for (const Work& work : group) {
    if (const double seconds = time_of_answer(work.command).seconds; seconds > slowest) {
      slowest = seconds;
      label =
          group.size() == 1 ? work.label : fmt::format("slowest of {} {}: {}", group.size(), group_name, work.label);
    }
  }
  row(label, slowest, fmt::format("{:.2f} units", slowest / unit_), fmt::format("{}", units), slowest <= units * unit_);
}

void Scoreboard::show_aim(const Work& work, const Timing& timing, double units) {
  const bool has_answered = timing.status <= 1;
  const bool is_met = has_answered && timing.seconds <= units * unit_;
  row(work.label, timing.seconds,
      fmt::format("{}{:.0f} units", has_answered ? "" : "undecided after ", timing.seconds / unit_),
      fmt::format("{}{}", units, is_met ? "" : " is [out of reach](#what-binds)"), true);
}

}  // namespace shuffleproof::bench
