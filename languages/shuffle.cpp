#include "languages/shuffle.hpp"

#include <fmt/core.h>
#include <strings.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "languages/c/c_shuffle.hpp"
#include "languages/catalogue/catalogue.hpp"
#include "languages/pseudocode/program_shuffle.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

struct FileKind {
  const char* extension;
  Language language;
  bool is_header = false;
};

// scripts/run lists those of C and C++ too, as it must install LLVM before there is a program to ask.
constexpr FileKind file_kinds[] = {
    {".shuffle", Language::program}, {".c", Language::c},     {".cpp", Language::cpp},   {".cc", Language::cpp},
    {".cxx", Language::cpp},         {".c++", Language::cpp}, {".h", Language::c, true}, {".hpp", Language::cpp, true}};

// Null for any other extension.
const FileKind* kind_of(const std::string& path) {
  const std::size_t dot = path.rfind('.');
  for (const FileKind& kind : file_kinds) {
    if (dot != std::string::npos && strcasecmp(&path[dot], kind.extension) == 0) return &kind;
  }
  return nullptr;
}

}  // namespace

bool is_shuffle_file(const std::string& path) {
  const FileKind* kind = kind_of(path);
  return kind != nullptr && !kind->is_header;
}

std::vector<std::string> as_typed(const ShuffleOptions& options) {
  std::vector<std::string> typed;
  const auto add = [&](std::string_view option, const std::string& value) {
    if (!value.empty()) typed.push_back(fmt::format("{} {}", option, value));
  };
  for (const auto& [name, value] : options.parameters) add("--set", name + "=" + value.get_str());
  if (options.rand_max) add("--rand-max", std::to_string(*options.rand_max));
  if (options.take) add("--take", std::to_string(*options.take));
  if (options.goal) add("--goal", std::string(name_of(*options.goal)));
  add("--function", options.function);
  add("--deck", options.deck);
  add("--std", options.standard);
  for (const std::string& folder : options.include_folders) add("-I", folder);
  for (const std::string& macro : options.macros) add("-D", macro);
  for (const std::string& function : options.fair_draws) add("--random", function);
  return typed;
}

Goal Shuffle::goal() const {
  const ShuffleOptions& options = source().options;
  return options.goal.value_or(own_goal().value_or(options.take ? Goal::set : Goal::order));
}

int Shuffle::least_size() const {
  const std::int64_t taken = std::clamp<std::int64_t>(source().options.take.value_or(1), -INT_MAX, INT_MAX);
  return std::max({static_cast<int>(std::abs(taken)), own_least_size(), goal() == Goal::derangement ? 2 : 1});
}

Graph Shuffle::graph(int cards, Effort effort, const std::vector<std::int64_t>* lead) {
  if (cards >= 1 && cards < least_size()) {
    throw InputError(fmt::format("the goal '{}' has no outcome at n = {}", name_of(goal()), cards),
                     fmt::format("give -n {} or more", least_size()));
  }
  Graph graph = explore(*machine(cards), cards, effort, memory_bytes_, lead);
  graph.goal = goal();
  if (graph.sample && needs_whole_deck(graph.goal)) {
    throw InputError(fmt::format("the goal '{}' is about a whole deck, but the result is {} of {} cards",
                                 name_of(graph.goal), *graph.sample, cards),
                     "give --goal set or --goal order");
  }
  return graph;
}

Source load_source(const std::string& name_or_path, const ShuffleOptions& options) {
  if (const CatalogueEntry* entry = find_in_catalogue(name_or_path)) {
    return {std::string(entry->name), Language::program, std::string(entry->text), options};
  }
  if (name_or_path.find_first_of("./") == std::string::npos && access(name_or_path.c_str(), F_OK) != 0) {
    throw InputError(
        fmt::format("'{}' is neither in the catalogue nor a file; `shuffleproof list` shows the "
                    "catalogue, and -e takes a program's text",
                    name_or_path));
  }
  const FileKind* kind = kind_of(name_or_path);
  return {name_or_path, kind != nullptr ? kind->language : Language::program,
          read_file(name_or_path, limits::source_bytes), options, true};
}

std::unique_ptr<Shuffle> open_shuffle(Source source, std::uint64_t memory_bytes) {
  if (source.language == Language::program) return open_program_shuffle(std::move(source), memory_bytes);
  return open_c_shuffle(std::move(source), memory_bytes);
}

}  // namespace shuffleproof
