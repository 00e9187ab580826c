// Every fixed limit, in one place; docs/limits.md explains them. They count work and never time, so that the same
// input gets the same answer on every machine.
#pragma once

#include <cstddef>
#include <cstdint>

namespace shuffleproof::limits {

// Input
inline constexpr std::size_t source_bytes = std::size_t{1} << 20;
inline constexpr int nesting = 200;            // brackets and blocks inside each other
inline constexpr int expression_depth = 1000;  // operators in one chain
inline constexpr int cards = 10'000;
inline constexpr std::size_t runs_of_ranges = 1000;  // of one shuffle, by --set k=1..10
inline constexpr std::size_t arrays = 100;
inline constexpr std::size_t number_bits = std::size_t{1} << 16;  // of a number that a program computes
inline constexpr std::size_t program_size = 50'000'000;           // instructions times variables

// The graph
inline constexpr std::size_t graph_nodes = 1'000'000;
inline constexpr std::size_t graph_edges = 4'000'000;
inline constexpr std::size_t graph_bytes = std::size_t{256} << 20;  // of states and moves
inline constexpr std::uint64_t graph_steps = 600'000'000;
inline constexpr std::uint64_t steps_between_draws = 100'000'000;
inline constexpr int redrawn_cards = 1000;          // of a shuffle that draws again until it gets something new
inline constexpr std::int64_t unfolded_turns = 16;  // a counted loop with more may be folded
inline constexpr int summarised_cards = 1000;       // of a sort by keys, or of riffles
inline constexpr std::size_t summarised_key_bits = 256;

// The engines
inline constexpr std::size_t loop_states = 200'000;      // of one retry loop, counting each order of the cards
inline constexpr std::size_t loop_orders = 600;          // that the cards can be in when a loop tries again
inline constexpr std::uint64_t loop_work = 400'000'000;  // limb operations to solve the retry loops
inline constexpr std::size_t loop_depth = 64;  // draws from which the limit of a large retry loop is extrapolated
inline constexpr std::uint64_t counted_samples = 3'000'000;
inline constexpr std::uint64_t sample_work = 400'000'000;    // cards and limbs that are carried along an arc
inline constexpr std::uint64_t table_work = 60'000'000'000;  // limb operations for a table of positions
inline constexpr std::uint64_t draws_work = 4'000'000'000;   // limb operations for --at-most
inline constexpr int counted_cards = 13;
inline constexpr std::uint64_t sweep_work = 10'000'000'000'000;  // additions of a machine word
inline constexpr std::uint64_t walked_paths = 100'000'000'000;
inline constexpr std::uint64_t listed_paths = 1'000'000'000;
inline constexpr std::size_t traced_draws = 100'000;
inline constexpr std::size_t traced_cards = 50'000'000;  // draws times n

// Questions
inline constexpr std::size_t joint_states = 2'000'000;          // n^m, for m cards or positions that are followed
inline constexpr std::uint64_t question_turns = 10'000'000;     // of count, sum, all and any, for one deck
inline constexpr std::uint64_t question_work = 20'000'000'000;  // such turns, over all decks
inline constexpr std::uint64_t question_terms = 1'000'000;      // into which a sum is taken apart
inline constexpr std::size_t question_values = 100'000;         // in a distribution

// Proofs
inline constexpr std::uint64_t kernel_work = 6'000'000'000;            // limb operations for one step of a proof
inline constexpr std::uint64_t kernel_bytes = std::uint64_t{1} << 30;  // likewise
inline constexpr std::size_t kernel_loop_orders = 240;                 // at each node of a retry loop, on average
inline constexpr std::size_t kernel_chain_entries = 400'000;           // carried from draw to draw within one step
inline constexpr std::size_t kernel_class_counts = 100'000;  // ways to share a set among the classes of slots at a node
inline constexpr std::size_t kernel_loop_draws = 16;         // in one turn of a loop, for every n
inline constexpr int kernel_counted_cards = 9;
inline constexpr std::size_t certificate_bytes = std::size_t{16} << 20;
inline constexpr int certificate_nesting = 16;
inline constexpr std::size_t certificate_steps = 20'000;  // and as many claims

// C and C++. A step is about one instruction of LLVM's.
inline constexpr std::uint64_t c_compiler_seconds = 30;                     // of processor time
inline constexpr std::uint64_t c_memory_bytes = std::uint64_t{2} << 30;     // for the compiler, and for the interpreter
inline constexpr std::uint64_t c_bitcode_bytes = std::uint64_t{256} << 20;  // that the compiler writes
inline constexpr std::uint64_t c_object_bytes = std::uint64_t{16} << 20;    // of one variable or allocation
inline constexpr double submission_seconds = 60;  // for each file of a folder, unless --timeout says otherwise
inline constexpr int c_typedefs_followed = 8;     // to the declared bound of a parameter
inline constexpr std::size_t c_call_depth = 20'000;
inline constexpr std::uint64_t c_setup_steps = 20'000'000;          // in main, before it calls the shuffle
inline constexpr std::uint64_t c_steps_astray = 100'000'000;        // there, on made-up input that leads to no call
inline constexpr std::uint64_t c_steps_to_second_call = 3'000'000;  // over all the answers that are tried
inline constexpr std::uint64_t c_steps_between_draws = 20'000'000;
inline constexpr std::uint64_t c_draw_steps = 200'000'000;  // over all the cases of one draw
inline constexpr std::uint32_t c_draw_cases = 1 << 16;      // values of one draw that the code tells apart
inline constexpr std::uint32_t c_draw_pieces = 1 << 20;     // progressions into which those values are cut
inline constexpr std::uint32_t c_few_values = 4096;         // so few are told apart at once
inline constexpr std::uint64_t c_trial_steps = 300'000;     // of a single run that only looks around
inline constexpr std::uint64_t c_trial_steps_per_card = 5000;
inline constexpr std::uint64_t c_long_trial_steps = 2'000'000;    // more, for one that is slow
inline constexpr std::uint64_t c_quick_search_steps = 5'000'000;  // of the trial runs of one function
inline constexpr std::uint64_t c_search_steps = 100'000'000;      // likewise, while no shuffle has been found
inline constexpr int c_patient_searches = 4;                      // functions that get those, besides main
inline constexpr std::uint32_t c_cards_per_graph_steps = 104;     // of a shoe, while it has few states for each card
inline constexpr std::uint32_t c_made_up_reads = 1024;  // at one place, after which the input is taken to need an end
inline constexpr std::uint32_t c_shoe_cards = 520;
inline constexpr std::size_t c_project_files = 400;  // that are read
inline constexpr std::size_t c_project_bytes = std::size_t{8} << 20;
inline constexpr int c_compiler_runs = 40;          // after which no other source is compiled
inline constexpr std::size_t c_loose_sources = 20;  // in a folder, if one with no header is to be linked with any
inline constexpr std::size_t c_mains = 3;           // that are tried, as the program of a source
inline constexpr int c_folders_climbed = 3;         // in search of a project's root
inline constexpr int c_repair_rounds = 12;          // of compiling again without what did not compile
inline constexpr std::size_t c_preambles = 16;      // that are kept precompiled
inline constexpr int c_search_attempts = 300;       // at a call of one function, with some values made up
inline constexpr int c_statements_after_draw = 32;  // that may complete a shuffle which is part of a function
inline constexpr std::uint64_t c_rehearsal_steps = 20'000'000;
inline constexpr std::uint64_t c_rehearsed_draws_per_card = 20;

// Claims
inline constexpr std::size_t claim_bits = std::size_t{1} << 25;           // of a number that is multiplied out
inline constexpr std::size_t claim_exponent_bits = std::size_t{1} << 16;  // of an exponent
inline constexpr std::uint32_t claim_factorial = 20'000'000;              // the greatest k whose k! is factorised
inline constexpr std::size_t claim_degree = 64;                           // of a polynomial, for every n
inline constexpr std::size_t claim_terms = 1000;                          // of a sum of polynomials times powers
inline constexpr std::uint64_t claim_period = 1'000'000;                  // of remainders, or of a sum of floors
inline constexpr std::int64_t claim_delay =
    10'000'000;  // sizes that may be checked one by one before a rule takes over
inline constexpr std::uint64_t claim_search_work = 300'000'000;  // to find a rule, and again to find a counterexample
inline constexpr std::int64_t claim_search = 100'000;            // sizes tried in an open range that no rule covers

// Figures and the page
inline constexpr std::size_t drawn_bars = 120;  // more orders than this make a sorted curve
inline constexpr std::size_t tree_leaves = 1024;
inline constexpr std::size_t tree_draws = 40;  // on one path
inline constexpr int tree_cards = 13;
inline constexpr int mapped_cards = 1000;
inline constexpr std::size_t page_leaves = 100;
inline constexpr int page_counted_cards = 10;
inline constexpr std::size_t page_counted_samples = 200'000;
inline constexpr int page_mapped_cards = 104;
inline constexpr std::size_t page_traced_cards = 20'000;        // draws times n, on a failing path
inline constexpr std::uint64_t page_growth_work = 400'000'000;  // edges times orders, at a size that was not asked for

}  // namespace shuffleproof::limits
