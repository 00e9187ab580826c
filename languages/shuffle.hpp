// A shuffle, in whichever language it is written.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "enumerate/graph/explorer.hpp"
#include "enumerate/graph/key_sort.hpp"
#include "languages/common/call_record.hpp"
#include "languages/file_tree.hpp"

namespace shuffleproof {

namespace syntax {
struct Program;
}

// A key into the table in languages/table.hpp, which says all that there is to know of each.
enum class Language { program, c, cpp, python, java, javascript };

// Every option that can change what a shuffle does.
struct ShuffleOptions {
  std::map<std::string, mpz_class> parameters;  // --set
  std::optional<std::uint64_t> rand_max;
  std::optional<std::int64_t> take;  // the result is the first K places, or for -K the last K; never 0
  std::optional<Goal> goal;

  // For real code alone.
  std::string function;
  std::string deck;
  std::string standard;
  std::vector<std::string> include_folders;
  std::vector<std::string> macros;
  std::vector<std::string> fair_draws;  // --random
};

// As on a command line: "--set k=5", "-D N=4".
std::vector<std::string> as_typed(const ShuffleOptions& options);

// All that is needed to build a shuffle again; a certificate carries one.
struct Source {
  std::string name;  // for display only: a catalogue name, a path, or "inline"
  Language language = Language::program;
  std::string text;
  ShuffleOptions options;
  std::optional<CallRecord> call;        // of real code; a shuffle that is opened without one searches for it
  std::optional<FileLocation> location;  // of a file, until opening has put all that it needs into the text
};

// One file of a source, for display.
struct SourceFile {
  std::string header;  // its name; empty for the file that was given
  std::vector<std::string> lines;
  bool operator==(const SourceFile&) const = default;
};

// See docs/reductions.md.
enum class Variant : std::uint8_t { index_lists, postponed_draws };

class Shuffle {
 public:
  explicit Shuffle(std::uint64_t memory_bytes) : memory_bytes_(memory_bytes) {}
  Shuffle(const Shuffle& other) : memory_bytes_(other.memory_bytes_) {}  // a copy may go on to have other graphs
  Shuffle& operator=(const Shuffle&) = delete;
  virtual ~Shuffle() = default;

  virtual const Source& source() const = 0;

  // The machine must not outlive the shuffle.
  virtual std::unique_ptr<Machine> machine(int cards) = 0;

  // Ways round a graph that is too large. Each gives nothing for a shuffle of another kind.
  // What reduce_redraws makes of the shuffle's WatchedMachine.
  virtual std::optional<Graph> reduced_graph(int /*cards*/) { return std::nullopt; }
  // A machine with the same chances and perhaps far fewer states. Any fault in its graph may be its own.
  virtual std::unique_ptr<Machine> variant_machine(Variant /*variant*/, int /*cards*/) { return nullptr; }
  // A machine that forgets the counters of long loops: see Outcomes::loop_test.
  virtual std::unique_ptr<Machine> folding_machine(int /*cards*/) { return nullptr; }
  // It speaks of the whole deck, whatever --take says.
  virtual std::optional<KeySort> key_sort(int /*cards*/) { return std::nullopt; }

  // The size of deck that the code itself fixes or uses, if any.
  virtual std::optional<int> own_size() { return std::nullopt; }

  // The same shuffle with every seed taken on trust. Null unless it is in a language that has seeds.
  virtual std::unique_ptr<Shuffle> apart_from_seeds() const { return nullptr; }

  // Null unless the shuffle is in the program language.
  virtual const syntax::Program* syntax_tree() const { return nullptr; }

  // The goal that the code states, or `set` if it returns a slice.
  virtual std::optional<Goal> own_goal() const { return std::nullopt; }

  // The fewest cards from which the code can take what it returns.
  virtual int own_least_size() const { return 1; }

  // What --goal says, or else the code; or else `set` under --take, and `order` without it.
  Goal goal() const;

  // The least n at which the goal has an outcome.
  int least_size() const;

  // Throws InputError if the goal has no outcome at this size, or with a result that is such a sample.
  void require_outcome(int cards, std::optional<int> sample = std::nullopt) const;

  // Throws as require_outcome does.
  Graph graph(int cards, Effort effort = Effort::full, const std::vector<std::int64_t>* lead = nullptr);

  // The graph of the machine itself, however large: it has the program's own paths and draws.
  Graph unreduced_graph(int cards);

  // What graph() tries once the graph grows large.
  std::optional<Graph> shortcut(int cards, Effort effort = Effort::full);

  // The graph of the folding machine, if there is one and it has neither a fault nor too many states.
  std::optional<Graph> folded_graph(int cards);

  // The key sort, unless its keys are wide enough for the allowance, and graph() so gives a fair shuffle.
  // None either if the goal is not the order of the whole deck.
  std::optional<KeySort> narrow_key_sort(int cards);

  // What its graph may take, and so may each step of a proof about it.
  std::uint64_t memory_bytes() const { return memory_bytes_; }

 private:
  std::optional<Graph> graph_of_wide_keys(const KeySort& sort, int cards) const;

  std::uint64_t memory_bytes_;
  std::optional<Graph> vain_glance_;  // the last that met its limit; each piece of work on the side would repeat it
};

// Reads a catalogue name or a file. Throws InputError, as for a language that is not read, or Undecided past a limit.
Source load_source(const std::string& name_or_path, const ShuffleOptions& options);

// Parses or compiles. Throws InputError with the place, the cause and the remedy.
// C and C++ are compiled and interpreted in processes of their own, each within `memory_bytes`.
std::unique_ptr<Shuffle> open_shuffle(Source source, std::uint64_t memory_bytes = UINT64_MAX);

}  // namespace shuffleproof
