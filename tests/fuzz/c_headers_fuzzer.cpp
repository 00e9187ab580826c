// Any bytes, cut at form feeds into a C file and its headers. Their bundle fits in a certificate and gives the file's
// lines back, and so does what is left of them after an error anywhere.
// Seeds: tests/fuzz/seeds/c_headers/*
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

#include "languages/c/gathering.hpp"
#include "languages/c/interpreter/project/preamble.hpp"
#include "languages/c/interpreter/project/rewriter.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/lines.hpp"

namespace shuffleproof::c {
namespace {

void try_rewriting(const ProjectFiles& files) {
  constexpr int most_lines = 40;
  leading_headers(files);
  instantiations_of(files[0]);
  Rewriter rewriter(files);
  rewriter.leave_out_open_conditions({});
  for (int line = 1; line <= most_lines; ++line) {
    const Diagnostic error{files[0].name, {line, line % 7 * 3}};
    rewriter.translate(error, line % 2 == 0 ? Language::c : Language::cpp);
    if (line % 3 == 0) rewriter.leave_out({error});
  }
  if (lines_of(rewriter.rewritten().value_or(files)[0].text).size() != lines_of(files[0].text).size()) std::abort();
}

void try_files(const std::string& bytes) {
  Source source{"deal.c", Language::c};
  std::istringstream parts(bytes);
  std::getline(parts, source.text, '\f');
  std::map<std::string, std::string> others;
  for (const char* name : {"own/a.h", "own/b.h", "own/sub/a.h", "include/c.h", "own/odd\"\\\n\xFF.c"})
    std::getline(parts, others[name], '\f');
  source.location = {FileTree::of_files(others), "own/deal.c", true};
  Gatherer gatherer(source);
  const std::string text = bundled(gatherer.files());
  if (text.size() > limits::source_bytes || nlohmann::json::parse(nlohmann::json(text).dump()) != text) std::abort();
  if (unbundled(text).size() != gatherer.files().size()) std::abort();
  if (files_in(text).front().lines.size() != lines_of(gatherer.files()[0].text).size()) std::abort();
  gatherer.add_sources();
  try_rewriting(gatherer.files());
}

}  // namespace
}  // namespace shuffleproof::c

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shuffleproof;
  try {
    const std::string bytes(data, data + size);
    c::try_files(bytes);
  } catch (const Undecided&) {
  }
  return 0;
}
