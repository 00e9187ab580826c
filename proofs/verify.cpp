#include "proofs/verify.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "languages/catalogue/catalogue.hpp"
#include "proofs/claims/divides.hpp"
#include "proofs/size_set.hpp"
#include "proofs/subject.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

// The name of a shuffle is only a label, so the statement never uses it. The statement names the goal, unless that
// is `order` and neither the options nor the code speak of a goal or a sample.
std::string statement_of(const kernel::Theorem& theorem, const std::variant<Source, Sides>& subject, bool has_goal) {
  std::string statement;
  for (const kernel::Claim& claim : theorem.claims()) {
    if (const auto* sides = std::get_if<Sides>(&subject)) {
      statement += (statement.empty() ? "" : "; ") + claim_in_words(*sides, claim.outcome, claim.sizes);
      continue;
    }
    statement += fmt::format("{}{}", statement.empty() ? "the shuffle is " : "; ", name_of(claim.outcome));
    if (has_goal || claim.goal != Goal::order) statement += fmt::format(" for the goal '{}'", name_of(claim.goal));
    statement += " " + in_words({claim.sizes});
  }
  return statement;
}

std::variant<kernel::Theorem, kernel::Rejection> run_kernel(const Certificate& certificate, std::uint64_t memory_bytes,
                                                            Notes& notes, bool& has_goal) {
  if (std::max(certificate.proof.steps.size(), certificate.proof.claims.size()) > limits::certificate_steps) {
    throw Undecided(fmt::format("it has more steps or claims than the limit of {}", limits::certificate_steps));
  }
  if (const auto* sides = std::get_if<Sides>(&certificate.subject)) {
    return kernel::check(subject_of(*sides), certificate.proof);
  }
  const auto& source = std::get<Source>(certificate.subject);
  if (source.text.size() > limits::source_bytes) throw Undecided("its program is larger than the limit for a program");
  const std::unique_ptr<Shuffle> shuffle = open_shuffle(source, memory_bytes);
  has_goal = source.options.goal || source.options.take || shuffle->own_goal();
  return kernel::check(subject_of(*shuffle, Effort::full, notes, &certificate.proof), certificate.proof);
}

VerifyResult verify(const std::string& file, const Certificate& certificate, std::uint64_t memory_bytes) try {
  Notes notes;
  bool has_goal = false;
  auto outcome = run_kernel(certificate, memory_bytes, notes, has_goal);
  if (const auto* rejection = std::get_if<kernel::Rejection>(&outcome))
    return {file, Validity::invalid, rejection->cause};
  const auto& theorem = std::get<kernel::Theorem>(outcome);
  if (const std::optional<Allowance>& used = theorem.assumptions().allowance;
      certificate.version > 1 && used && used->ratio > certificate.allowance.value_or(1)) {
    return {file, Validity::invalid,
            fmt::format("the proof needs an allowance of {}, which is more than it states", used->ratio.get_str())};
  }
  VerifyResult result{file, Validity::valid, statement_of(theorem, certificate.subject, has_goal),
                      {},   theorem,         certificate.subject};
  result.notes = std::move(notes);
  result.notes.assumptions = theorem.assumptions();
  if (const auto* sides = std::get_if<Sides>(&certificate.subject)) {
    if (std::string note = rounding_note(subject_of(*sides)); !note.empty())
      result.notes.warnings.push_back(std::move(note));
  }
  if (const auto* source = std::get_if<Source>(&certificate.subject)) {
    if (!result.notes.scope.empty()) result.reason += ", in " + result.notes.scope;
    result.options = as_typed(source->options);
    const CatalogueEntry* entry = find_in_catalogue(source->name);
    if (entry != nullptr && entry->text != source->text) {
      result.notes.warnings.push_back(
          fmt::format("It is labelled '{}', but its text is not that of the catalogue's entry.", source->name));
    }
  }
  return result;
} catch (...) {
  const Setback setback = current_setback();
  const std::string reason = setback.problem.message();
  if (setback.verdict == Verdict::undecided) return {file, Validity::undecided, reason, setback.problem};
  return {file, Validity::invalid, "its program or claim cannot be read: " + reason, setback.problem};
}

std::vector<VerifyResult> verify_all(const std::string& file, std::uint64_t memory_bytes, const auto& read) try {
  std::vector<VerifyResult> results;
  for (const Certificate& certificate : parse_certificates(file, read())) {
    results.push_back(verify(file, certificate, memory_bytes));
  }
  return results;
} catch (const MalformedCertificate& error) {
  return {{file, Validity::invalid, error.what(), error.problem()}};
} catch (...) {
  const Setback setback = current_setback();
  return {{file, setback.verdict == Verdict::error ? Validity::error : Validity::undecided, setback.problem.message(),
           setback.problem}};
}

}  // namespace

std::vector<VerifyResult> verify_text(const std::string& file, std::string_view text) {
  return verify_all(file, UINT64_MAX, [&] { return text; });
}

std::vector<VerifyResult> verify_file(const std::string& path, std::uint64_t memory_bytes) {
  return verify_all(path, memory_bytes, [&] { return read_file(path, limits::certificate_bytes); });
}

}  // namespace shuffleproof
