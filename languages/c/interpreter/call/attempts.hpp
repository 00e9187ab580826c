// Everything that the code does not give starts out unknown. When a trial run needs such a value, this tries each thing
// that it could be, depth first, and keeps the best proposal.
#pragma once

#include <functional>

#include "languages/c/interpreter/call/search.hpp"

namespace shuffleproof::c {

using Attempt = std::function<void(const CallRecord&)>;

bool is_better(const std::optional<Proposal>& proposal, const std::optional<Proposal>& than);

// On how many cards the call is tried; 0 for as many as it has.
inline std::uint32_t trial_size(const CallRecord& record) { return takes_count(record) ? trial_cards : 0; }

class Attempts {
 public:
  explicit Attempts(CallBuilder& builder) : builder_(builder) {}

  SearchResult result;
  int count = 0;
  bool is_obstacle_final = false;  // no value could remove it
  bool fails_on_input = false;     // on the way, which a made-up call would hide

  void with_values(const CallRecord& record, const Attempt& attempt);
  // Tries the cards as they lie, and then made-up ones in each sequence that has none.
  void with_layouts(const CallRecord& record, const Attempt& attempt);
  void search_layouts(const CallRecord& record);
  void consider(std::optional<Proposal> proposal);

  bool has_found(Merit merit) const { return result.best && result.best->merit >= merit && !result.best->doubt; }
  const Sequence& deck_of(const Proposal& proposal) const;

 private:
  Problem problem_of(const ValueNeeded& need) const;
  bool has_deck_of_size(const std::string& input) const;

  CallBuilder& builder_;
  std::vector<Merit> merits_;  // of the proposals so far that are not in doubt
};

}  // namespace shuffleproof::c
