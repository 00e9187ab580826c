#include "cli/input_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "cli/option_values.hpp"
#include "languages/catalogue/catalogue.hpp"
#include "languages/table.hpp"
#include "support/files.hpp"

namespace shuffleproof {
namespace {

namespace fs = std::filesystem;

// None if the file cannot be read, which the command will report.
std::vector<std::string> files_included_by(const std::string& path, const ShuffleOptions& options) {
  std::vector<std::string> included;
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return included;  // a pipe can be read only once
  on_the_side([&] {
    const Source source = load_source(path, options);
    if (const auto list = front_end_of(source.language).included_files) included = list(source);
  });
  return included;
}

void add_folder(const fs::path& folder, FolderContents& contents) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!is_clutter(entry->path().filename().string())) entries.push_back(*entry);
  }
  if (error) {
    contents.submissions.push_back({folder, Problem{.source = folder, .cause = "cannot read it: " + error.message()}});
  }
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    const std::string path = entry.path();
    const fs::file_type type = entry.symlink_status(error).type();
    if (type == fs::file_type::directory) {
      add_folder(entry.path(), contents);
    } else if (role_of(path) == FileRole::other) {
      contents.other_files.push_back(path);
    } else if (type == fs::file_type::regular) {
      contents.submissions.push_back({path});
    } else {
      // A link could lead to a file that the student must not see quoted.
      contents.submissions.push_back(
          {path, Problem{.source = path, .cause = "it is a link or a device", .remedy = "submit the file itself"}});
    }
  }
}

// A file that a submission includes is judged with it. Any other header would go unseen.
void account_for_headers(FolderContents& contents, const ShuffleOptions& options) {
  std::set<std::string> included;
  for (const Submission& submission : contents.submissions) {
    if (submission.refusal || role_of(submission.path) != FileRole::program) continue;
    for (std::string& path : files_included_by(submission.path, options)) included.insert(std::move(path));
  }
  const auto is_included = [&](const std::string& path) {
    std::error_code ignored;
    return role_of(path) != FileRole::program && included.contains(fs::canonical(path, ignored));
  };
  std::erase_if(contents.other_files, is_included);
  std::erase_if(contents.submissions, [&](const Submission& submission) { return is_included(submission.path); });
  for (Submission& submission : contents.submissions) {
    if (submission.refusal || role_of(submission.path) != FileRole::header) continue;
    submission.refusal = {.source = submission.path,
                          .cause = "it is a header that no file in the folder includes",
                          .remedy = "name it to judge it by itself"};
  }
}

std::vector<std::string> files_read_by(const Invocation& invocation) {
  std::vector<std::string> files = invocation.certificates;
  const auto add = [&](const std::string& path) {
    files.push_back(path);
    for (std::string& included : files_included_by(path, invocation.shuffle_options))
      files.push_back(std::move(included));
  };
  for (const ShuffleArgument& argument : invocation.shuffles) {
    if (names_folder(argument)) {
      for (const Submission& submission : contents_of(argument.name, invocation.shuffle_options).submissions)
        add(submission.path);
    } else if (!argument.program) {
      add(argument.name);
    }
  }
  return files;
}

}  // namespace

bool names_folder(const ShuffleArgument& argument) {
  return !argument.program && find_in_catalogue(argument.name) == nullptr && is_folder(argument.name);
}

FolderContents contents_of(const std::string& folder, const ShuffleOptions& options) {
  FolderContents contents;
  add_folder(folder, contents);
  account_for_headers(contents, options);
  if (contents.submissions.empty()) {
    contents.submissions.push_back(
        {folder, Problem{.source = folder, .cause = "it holds no file in a language that is read"}});
  }
  return contents;
}

void protect_inputs(const Invocation& invocation) {
  if (invocation.output_path.empty() && invocation.certificate_path.empty()) return;
  std::vector<std::string> in_use = files_read_by(invocation);
  const auto claim = [&](std::string_view option, const std::string& path) {
    if (path.empty()) return;
    if (std::ranges::any_of(in_use,
                            [&](const std::string& used) { return used == path || is_same_file(used, path); })) {
      refuse_value(option, path, "this command already uses that file", "name another");
    }
    in_use.push_back(path);
  };
  claim("-o", invocation.output_path);
  claim("--certificate", invocation.certificate_path);
}

}  // namespace shuffleproof
