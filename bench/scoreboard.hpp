// Times work against the baselines, and prints a row of a Markdown table for each target.
#pragma once

#include <string>
#include <vector>

#include "bench/timing.hpp"

namespace shuffleproof::bench {

struct Work {
  std::string label;
  Command command;
};

// shuffleproof with these arguments, labelled by them.
Work plain(const std::string& arguments);

class Scoreboard {
 public:
  // Measures the unit, and prints the head of the table.
  Scoreboard();

  double unit() const { return unit_; }  // the seconds of `merge 9`
  bool all_met() const { return all_met_; }

  void row(const std::string& label, double seconds, const std::string& measured, const std::string& target,
           bool is_met);

  // Returns the seconds that the work took.
  double faster(const Work& work, const char* baseline, double baseline_seconds, double times);

  // Shows the slowest of the group.
  void within(const std::vector<Work>& group, double units, const std::string& group_name = "");

  // For a target that is known to be hard, and does not fail the run if it is missed.
  void aim_at(const Work& work, double units) { show_aim(work, time_of(work.command, 1), units); }
  void show_aim(const Work& work, const Timing& timing, double units);

 private:
  double unit_;
  bool all_met_ = true;
};

}  // namespace shuffleproof::bench
