#include "grading/search.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <utility>

#include "languages/common/wanted_function.hpp"
#include "languages/table.hpp"
#include "support/deadline.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::grading {
namespace {

using Findings = std::vector<Finding>;

// "shuffle", of "Deck::shuffle", "Deck.shuffle" or "shuffle:12".
std::string bare_name(std::string_view function) {
  const std::string name = WantedFunction(function.substr(0, function.find_first_of("<("))).name;
  return {std::find_if_not(name.rbegin(), name.rend(), is_name_letter).base(), name.end()};
}

bool found_nothing(const Finding& finding) {
  return !finding.is_shuffle && finding.problem_kind() == ProblemKind::no_shuffle;
}

bool is_same_shuffle(const Finding& one, const Finding& other) {
  return one.is_shuffle && other.is_shuffle && one.path == other.path && one.call.function == other.call.function &&
         one.call.line == other.call.line && one.call.from == other.call.from;
}

// Only a mistake on a line of the code is the student's. An option that does not fit, or a part of shuffleproof that is
// not installed, must cost no marks.
void excuse_unless_students_mistake(CheckResult& result) {
  if (result.verdict != Verdict::error || !result.problem) return;
  if (result.problem->place.line == 0 || result.problem->kind != ProblemKind::other)
    result.verdict = Verdict::undecided;
}

void look_for_remedy(Shuffle& shuffle, Finding& finding) {
  const CheckResult& result = finding.result;
  if (result.verdict != Verdict::biased || !front_end_of(finding.language).is_real_code) return;
  constexpr int telling_size = 5;
  const int size = static_cast<int>(std::clamp<std::int64_t>(result.first_size, telling_size, limits::cards));
  const Graph graph =
      shuffle.graph(shuffle.own_size() == result.first_size ? *shuffle.own_size() : size, Effort::glance);
  finding.draw_line = graph.nodes[graph.edges_of(Graph::start).front().target].place.line;
  // With --rand-max the bias may be that of the very draw that would be advised.
  finding.is_mended_by_fisher_yates = OutcomeSpace::of(graph).is_every_order() && !shuffle.source().options.rand_max;
  if (!result.remedy.empty() && graph.notes.origin == 0) finding.wrong_range = wrong_range_in(graph);
}

class Search {
 public:
  Search(const Submission& submission, const Assignment& assignment, const ShuffleOptions& options)
      : submission_(submission),
        assignment_(assignment),
        asked_(options),
        unnamed_(options),
        candidates_(candidates_of(submission, assignment.starter)) {
    unnamed_.function.clear();
  }

  SearchOutcome run() {
    const bool asks_for_function = !asked_.function.empty();
    Findings unreadable;
    for (const Standing standing : {Standing::own, Standing::aside, Standing::supplied}) {
      const auto may_define_it = [name = bare_name(asked_.function), this](const Candidate& candidate) {
        return !is_real_code(candidate.path) || has_name(submission_.text_of(candidate.path), name);
      };
      if (Findings found = asks_for_function ? look_in(standing, may_define_it, asked_) : Findings{}; !found.empty())
        return {std::move(found), standing};
      if (Findings found = look_in(standing, &Candidate::hints_at_shuffle, unnamed_); !found.empty())
        return {std::move(found), standing, asks_for_function};

      Findings found = look_in(standing, std::not_fn(&Candidate::hints_at_shuffle), unnamed_);
      std::erase_if(found, found_nothing);
      if (std::ranges::any_of(found, &Finding::is_shuffle)) return {std::move(found), standing, asks_for_function};
      if (standing == Standing::own) unreadable = std::move(found);
    }
    return {unreadable.empty() ? look_in_plain_text() : std::move(unreadable)};
  }

 private:
  static bool is_real_code(const std::string& path) { return front_end_of(language_of(path)).is_real_code; }

  // A header is judged by itself only if no program has led to a shuffle. It need not then compile alone.
  Findings look_in(Standing standing, const std::function<bool(const Candidate&)>& is_wanted,
                   const ShuffleOptions& options) const {
    const auto look_at = [&](bool headers) {
      Findings found;
      for (const Candidate& candidate : candidates_) {
        if (candidate.standing == standing && candidate.is_header == headers && is_wanted(candidate))
          look_in_program(candidate, options, found);
      }
      std::erase_if(found, [](const Finding& each) { return each.problem_kind() == ProblemKind::no_such_function; });
      if (!std::ranges::all_of(found, found_nothing)) std::erase_if(found, found_nothing);
      return without_parts_of_one_program(found);
    };
    Findings in_programs = look_at(false);
    if (!std::ranges::all_of(in_programs, found_nothing)) return in_programs;
    Findings in_headers = look_at(true);
    return in_programs.empty() || std::ranges::any_of(in_headers, &Finding::is_shuffle) ? in_headers : in_programs;
  }

  // Pseudo-code may well come in a .txt file, but so may a report, and so only one that can be read counts.
  Findings look_in_plain_text() const {
    Findings found;
    for (const HandedInFile& file : submission_.files) {
      const std::string text = submission_.text_of(file.path);
      if (extension_of(file.path) == ".txt" && hints_at_shuffle(text) && !assignment_.starter.has(text))
        look_in_file(source_of(file.path, unnamed_), Standing::own, found);
    }
    std::erase_if(found, [](const Finding& each) { return !each.is_shuffle; });
    return found;
  }

  Source source_of(const std::string& path, const ShuffleOptions& options) const {
    return {.name = path,
            .language = language_of(path),
            .text = submission_.text_of(path),
            .options = options,
            .location = FileLocation{submission_.tree, path, true}};
  }

  // A front end may take a test for the program that calls the shuffle. A test is right to fix its seed, and so a
  // fault counts only if it is there without the tests too.
  void look_in_program(const Candidate& candidate, const ShuffleOptions& options, Findings& found) const {
    const auto faults_in = [](const Findings& findings) {
      return std::ranges::count(findings, Verdict::faulty, [](const Finding& each) { return each.result.verdict; });
    };
    const auto is_left_out = [&](const Candidate& other) {
      return other.is_test && !other.is_header && other.standing > candidate.standing;
    };
    Source source = source_of(candidate.path, options);
    Findings earlier = found;
    look_in_file(source, candidate.standing, found);
    if (faults_in(found) <= faults_in(earlier) || std::ranges::none_of(candidates_, is_left_out)) return;
    std::map<std::string, std::string> texts;
    for (const std::string& path : submission_.tree->paths()) {
      const Candidate* other = candidate_at(path);
      if (other == nullptr || !is_left_out(*other)) texts[path] = submission_.text_of(path);
    }
    source.location = FileLocation{FileTree::of_files(std::move(texts)), candidate.path, true};
    found = std::move(earlier);
    look_in_file(source, candidate.standing, found);
  }

  // A front end that links files may come upon a shuffle, or an error, in another file than the one that it was given.
  void look_in_file(const Source& source, Standing standing, Findings& found) const {
    poll_deadline();
    const std::string& path = source.name;
    const auto refuse = [&](const Setback& setback) {
      Finding finding{path, source.language, CheckResult::of(path, setback)};
      excuse_unless_students_mistake(finding.result);
      const Candidate* blamed = candidate_at(setback.problem.source);
      if (blamed != nullptr && blamed->standing <= standing) finding.path = blamed->path;
      // A mistake in a test or in the starter code is not the student's.
      if (blamed != nullptr && blamed->standing >= Standing::supplied && blamed->standing > standing)
        finding.result.verdict = Verdict::undecided;
      found.push_back(std::move(finding));
    };
    const auto check = [&](Shuffle& shuffle) {
      const CallRecord call = shuffle.source().call.value_or(CallRecord{});
      Finding finding{call.file.empty() ? path : call.file, shuffle.source().language, {}, true, call};
      const Candidate* home = candidate_at(finding.path);
      // A file such as deck.inc is no candidate, but is the student's if it was handed in and not handed out.
      const bool is_students = home != nullptr ? home->standing <= standing
                                               : submission_.tree->find(finding.path) &&
                                                     !assignment_.starter.has(submission_.text_of(finding.path));
      if (finding.path != path && !is_students) {
        return refuse({Verdict::undecided,
                       {.cause = "its only shuffle is the one in " + finding.path, .kind = ProblemKind::no_shuffle}});
      }
      // Of two ways to one function, the program's own counts.
      const auto known =
          std::ranges::find_if(found, [&](const Finding& other) { return is_same_shuffle(finding, other); });
      if (known != found.end()) {
        if (known->call.entry == Entry::program || call.entry != Entry::program) return;
        found.erase(known);
      }
      finding.result = check_shuffle(shuffle, assignment_.sizes, assignment_.resources);
      excuse_unless_students_mistake(finding.result);
      on_the_side([&] { look_for_remedy(shuffle, finding); });
      found.push_back(std::move(finding));
    };
    for_each_shuffle(source, assignment_.resources.memory_bytes, check, refuse);
  }

  const Candidate* candidate_at(const std::string& path) const {
    const auto candidate = std::ranges::find(candidates_, path, &Candidate::path);
    return candidate == candidates_.end() ? nullptr : &*candidate;
  }

  // A game or a menu that cannot be followed is no rival to the shuffle that it calls, nor to an error in a file that
  // it needs. A program that seeds the generator wrongly spoils the shuffle that it calls, and takes its place.
  Findings without_parts_of_one_program(const Findings& found) const {
    Findings kept;
    for (const Finding& finding : found) {
      const auto yields_to = [&](const Finding& other) {
        if (!finding.is_shuffle && other.result.verdict == Verdict::error)
          return finding.result.verdict == Verdict::undecided && names_file(finding, other);
        // A source that another includes need not compile alone.
        if (!finding.is_shuffle) return other.is_shuffle && (finding.path == other.path || calls(finding, other));
        return other.has_fault_of_seeding() && !finding.has_fault_of_seeding() && calls(other, finding);
      };
      if (std::ranges::none_of(found, yields_to)) kept.push_back(finding);
    }
    return kept;
  }

  static std::string module_of(const Finding& finding) { return std::filesystem::path(finding.path).stem(); }

  bool names_file(const Finding& one, const Finding& other) const {
    return one.path != other.path && has_name(submission_.text_of(one.path), module_of(other));
  }

  // Whether the one names the other's function, and also reads or names its file.
  bool calls(const Finding& caller, const Finding& callee) const {
    const Source source = source_of(caller.path, asked_);
    const std::string function = bare_name(callee.call.function);
    if (caller.path == callee.path || function.empty() || !has_name(source.text, function)) return false;
    if (module_of(callee) != function && names_file(caller, callee)) return true;
    const auto included_files = front_end_of(source.language).included_files;
    return included_files != nullptr && std::ranges::count(included_files(source), callee.path) > 0;
  }

  const Submission& submission_;
  const Assignment& assignment_;
  const ShuffleOptions& asked_;
  ShuffleOptions unnamed_;  // as asked, but for any function
  std::vector<Candidate> candidates_;
};

}  // namespace

SearchOutcome search_submission(const Submission& submission, const Assignment& assignment,
                                const ShuffleOptions& options) {
  return Search(submission, assignment, options).run();
}

}  // namespace shuffleproof::grading
