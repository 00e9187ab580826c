// Chooses the sources that make up a program, as a linker chooses the members of a library.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "languages/c/interpreter/ir/program.hpp"
#include "languages/c/protocol.hpp"

namespace shuffleproof::c {

// Thrown when the project's other sources are wanted, and have not been read.
struct SourcesNeeded {};

class Linker {
 public:
  Linker(const Source& source, const Project& project) : source_(source), project_(project) {}

  // The given source, then those that define what it needs, and then a main that calls it, with what that
  // needs. Throws if the given source does not compile.
  std::vector<Translation> sources(Emit emit);

  // Leaves the main that was last linked out from now on. False if there is no other to try.
  bool try_other_main();

  // Whether a source that is not among these uses the function, and has none of its own by that name.
  bool is_used_elsewhere(const std::string& function, const std::vector<Translation>& linked);

 private:
  struct Compiled {
    explicit Compiled(Translation made);
    bool has_main() const { return symbols.defined.contains("main"); }
    bool clashes_with(const Compiled& other) const;

    Translation translation;
    Symbols symbols;
  };
  using Members = std::vector<const Compiled*>;

  Translation translation_of(const ProjectFile& file, Emit emit) const;
  const Compiled& given(Emit emit);
  const Compiled* compiled(const ProjectFile& file);
  std::vector<const ProjectFile*> mains();
  std::vector<const ProjectFile*> includers();
  std::vector<const ProjectFile*> sources_that_may_define(const std::string& word);
  bool belongs(const ProjectFile& file, const Members& members, const std::string& symbol);
  Members definers(const std::string& symbol, const Members& members, const Members& compatible);
  void add_needed(Members& members);
  void add_main(Members& members);
  bool is_own_program(const Members& whole, std::size_t first_added);

  const Source& source_;
  const Project& project_;
  const ProjectFile* linked_main_ = nullptr;
  const ProjectFile* includer_ = nullptr;  // the main with which the given file was compiled
  std::set<const ProjectFile*> passed_over_;
  std::map<Emit, std::optional<Compiled>> given_;
  std::map<std::string, std::optional<Compiled>> others_;       // by name; none if it does not compile
  std::map<std::string, std::set<std::string>> defined_words_;  // by the name of the source
};

// The files of these sources, each once.
ProjectFiles files_of(const std::vector<Translation>& sources);

// What a verdict must say of how the sources were read.
std::vector<std::string> warnings_on(const std::vector<Translation>& sources);

}  // namespace shuffleproof::c
