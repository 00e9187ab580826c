// A command line, read and checked.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "enumerate/engines/count.hpp"
#include "languages/shuffle.hpp"
#include "report/format.hpp"
#include "report/output.hpp"
#include "support/resources.hpp"
#include "support/run_of_range.hpp"
#include "support/sizes.hpp"
#include "support/verdict.hpp"

namespace shuffleproof {

// One SHUFFLE of the command line.
struct ShuffleArgument {
  std::string name;                    // a catalogue name or a path; for -e, the name to show
  std::optional<std::string> program;  // the text given with -e
  std::optional<RunOfRange> run;
};

struct ValueRange {
  mpz_class first;
  mpz_class last;
};

enum class SortKey { order, count };

struct Invocation {
  ExitStatus (*command)(const Invocation&, Output&) = nullptr;

  std::vector<ShuffleArgument> shuffles;
  ShuffleOptions shuffle_options;
  std::map<std::string, ValueRange> ranges;  // --set k=1..10; the options hold the first value of each
  std::optional<SizeRange> sizes;
  Format format = Format::text;  // one that the command has
  std::string output_path;
  Resources resources;
  std::optional<double> timeout_seconds;  // for each input

  // count and paths
  Method method = Method::automatic;
  bool summary = false;
  std::optional<std::size_t> top;
  SortKey sort = SortKey::order;
  bool blank = false;
  std::vector<std::int64_t> to_order;

  // trace and draws
  std::optional<std::vector<std::int64_t>> draws;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> at_most;

  // chance
  std::string question;

  // grade
  std::string class_path;
  std::string starter_path;
  bool is_one_submission = false;
  double points = 1;

  // check, grade, divides and verify
  bool verbose = false;
  std::string certificate_path;
  std::string divisor;
  std::string dividend;
  bool negated = false;
  bool primes_only = false;
  bool table = false;
  std::vector<std::string> certificates;
};

// Reads one shuffle of the invocation. Throws InputError or Undecided.
Source source_of(const Invocation& invocation, const ShuffleArgument& argument);

// Reads and parses one shuffle of the invocation. Throws InputError or Undecided.
std::unique_ptr<Shuffle> open_argument(const Invocation& invocation, const ShuffleArgument& argument);

}  // namespace shuffleproof
