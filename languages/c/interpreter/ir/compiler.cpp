#include "languages/c/interpreter/ir/compiler.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "languages/c/interpreter/project/preamble.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"
#include "support/lines.hpp"

namespace shuffleproof::c {
namespace {

// Where clang finds things.
constexpr std::string_view project_folder = "/project/";
constexpr std::string_view missing_folder = "/missing/";  // searched last, and holds an empty file for each header
constexpr std::string_view instantiations_file = "<instantiations>";

// One way to read a source.
struct Dialect {
  Language language = Language::c;
  std::string standard;
  bool is_given_headers = false;
};

struct Compilation {
  Dialect dialect;
  Translation translation;
  std::vector<Diagnostic> errors;
  std::set<int> failed_instantiations;  // by line
  bool is_cut_short = false;            // so there may be any number of errors

  std::size_t badness() const { return is_cut_short ? SIZE_MAX : errors.size(); }
};

// Of "file:line:column".
Place place_in(std::string_view location) {
  Place place;
  const char* colon = std::from_chars(location.begin() + location.find(':') + 1, location.end(), place.line).ptr;
  if (colon != location.end()) std::from_chars(colon + 1, location.end(), place.column);
  return place;
}

// An error within the library is put down to the first place in the project that its notes name.
void read_messages(std::string_view messages, Compilation& attempt) {
  constexpr std::size_t longest_message = 300;
  for (const std::string_view line : lines_of(messages)) {
    if (line.starts_with('.') && line.substr(line.find(' ') + 1).starts_with(missing_folder))
      attempt.translation.missing_headers.emplace(line.substr(line.find(' ') + 1 + missing_folder.size()));
    const std::string_view location = line.substr(0, line.find(": "));
    const std::string_view rest = line.substr(std::min(line.size(), location.size() + 2));
    const bool is_fatal = rest.starts_with("fatal error: ") || location == "error" || location == "fatal error";
    if (is_fatal || rest.starts_with("error: ")) {
      const std::string_view cause = line.substr(line.find("error: ") + 7, longest_message);
      attempt.errors.push_back({.cause = std::string(cause)});
      attempt.is_cut_short = attempt.is_cut_short || is_fatal;
    } else if (!rest.starts_with("note: ") || attempt.errors.empty()) {
      continue;
    }
    if (location.substr(location.starts_with('/')).starts_with(instantiations_file))
      attempt.failed_instantiations.insert(place_in(location).line);
    if (Diagnostic& error = attempt.errors.back(); error.file.empty() && location.starts_with(project_folder)) {
      error.file = location.substr(project_folder.size(), location.find(':') - project_folder.size());
      error.place = place_in(location);
    }
  }
}

bool is_named_as_standard(std::string_view header) {
  return header.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string_view::npos;
}

std::vector<std::string> options_for(const Dialect& dialect, const ShuffleOptions& given) {
  // Contraction is off so that a product is rounded as on most machines. With OpenMP on, a parallel loop is a call
  // that is not modelled, and so cannot pass for a plain loop. A guess at a misspelt name would hide later errors.
  // DWARF 5 would have clang read each header again, for its checksum. Visual Studio calls main _tmain.
  std::vector<std::string> options{"-gdwarf-4",
                                   "-fstandalone-debug",
                                   "-fdebug-compilation-dir=.",
                                   fmt::format("-fdebug-prefix-map={}=", project_folder),
                                   "-fno-discard-value-names",
                                   "-ffp-contract=off",
                                   "-fopenmp",
                                   "-U_OPENMP",
                                   "-D_tmain=main",
                                   "-fdeclspec",
                                   "-fno-caret-diagnostics",
                                   "-fno-spell-checking",
                                   "-ferror-limit=0",
                                   "-Wno-return-type",
                                   "-std=" + dialect.standard};
  if (dialect.language == Language::c) {
    // Old C, which newer versions of clang refuse by default. isalpha and the like stay functions.
    options.insert(options.end(), {"-xc", "-D__NO_CTYPE", "-fcommon", "-Wno-implicit-function-declaration",
                                   "-Wno-implicit-int", "-Wno-int-conversion", "-Wno-incompatible-pointer-types"});
  } else {
    // The assertions check each index of a container.
    options.insert(options.end(), {"-xc++", "-D_GLIBCXX_ASSERTIONS", "-Wno-register", "-Wno-narrowing"});
  }
  for (const std::string& macro : given.macros) options.push_back("-D" + macro);
  return options;
}

class Compiler {
 public:
  Compiler(const Source& source, ProjectFiles files, Emit emit)
      : source_(source), files_(std::move(files)), own_file_(files_[0].name), emit_(emit) {
    if (emit == Emit::templates) instantiations_ = instantiations_of(files_[0]);
    std::set<std::string> tested;
    for (const ProjectFile& file : files_) {
      for (const HeaderName& header : tokens_of(file.text).header_names()) {
        const std::string name(header.path());
        if (header.is_quoted() && file_named(files_, name) != nullptr) continue;
        if (header.is_only_tested) tested.insert(name);
        includes_library_ = true;
        if (is_plain_path(name) && !is_library_header(name) && outside_headers_.size() < limits::c_project_files)
          outside_headers_[name] |= header.is_quoted();
      }
    }
    // Code that asks whether a header is there must get the true answer, and not find an empty one in its place.
    for (const std::string& name : tested) outside_headers_.erase(name);
  }

  Translation run(const std::vector<Language>& languages) && {
    Compilation attempt = best_attempt(languages);
    const std::set<std::string> missing = attempt.translation.missing_headers;
    // A header in quotes is the project's own, and so may set the project's switches.
    if (std::ranges::any_of(missing, [&](const std::string& name) { return outside_headers_[name]; })) {
      Rewriter rewriter(files_);
      rewriter.leave_out_open_conditions(source_.options.macros);
      if (take(rewriter)) attempt = attempt_in(attempt.dialect);
    }
    for (int round = 0; !attempt.errors.empty(); ++round) {
      if (round == limits::c_repair_rounds || !repair(attempt)) refuse(attempt.errors[0], missing);
      attempt = attempt_in(attempt.dialect);
    }
    attempt.translation.gaps = std::move(gaps_);
    attempt.translation.lost_words = std::move(lost_words_);
    return std::move(attempt.translation);
  }

 private:
  // The first dialect without an error, or else the one with the fewest.
  Compilation best_attempt(const std::vector<Language>& languages) {
    const std::string& given = source_.options.standard;
    std::vector<Dialect> dialects;
    for (const bool is_given_headers : {false, true}) {
      for (const Language language : languages) {
        const bool is_cpp = language == Language::cpp;
        const bool fits = !given.empty() && (is_cpp == (given.find("++") != std::string::npos) ||
                                             (languages.size() == 1 && language == source_.language));
        dialects.push_back({language, fits ? given : is_cpp ? "gnu++17" : "gnu17", is_given_headers});
      }
    }
    Compilation best = attempt_in(dialects[0]);
    is_incomplete_ = !includes_library_ || !best.translation.missing_headers.empty();
    const auto consider = [&](const Dialect& dialect) {
      if (best.errors.empty()) return;
      Compilation other = attempt_in(dialect);
      is_incomplete_ = is_incomplete_ || !other.translation.missing_headers.empty();
      if (other.badness() < best.badness()) best = std::move(other);
    };
    std::for_each(dialects.begin() + 1, dialects.end(), consider);
    if (best.dialect.language == Language::cpp && given.empty()) {
      for (const char* standard : {"gnu++20", "gnu++14"}) {
        // A missing header explains the errors, unless it has a name such as those of a newer standard.
        if (std::ranges::all_of(best.translation.missing_headers, is_named_as_standard))
          consider({Language::cpp, standard, best.dialect.is_given_headers});
      }
    }
    if (languages != std::vector{Language::c} || !given.empty() || best.errors.empty()) return best;
    // Without glibc's extras, a name such as `index` is the user's. And a file with a name of C may be built as C++.
    for (const Dialect& dialect : {Dialect{Language::c, "c17"}, Dialect{Language::cpp, "gnu++17"}}) {
      if (Compilation other = attempt_in(dialect); other.errors.empty()) return other;
    }
    return best;
  }

  ClangJob job_for(const Dialect& dialect) const {
    const bool is_cpp = dialect.language == Language::cpp;
    ClangJob job{options_for(dialect, source_.options)};
    // This makes libstdc++ emit the bodies of std::string, and still leave out those of the streams.
    if (is_cpp)
      job.text = "#include <bits/c++config.h>\n#undef _GLIBCXX_EXTERN_TEMPLATE\n#define _GLIBCXX_EXTERN_TEMPLATE -1\n";
    if (const std::optional<std::uint64_t> most = source_.options.rand_max)
      job.text += fmt::format("#include <stdlib.h>\n#undef RAND_MAX\n#define RAND_MAX {}\n", *most);
    const std::string headers = dialect.is_given_headers ? standard_headers(dialect.language)
                                : is_cpp                 ? leading_headers(files_)
                                                         : "";
    // To describe each function of the library for a debugger would take a sixth of the time.
    job.text += "#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))\n" + headers +
                "#pragma clang attribute pop\n";
    if (is_cpp && !headers.empty()) job.preamble = std::exchange(job.text, "");
    job.warm_up = usual_instantiations(headers);
    if (dialect.is_given_headers) job.text += customary_declarations(files_, dialect.language);
    // A header counts on what was said before it was included.
    if (dialect.is_given_headers && is_cpp && (is_incomplete_ || is_header())) job.text += "using namespace std;\n";
    job.text += fmt::format("{}void {}(void);\n{}\n#include \"{}{}\"\n", is_cpp ? "extern \"C\" " : "", gap_function,
                            fmt::join(declarations_, "\n"), project_folder, own_file_);
    if (!instantiations_.empty()) job.text += "#include <list>\n#include <random>\n#include <vector>\n";
    for (std::size_t index = 0; index < instantiations_.size(); ++index) {
      // A class counts as the user's if the place of its instantiation does, and a caller that is added must not.
      const std::string& line = instantiations_[index];
      job.text += fmt::format("#line {} \"{}{}\"\n{}\n", index + 1, line.starts_with("template class") ? "" : "/",
                              instantiations_file, line);
    }
    for (const ProjectFile& file : files_) job.files[std::string(project_folder) + file.name] = file.text;
    // C must not take a header of C++ for a missing one.
    for (const auto& [name, is_quoted] : outside_headers_) {
      if (is_cpp || name.find('.') != std::string::npos) job.files[std::string(missing_folder) + name] = "";
    }
    job.options_of_text = {"-H", "-idirafter", std::string(missing_folder)};  // -H lists the headers that were read
    if (emit_ != Emit::used_functions) job.options_of_text.emplace_back("-femit-all-decls");
    return job;
  }

  bool is_header() const { return extension_of(own_file_).starts_with(".h"); }

  Compilation attempt_in(const Dialect& dialect) const {
    Compilation attempt{dialect, {dialect.language, job_for(dialect), "", {}, dialect.is_given_headers}};
    ClangResult result = run_clang(attempt.translation.job);
    read_messages(result.messages, attempt);
    if (result.status != 0 &&
        (!WIFEXITED(result.status) || WEXITSTATUS(result.status) != 1 || attempt.errors.empty())) {
      throw Undecided({source_.name,
                       {},
                       fmt::format("the compiler crashed, ran out of memory, or needed more than {} s",
                                   limits::c_compiler_seconds)});
    }
    attempt.translation.bitcode = std::move(result.output);
    return attempt;
  }

  bool take(const Rewriter& rewriter) {
    std::optional<ProjectFiles> rewritten = rewriter.rewritten();
    if (!rewritten) return false;
    gaps_.insert(gaps_.end(), rewriter.gaps.begin(), rewriter.gaps.end());
    if (!rewriter.gaps.empty()) lost_words_.merge(rewriter.lost_words());
    files_ = std::move(*rewritten);
    return true;
  }

  // False if nothing can be done about the errors.
  bool repair(const Compilation& attempt) {
    bool has_changed = false;
    for (const int line : attempt.failed_instantiations)
      has_changed |= line <= std::ssize(instantiations_) && !std::exchange(instantiations_[line - 1], "").empty();
    Rewriter rewriter(files_);
    for (const Diagnostic& error : attempt.errors) {
      rewriter.translate(error, attempt.dialect.language);
      // C++ refuses a call of a function that --random alone declares.
      for (const std::string& draw : source_.options.fair_draws) {
        const std::string name = draw.substr(0, draw.find_first_of("( ="));
        const char* type = draw.ends_with("real") ? "double" : "int";
        if (attempt.dialect.language == Language::cpp && rewriter.token_at(error) == name)
          has_changed |= declarations_.insert(fmt::format("template <class... T> {} {}(T...);", type, name)).second;
      }
    }
    if (has_changed || take(rewriter)) return true;
    if (is_incomplete_ && !attempt.is_cut_short) rewriter.leave_out(attempt.errors);
    return take(rewriter);
  }

  [[noreturn]] void refuse(const Diagnostic& error, const std::set<std::string>& missing) const {
    const std::string& file = error.file.empty() || error.file == own_file_ ? source_.name : error.file;
    if (missing.empty()) throw InputError({file, error.place, "does not compile: " + error.cause});
    throw Undecided(problem_of_gap(file, error, missing));
  }

  const Source& source_;
  ProjectFiles files_;
  std::string own_file_;
  Emit emit_;
  bool includes_library_ = false;
  bool is_incomplete_ = false;                   // a name that it lacks may be declared in something that is not here
  std::map<std::string, bool> outside_headers_;  // whether each is in quotes
  std::set<std::string> declarations_;
  std::vector<std::string> instantiations_;
  std::vector<Diagnostic> gaps_;
  std::set<std::string> lost_words_;
};

}  // namespace

Translation compile(const Source& source, const ProjectFiles& files, const std::vector<Language>& languages,
                    Emit emit) {
  Translation translation = Compiler(source, files, emit).run(languages);
  translation.files = files;
  return translation;
}

Problem problem_of_gap(const std::string& file, const Diagnostic& gap, const std::set<std::string>& missing_headers) {
  if (missing_headers.empty()) return {file, gap.place, "does not compile: " + gap.cause};
  return {file, gap.place,
          fmt::format("this may need '{}', which was not found: {}", fmt::join(missing_headers, "' or '"), gap.cause),
          "mend that line if it has a mistake, or else put the header beside the file or name its folder with -I"};
}

std::string print_declarations(const Translation& translation, const std::string& name) {
  ClangJob job = translation.job;
  job.options_of_text.insert(job.options_of_text.end(),
                             {"-fsyntax-only", "-Xclang", "-ast-print", "-Xclang", "-ast-dump-filter=" + name});
  return run_clang(job).output;
}

std::string compile_runtime() {
  constexpr std::string_view runtime =
#include "runtime.c.inc"
      ;
  ClangResult result = run_clang({{"-xc", "-std=gnu17", "-fno-builtin"}, std::string(runtime)});
  if (result.status != 0) throw Undecided("clang could not compile the models of the library");
  return std::move(result.output);
}

}  // namespace shuffleproof::c
