#include "grading/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "grading/export_names.hpp"
#include "languages/table.hpp"
#include "support/files.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::grading {
namespace {

// A hidden file of code is still somebody's work, unless it is what macOS leaves beside each file.
bool is_entry(const std::string& name) {
  return !name.empty() && (!is_clutter(name) || (role_of(name) != FileRole::other && !name.starts_with("._")));
}

std::string first_part(std::string_view path) { return std::string(path.substr(0, path.find('/'))); }

[[noreturn]] void refuse_class(const std::string& path, const std::error_code& error) {
  throw InputError(fmt::format("cannot read {}: {}", printable(path), error.message()), "check the path");
}

}  // namespace

Roster Roster::of_class(const std::string& path, const std::vector<std::string>& left_out) {
  Roster roster;
  if (is_folder(path)) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
      const auto is_it = [&](const std::string& other) { return is_same_file(entry->path(), other); };
      if (is_entry(entry->path().filename()) && std::ranges::none_of(left_out, is_it))
        roster.entries_.push_back({entry->path().filename(), entry->path()});
    }
    if (error) refuse_class(path, error);
    std::ranges::sort(roster.entries_, {}, &Entry::name);
  } else if (Roster one = of_one(path); is_archive(path)) {
    roster.archive_path_ = path;
    roster.list_archive();
  } else {
    return one;
  }
  roster.find_companions();
  return roster;
}

Roster Roster::of_one(const std::string& path) {
  std::error_code error;
  // Whoever names a link means what it leads to.
  const std::filesystem::path real = std::filesystem::canonical(path, error);
  if (error) refuse_class(path, error);
  Roster roster;
  roster.entries_.push_back(
      {.name = real.has_filename() ? real.filename() : "root", .disk_path = real, .companions = {0}});
  return roster;
}

void Roster::list_archive() {
  const std::unique_ptr<ArchiveReader> reader = open_archive_file(archive_path_);
  std::map<std::string, std::size_t> indices;
  bool has_subfolder_alone = true;
  for (std::size_t position = 0; const std::optional<ArchiveMember> member = reader->next(); ++position) {
    if (!member->path.starts_with(wrapper_)) continue;
    const std::string name = first_part(member->path.substr(wrapper_.size()));
    if (!is_entry(name)) continue;
    const auto [known, is_new] = indices.emplace(name, entries_.size());
    if (is_new) entries_.push_back({.name = name, .first_member = position});
    entries_[known->second].last_member = position;
    if (member->path == name && member->type != EntryType::folder) has_subfolder_alone = false;
  }
  if (reader->failure() != ArchiveReader::Failure::none) {
    throw InputError(Problem{.source = archive_path_,
                             .cause = fmt::format("it {}", in_words(reader->failure())),
                             .remedy = "export the class again, or unpack it and grade the folder"});
  }
  // A zip of the class's folder has that folder in it.
  if (wrapper_.empty() && entries_.size() == 1 && has_subfolder_alone && !read_export_name(entries_[0].name)) {
    wrapper_ = std::exchange(entries_, {})[0].name + "/";
    list_archive();
  }
}

// Canvas gives each file of a student an entry of its own, though one may need another.
void Roster::find_companions() {
  struct Student {
    std::vector<std::size_t> entries;
    std::set<std::string> originals;
  };
  std::map<std::string, Student> students;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    entries_[index].companions = {index};
    if (const std::optional<ExportName> exported = read_export_name(entries_[index].name)) {
      students[exported->student].entries.push_back(index);
      students[exported->student].originals.insert(exported->original);
    }
  }
  for (const auto& [key, student] : students) {
    // Two files of one name are not the parts of one program.
    if (student.originals.size() < student.entries.size()) continue;
    // What all such names, and most in the class, start with is the course, as in cs_101_1001_a.c.
    constexpr std::size_t few_files = 4;
    if (students.size() == 1 && student.entries.size() > std::max(few_files, entries_.size() / 2)) continue;
    for (const std::size_t index : student.entries) entries_[index].companions = student.entries;
  }
}

Submission Roster::read(std::size_t index) {
  Gatherer gatherer;
  for (const std::size_t companion : entries_[index].companions) {
    const Entry& entry = entries_[companion];
    archive_path_.empty() ? gatherer.add_from_disk(entry.disk_path, entry.name) : gather_members(entry, gatherer);
  }
  return Submission::of(std::move(gatherer).finish());
}

// A reader only goes forwards. It is kept from one entry to the next, or a large class would take quadratic time.
void Roster::gather_members(const Entry& entry, Gatherer& gatherer) {
  if (!reader_ || next_member_ > entry.first_member || reader_->failure() != ArchiveReader::Failure::none) {
    reader_ = open_archive_file(archive_path_);
    next_member_ = 0;
  }
  while (next_member_ <= entry.last_member) {
    const std::optional<ArchiveMember> member = reader_->next();
    ++next_member_;
    if (member && member->path.starts_with(wrapper_)) {
      const std::string path = member->path.substr(wrapper_.size());
      if (first_part(path) == entry.name) gatherer.add_member(*reader_, {path, member->type});
    }
    // That is no fault of the student's.
    if (!member || reader_->failure() != ArchiveReader::Failure::none)
      throw Undecided(fmt::format("this part of the class's archive {}", in_words(reader_->failure())),
                      "export the class again");
  }
}

}  // namespace shuffleproof::grading
