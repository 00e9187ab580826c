// Trial runs of a call, with dice for its draws. They only propose: no verdict rests on one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "languages/scripted/call/call_setup.hpp"

namespace shuffleproof::scripted {

// What was seen of one sequence, over all the runs that came to an end.
struct Sighting {
  std::string path;
  int size = 0;   // at the most
  int cards = 0;  // different ones, at the most
  int reach = 0;  // behind the last place whose card was moved
  bool keeps_first = true;
  bool starts_with_null = true;
  bool has_only_numbers = true;
  bool has_strangers = false;  // things that are neither cards nor empty places
  std::int64_t least_number = INT64_MAX;
};

struct Trials {
  std::optional<Stuck> stuck;
  std::optional<Fault> fault;  // the last
  int ends = 0;
  int faults = 0;  // among them, if the record has a deck, results that lack a card
  std::uint64_t most_draws = 0;
  bool returns_one_card = false;
  std::vector<Sighting> sightings;  // one for each path that was watched

  bool is_clean() const { return !stuck && faults == 0; }
};

Trials run_trials(LoadedProgram& loaded, const CallRecord& record, int cards, const std::vector<std::string>& paths);

}  // namespace shuffleproof::scripted
