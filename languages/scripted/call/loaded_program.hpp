// A file, parsed and lowered on top of its language's library, and the worlds in which its top level has been run.
#pragma once

#include <map>
#include <optional>

#include "languages/scripted/code/counted_loops.hpp"
#include "languages/scripted/code/limits.hpp"
#include "languages/scripted/run/interpreter.hpp"
#include "languages/shuffle.hpp"

namespace shuffleproof::scripted {

struct SearchLimit : Undecided {
  using Undecided::Undecided;
};

class LoadedProgram {
 public:
  // The text of the source must be bundled. Throws InputError for a mistake of syntax, and Undecided past a limit.
  explicit LoadedProgram(const Source& source);

  // How far the program gets when it is run.
  struct Way {
    std::optional<World> world;  // none if it does not come to the function
    std::optional<Fault> fault;  // that it meets first, for certain
    Place seed;                  // the last poor one that is given, or may be
  };

  // Follows the program to where it first enters this function.
  const Way& way_to(FunctionId function);

  // Once its definitions have been made, as when it is imported.
  const World& as_module();

  // Runs the frames of a world that is being set up. False if that stops short of the pause, or of the end.
  bool run_setup(Interpreter& interpreter);
  // Throws SearchLimit once the search for the shuffle has passed its last step.
  void charge(std::uint64_t steps);

  // Whether the text shows that a run of the program calls it once at most.
  bool is_called_once(FunctionId function, int depth = 0) const;
  bool is_main(const Function& function) const;

  Unit unit;
  ShuffleOptions options;
  std::vector<CountedLoop> counted_loops;
  std::uint64_t last_search_step = limits::script_search_steps;

 private:
  void run_top_level(Interpreter& interpreter);

  World library_;
  std::map<FunctionId, Way> ways_;
  std::optional<World> module_;
};

}  // namespace shuffleproof::scripted
