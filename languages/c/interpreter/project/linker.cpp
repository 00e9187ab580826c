#include "languages/c/interpreter/project/linker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <exception>
#include <span>
#include <utility>

#include "languages/c/interpreter/ir/names.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// The word that a definition of the symbol has for a name. Empty if it is the compiler's or in std.
std::string word_of(const std::string& symbol) {
  const std::string name = plain_name(demangled(symbol));
  if (is_compilers(name) || name == gap_function || (name.starts_with("operator") && is_in_library(symbol))) return "";
  return name.find("operator") != std::string::npos ? "operator" : name.substr(name.find_last_of(":~") + 1);
}

// Only a source that has the name in a definition is worth compiling. A class is named for the sake of its vtable.
std::set<std::string> words_defined_in(const ProjectFile& file) {
  const Outline outline(file.text);
  std::set<std::string> words;
  for (const Construct* each : outline.declarations()) {
    for (const std::size_t name : each->names) {
      const bool is_member = outline.token(name - 1) == "::";
      const bool is_prototype = each->is_function && outline.token(each->end - 2) == ")" && !each->body && !is_member;
      if (!is_prototype) words.emplace(outline.token(name) == "_tmain" ? "main" : outline.token(name));
      if (is_member) words.emplace(outline.token(name - 2));
    }
  }
  return words;
}

std::string stem_of(const ProjectFile& file) { return in_lower_case(file.name.substr(0, file.name.find('.'))); }

bool is_out_of_runs() { return clang_runs_so_far() >= limits::c_compiler_runs; }

std::string listed(const std::vector<std::string>& items) {
  constexpr std::size_t most = 5;
  return fmt::format("{}{}", fmt::join(std::span(items).first(std::min(most, items.size())), ", "),
                     items.size() > most ? fmt::format(" and {} more", items.size() - most) : "");
}

}  // namespace

std::vector<Translation> Linker::sources(Emit emit) {
  linked_main_ = nullptr;
  Members members{&given(emit)};
  if (project_.membership == Membership::proved) {
    std::vector<Translation> all{members[0]->translation};
    for (const ProjectFile& file : project_.files) {
      const bool is_compiled = file_named(all[0].files, file.name) != nullptr;
      if (file.is_source && !is_compiled) all.push_back(translation_of(file, Emit::used_functions));
    }
    return all;
  }
  add_needed(members);
  add_main(members);
  std::vector<Translation> all;
  for (const Compiled* member : members) {
    all.push_back(member->translation);
    if (all.size() > 1 && bundled(files_of(all)).size() > limits::source_bytes) all.pop_back();  // for a certificate
  }
  return all;
}

Translation Linker::translation_of(const ProjectFile& file, Emit emit) const {
  const std::string extension = extension_of(file.name);
  const bool is_given = &file == &project_.files[0];
  std::vector<Language> languages{is_given ? source_.language : extension == ".c" ? Language::c : Language::cpp};
  if (extension == ".h" && languages[0] == Language::c) languages.push_back(Language::cpp);
  return compile(source_, with_headers(file, project_.files), languages, emit);
}

Linker::Compiled::Compiled(Translation made) : translation(std::move(made)), symbols(symbols_of(translation.bitcode)) {}

bool Linker::Compiled::clashes_with(const Compiled& other) const {
  return std::ranges::any_of(symbols.exclusive,
                             [&](const std::string& each) { return other.symbols.exclusive.contains(each); });
}

// A source that a program includes is compiled with it, as it need not compile alone.
const Linker::Compiled& Linker::given(Emit emit) {
  std::optional<Compiled>& made = given_[emit];
  const ProjectFile& own = project_.files[0];
  std::exception_ptr failure;
  try {
    if (!made) made.emplace(translation_of(own, emit));
  } catch (const Error&) {
    failure = std::current_exception();
  }
  if ((!made || !made->has_main()) && emit != Emit::templates) {
    if (const std::vector<const ProjectFile*> all = includers(); !all.empty() && all[0] != &own) {
      on_the_side([&] {
        Translation whole = translation_of(*all[0], emit);
        std::swap(whole.files[0], *std::ranges::find(whole.files, own.name, &ProjectFile::name));
        whole.files[0].is_source = true;
        made.emplace(std::move(whole));
        includer_ = all[0];
      });
    }
  }
  if (!made) std::rethrow_exception(failure);
  return *made;
}

const Linker::Compiled* Linker::compiled(const ProjectFile& file) {
  const auto [entry, is_new] = others_.try_emplace(file.name);
  std::optional<Compiled>& made = entry->second;
  if (is_new) on_the_side([&] { made.emplace(translation_of(file, Emit::used_functions)); });
  return made ? &*made : nullptr;
}

// The nearest that may use the given source. If that has no header, only a main.c, a header of its name or a makefile
// is a tie, as any other neighbour may be another student's. Of several, main.c, one that is not named as a test, one
// that a makefile names, or else the one that includes most is likelier to be the program.
std::vector<const ProjectFile*> Linker::mains() {
  const ProjectFiles own = with_headers(project_.files[0], project_.files);
  const auto is_own = [&](const ProjectFile& file) { return file_named(own, file.name) != nullptr; };
  struct Likelihood {
    bool is_tied = false;
    bool is_named_main = false;
    bool is_no_test = false;
    bool is_built = false;
    std::size_t bytes = 0;
    auto operator<=>(const Likelihood&) const = default;
  };
  std::multimap<Likelihood, const ProjectFile*, std::greater<>> by_likelihood;
  int distance = INT_MAX;
  for (const ProjectFile* main : sources_that_may_define("main")) {
    if (main->distance > distance) break;
    const ProjectFiles files = with_headers(*main, project_.files);
    const auto has_its_name = [&](const ProjectFile& file) { return stem_of(file) == stem_of(project_.files[0]); };
    const Likelihood likelihood{std::ranges::any_of(files, is_own) ||
                                    std::any_of(files.begin() + 1, files.end(), has_its_name) ||
                                    (main->is_built && project_.files[0].is_built),
                                stem_of(*main) == "main", stem_of(*main).find("test") == std::string::npos,
                                main->is_built, bundled(files).size()};
    const bool is_loose = own.size() == 1 && project_.membership == Membership::neighbours;
    if (is_loose && !likelihood.is_tied && !likelihood.is_named_main) continue;
    by_likelihood.emplace(likelihood, main);
    distance = main->distance;
  }
  std::vector<const ProjectFile*> found;
  found.reserve(by_likelihood.size());
  for (const auto& [likelihood, main] : by_likelihood) found.push_back(main);
  return found;
}

// The mains that include the given source, and have not been passed over.
std::vector<const ProjectFile*> Linker::includers() {
  std::vector<const ProjectFile*> all = mains();
  std::erase_if(all, [&](const ProjectFile* main) {
    return passed_over_.contains(main) ||
           file_named(with_headers(*main, project_.files), project_.files[0].name) == nullptr;
  });
  return all;
}

// The nearest come first.
std::vector<const ProjectFile*> Linker::sources_that_may_define(const std::string& word) {
  if (!project_.has_other_sources) throw SourcesNeeded();
  std::vector<const ProjectFile*> found;
  for (const ProjectFile& file : project_.files) {
    if (!file.is_source || file.text.find(word) == std::string::npos) continue;
    if (!defined_words_.contains(file.name)) defined_words_[file.name] = words_defined_in(file);
    if (defined_words_[file.name].contains(word)) found.push_back(&file);
  }
  std::ranges::stable_sort(found, {}, &ProjectFile::distance);
  return found;
}

// Sources that include the same header of the project belong together, as do those that its makefile names. Without
// that, a mere neighbour must lie in a folder with at most one main, and define nothing that the program has no use
// for.
bool Linker::belongs(const ProjectFile& file, const Members& members, const std::string& symbol) {
  const ProjectFiles own = with_headers(file, project_.files);
  const auto includes_one = [&](const Compiled* member) {
    return std::ranges::any_of(member->translation.files,
                               [&](const ProjectFile& each) { return file_named(own, each.name) != nullptr; });
  };
  if (std::ranges::any_of(members, includes_one)) return true;
  if (file.is_built && project_.files[0].is_built) return true;
  if (is_in_library(symbol)) return false;
  if (project_.membership == Membership::submission) return file.distance == 0 || own.size() == 1;
  if (file.distance > 0 || std::ranges::count(sources_that_may_define("main"), 0, &ProjectFile::distance) > 1)
    return false;
  const Compiled* neighbour = compiled(file);
  const Tokens tokens = tokens_of(file.text);
  const auto is_used = [&](const std::string& defined) {
    return defined == "main" || std::ranges::count(tokens.code, word_of(defined)) > 1 ||
           std::ranges::any_of(members, [&](const Compiled* each) { return each->symbols.needed.contains(defined); });
  };
  return neighbour != nullptr && std::ranges::all_of(neighbour->symbols.exclusive, is_used);
}

// The nearest other sources that define the symbol, and could be linked with those that they must be compatible with.
// Two are enough to show that there are rivals.
Linker::Members Linker::definers(const std::string& symbol, const Members& members, const Members& compatible) {
  Members found;
  int distance = 0;
  for (const ProjectFile* file : sources_that_may_define(word_of(symbol))) {
    if (found.size() > 1 || (!found.empty() && file->distance > distance)) break;
    const auto is_it = [&](const Compiled* member) {
      return file_named(member->translation.files, file->name) != nullptr;
    };
    if (std::ranges::any_of(members, is_it)) continue;
    if (is_out_of_runs() && !others_.contains(file->name)) return {};
    const Compiled* other = belongs(*file, members, symbol) ? compiled(*file) : nullptr;
    if (other == nullptr || !other->symbols.defined.contains(symbol)) continue;
    const auto clashes = [&](const Compiled* each) { return each->clashes_with(*other); };
    if (std::ranges::none_of(compatible, clashes)) found.push_back(other);
    distance = file->distance;
  }
  return found;
}

void Linker::add_needed(Members& members) {
  for (std::size_t next = 0; next < members.size(); ++next) {
    const Compiled& member = *members[next];
    for (const std::string& symbol : member.symbols.needed) {
      const auto defines_it = [&](const Compiled* each) { return each->symbols.defined.contains(symbol); };
      const bool is_surely_librarys = is_in_library(symbol) && member.translation.files.size() == 1;
      if (word_of(symbol).empty() || is_surely_librarys || std::ranges::any_of(members, defines_it)) continue;
      if (const Members found = definers(symbol, members, members); found.size() == 1) members.push_back(found[0]);
    }
  }
}

// The program shows how the shuffle is seeded and called.
void Linker::add_main(Members& members) {
  if (std::ranges::any_of(members, &Compiled::has_main)) return;
  const std::vector<const ProjectFile*> all = mains();
  for (const ProjectFile* source : std::span(all).first(std::min(all.size(), limits::c_mains))) {
    const Compiled* main = is_out_of_runs() || passed_over_.contains(source) ? nullptr : compiled(*source);
    const auto clashes = [&](const Compiled* each) { return each->clashes_with(*main); };
    if (main == nullptr || !main->has_main() || std::ranges::any_of(members, clashes)) continue;
    Members whole = members;
    whole.push_back(main);
    add_needed(whole);
    if (is_out_of_runs() || !is_own_program(whole, members.size())) continue;
    members = whole;
    linked_main_ = source;
    return;
  }
}

bool Linker::try_other_main() {
  if (includer_ != nullptr && includers().size() > 1 && !is_out_of_runs()) {
    given_.clear();
    return passed_over_.insert(std::exchange(includer_, nullptr)).second;
  }
  return linked_main_ != nullptr && mains().size() > 1 && passed_over_.insert(linked_main_).second;
}

bool Linker::is_used_elsewhere(const std::string& function, const std::vector<Translation>& linked) {
  const std::string word = function.substr(function.find_last_of(':') + 1);
  const ProjectFiles read = files_of(linked);
  const std::vector<const ProjectFile*> definers = sources_that_may_define(word);
  return std::ranges::any_of(project_.files, [&](const ProjectFile& file) {
    if (!file.is_source || file.text.find(word) == std::string::npos || file_named(read, file.name) != nullptr ||
        std::ranges::count(definers, &file) > 0)
      return false;
    const Outline outline(file.text);
    for (std::size_t at = 0; at < outline.code.size(); ++at) {
      if (outline.reads(at, {word, "("}) && !outline.reads(at - 2, {"std", "::"})) return true;
    }
    return false;
  });
}

// Whether the members that were added use the given source, and no rival could take its place.
bool Linker::is_own_program(const Members& whole, std::size_t first_added) {
  const bool is_neighbour = project_.membership == Membership::neighbours;
  for (const Compiled* caller : std::span(whole).subspan(first_added)) {
    if (is_neighbour && !belongs(*file_named(project_.files, caller->translation.files[0].name), {whole[0]}, "main"))
      continue;
    for (const std::string& symbol : caller->symbols.needed) {
      if (whole[0]->symbols.exclusive.contains(symbol)) return !is_neighbour || definers(symbol, whole, {}).empty();
    }
  }
  return false;
}

ProjectFiles files_of(const std::vector<Translation>& sources) {
  ProjectFiles files;
  for (const Translation& source : sources) files.push_back(source.files[0]);
  for (const Translation& source : sources) {
    for (const ProjectFile& file : source.files) {
      if (file_named(files, file.name) == nullptr) files.push_back(file);
    }
  }
  return files;
}

std::vector<std::string> warnings_on(const std::vector<Translation>& sources) {
  std::vector<std::string> others;
  std::set<std::string> missing;
  std::set<std::pair<std::string, int>> gaps;
  for (const Translation& source : sources) {
    if (&source != &sources[0]) others.push_back(source.files[0].name);
    missing.insert(source.missing_headers.begin(), source.missing_headers.end());
    for (const Diagnostic& gap : source.gaps)
      gaps.emplace(gap.file == sources[0].files[0].name ? "" : gap.file, gap.place.line);
  }
  std::vector<std::string> lines;
  lines.reserve(gaps.size());
  for (const auto& [file, line] : gaps) lines.push_back(fmt::format("{}{}", file.empty() ? "line " : file + ":", line));
  std::vector<std::string> warnings;
  if (std::ranges::any_of(sources, &Translation::is_given_headers))
    warnings.emplace_back("It does not include all the standard headers that it needs, so they were supplied.");
  if (!missing.empty()) {
    warnings.push_back(fmt::format(
        "Not found: {}. The verdict holds unless a macro or an overload from there changes what the code means.",
        listed({missing.begin(), missing.end()})));
  }
  if (!gaps.empty()) warnings.push_back(fmt::format("Left out, as it could not be compiled: {}.", listed(lines)));
  if (!others.empty())
    warnings.push_back(fmt::format("The file {} was linked with {}.", sources[0].files[0].name, listed(others)));
  return warnings;
}

}  // namespace shuffleproof::c
