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

  // The given source, then those that define what it needs, and then the one main that calls it, with what that
  // needs. Throws if the given source does not compile.
  std::vector<Translation> sources(Emit emit);

 private:
  struct Compiled {
    Translation translation;
    Symbols symbols;
  };
  using Members = std::vector<const Compiled*>;

  Translation translation_of(const ProjectFile& file, Emit emit) const;
  const Compiled* compiled(const ProjectFile& file);
  std::vector<const ProjectFile*> sources_that_may_define(const std::string& word);
  bool belongs(const ProjectFile& file, const Members& members, const std::string& symbol);
  Members definers(const std::string& symbol, const Members& members, const Members& compatible);
  void add_needed(Members& members);
  void add_main(Members& members);

  const Source& source_;
  const Project& project_;
  std::map<Emit, Compiled> given_;
  std::map<std::string, std::optional<Compiled>> others_;       // by name; none if it does not compile
  std::map<std::string, std::set<std::string>> defined_words_;  // by the name of the source
};

// The files of these sources, each once.
ProjectFiles files_of(const std::vector<Translation>& sources);

// What a verdict must say of how the sources were read.
std::vector<std::string> warnings_on(const std::vector<Translation>& sources);

}  // namespace shuffleproof::c
