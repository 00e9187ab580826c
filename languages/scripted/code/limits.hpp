// The limits on Python, Java and JavaScript; docs/limits.md explains them. A step is one instruction of the
// interpreter.
#pragma once

#include <cstddef>
#include <cstdint>

namespace shuffleproof::limits {

inline constexpr int script_nesting = 400;              // levels of the syntax tree
inline constexpr std::size_t script_variables = 5000;   // in one function, or at the top level of a file
inline constexpr std::size_t script_files = 24;         // read from beside the one that was given
inline constexpr std::size_t script_call_depth = 900;   // a little less than Python's own
inline constexpr std::size_t script_objects = 400'000;  // made between two draws
inline constexpr std::size_t script_items = 200'000;    // of one list
inline constexpr std::size_t script_text_bytes = std::size_t{16} << 20;  // of all the strings that are computed
inline constexpr std::uint64_t script_statement_steps = 200'000;         // of one statement on the way to the call
inline constexpr std::uint64_t script_setup_steps = 2'000'000;           // of all that way
inline constexpr std::uint64_t script_trial_steps = 2'000'000;           // of one trial run
inline constexpr std::uint64_t script_candidate_steps = 15'000'000;      // of the search, for one function among others
inline constexpr std::uint64_t script_search_steps = 60'000'000;         // of all that is run to find the shuffle
inline constexpr std::uint64_t script_steps_between_draws = 10'000'000;
inline constexpr std::uint64_t script_key_sort_steps = 300'000'000;  // to try the comparison of a sort on all pairs
inline constexpr std::size_t script_card_runs = 4096;                // of one instruction, to try it on every card
inline constexpr int script_own_cards = 200;  // a larger deck in the file is no default, if the code takes any size

}  // namespace shuffleproof::limits
