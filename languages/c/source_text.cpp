#include "languages/c/source_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"
#include "support/lines.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::c {
namespace {

namespace fs = std::filesystem;

// By these, files_in tells the directives that were added after a header and after a branch.
constexpr std::string_view header_end = "#endif /* SHUFFLEPROOF */";
constexpr std::string_view renumbering = " /* SHUFFLEPROOF_LINE */";

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character character = first_character(text);
    if (!character.code) return false;
    text.remove_prefix(character.bytes);
  }
  return true;
}

std::string octal_escape(unsigned char byte) { return fmt::format("\\{:03o}", byte); }

// In GBK, Big5 and Shift JIS the second byte of a character may be that of a backslash, which would swallow the end
// of a string or the line after a comment. Octal escapes keep the bytes of each string, and do no harm in a comment.
std::string with_escaped_bytes(std::string_view text) {
  std::string escaped;
  bool is_second = false;
  for (const unsigned char byte : text) {
    const bool is_high = byte >= 0x80;
    escaped += is_high || (is_second && byte == '\\') ? octal_escape(byte) : std::string(1, byte);
    is_second = is_high && !is_second;
  }
  return escaped;
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char byte : text) {
    const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
    literal += is_plain ? std::string(1, byte) : octal_escape(byte);
  }
  return literal + '"';
}

std::string plain_text(std::string text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return is_utf8(text) ? text : with_escaped_bytes(text);
}

// What follows `#name` on the line, if it is that directive.
std::optional<std::string_view> directive(std::string_view line, std::string_view name) {
  for (const std::string_view word : {std::string_view("#"), name, std::string_view()}) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with(word)) return std::nullopt;
    line.remove_prefix(word.size());
  }
  return line;
}

bool ends_branch(std::string_view line) { return directive(line, "endif") || directive(line, "el"); }

bool is_continued(std::string_view line) { return line.ends_with("\\\n") || line.ends_with("\\\r\n"); }

bool ends_in_comment(std::string_view line, bool in_comment) {
  char quote = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::string_view pair = line.substr(at, 2);
    if (quote != 0) {
      if (line[at] == quote) quote = 0;
      if (line[at] == '\\') ++at;
    } else if (pair == (in_comment ? "*/" : "/*")) {
      in_comment = !in_comment;
      ++at;
    } else if (!in_comment && pair == "//") {
      break;
    } else if (!in_comment && (line[at] == '"' || line[at] == '\'')) {
      quote = line[at];
    }
  }
  return in_comment;
}

class Inliner {
 public:
  explicit Inliner(const Source& source) : source_(source) {
    std::error_code ignored;
    const fs::path path = fs::absolute(source.name, ignored);
    folders_.push_back(fs::weakly_canonical(path.parent_path(), ignored));
    for (const std::string& folder : source.options.include_folders) {
      folders_.push_back(fs::weakly_canonical(folder, ignored));
    }
    open_files_.push_back(folders_.front() / path.filename());
  }

  std::string run() && {
    append(plain_text(source_.text), string_literal("<stdin>"));
    return std::move(result_);
  }

  std::vector<std::string> headers() && {
    on_the_side([&] { append(plain_text(source_.text), string_literal("<stdin>")); });
    return {headers_.begin(), headers_.end()};
  }

 private:
  void append(std::string_view text, const std::string& quoted_name) {
    bool in_comment = false;
    bool starts_afresh = true;  // neither within a comment nor after a backslash
    bool has_grown = false;
    bool must_renumber = false;
    for (int number = 1; !text.empty(); ++number) {
      const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
      text.remove_prefix(line.size());
      const std::string_view code = starts_afresh ? line : "";
      if (starts_afresh && std::exchange(must_renumber, false)) {
        result_ += fmt::format("#line {} {}{}\n", number, quoted_name, renumbering);
      }
      in_comment = ends_in_comment(line, in_comment);
      starts_afresh = !in_comment && !is_continued(line);
      const std::string_view open_comment = in_comment ? "/*" : "";
      if (const std::optional<fs::path> header = header_of(code)) {
        append_header(*header);
        result_ += fmt::format("#line {} {}\n{}\n", number, quoted_name, open_comment);
        has_grown = true;
      } else if (open_files_.size() > 1 && directive(code, "pragma").value_or("").starts_with("once")) {
        result_ += fmt::format("#define {} {}\n", guard_of(open_files_.back()), open_comment);
      } else {
        result_ += line;
        // In a branch that is skipped, so is the #line after a header.
        must_renumber = must_renumber || (has_grown && ends_branch(code));
      }
      if (result_.size() > limits::source_bytes) {
        throw Undecided({source_.name,
                         {},
                         fmt::format("with its own headers the file is larger than {} bytes", limits::source_bytes)});
      }
    }
  }

  void append_header(const fs::path& path) {
    // A header that is reached from itself has a guard, or it would never compile.
    if (std::ranges::count(open_files_, path) > 0) return;
    const std::string quoted_name = string_literal(path.filename().string());
    result_ += fmt::format("#ifndef {}\n#line 1 {}\n", guard_of(path), quoted_name);
    open_files_.push_back(path);
    append(plain_text(read_file(path, limits::source_bytes)), quoted_name);
    open_files_.pop_back();
    result_ += fmt::format("\n\n{}\n", header_end);  // its last line may end in a backslash
  }

  std::string guard_of(const fs::path& path) {
    if (std::ranges::count(headers_, path) == 0) headers_.push_back(path);
    return fmt::format("SHUFFLEPROOF_HEADER_{}", std::ranges::find(headers_, path) - headers_.begin());
  }

  // The file that the line includes, if it lies in one of the folders.
  std::optional<fs::path> header_of(std::string_view line) const {
    const std::string_view operand = directive(line, "include").value_or("");
    const bool is_quoted = operand.starts_with('"');
    if (!is_quoted && !operand.starts_with('<')) return std::nullopt;
    const std::string_view name = operand.substr(1, operand.find_first_of("\">", 1) - 1);
    std::vector<fs::path> searched(folders_.begin() + 1, folders_.end());
    if (is_quoted) searched.insert(searched.begin(), open_files_.back().parent_path());
    for (const fs::path& folder : searched) {
      std::error_code ignored;
      fs::path path = fs::canonical(folder / name, ignored);
      const auto holds_it = [&](const fs::path& allowed) { return path.string().starts_with((allowed / "").string()); };
      if (fs::is_regular_file(path, ignored) && std::ranges::any_of(folders_, holds_it)) return path;
    }
    return std::nullopt;
  }

  const Source& source_;
  std::vector<fs::path> folders_;  // the file's own, and then those of -I
  std::vector<fs::path> open_files_;
  std::vector<fs::path> headers_;
  std::string result_;
};

}  // namespace

std::string self_contained_text(const Source& source) { return Inliner(source).run(); }

std::vector<std::string> included_files(const Source& source) { return Inliner(source).headers(); }

std::vector<SourceFile> files_in(std::string_view text) {
  constexpr std::string_view opening = "#line 1 \"";
  const std::vector<std::string_view> lines = lines_of(text);
  std::vector<SourceFile> files(1);
  std::vector<SourceFile> open(1);
  for (std::size_t k = 0; k < lines.size(); ++k) {
    const std::string_view next = k + 1 < lines.size() ? lines[k + 1] : "";
    if (lines[k].starts_with("#ifndef SHUFFLEPROOF_HEADER_") && next.starts_with(opening)) {
      const std::string name(next.substr(opening.size(), next.size() - opening.size() - 1));
      open.back().lines.push_back(fmt::format("#include \"{}\"", name));
      open.push_back({name});
      ++k;
    } else if (open.size() > 1 && lines[k] == header_end) {
      std::vector<std::string>& own = open.back().lines;
      while (!own.empty() && own.back().empty()) own.pop_back();
      if (std::ranges::count(files, open.back()) == 0) files.push_back(std::move(open.back()));
      open.pop_back();
      k += 2;  // the #line, and what is left of the line that included it
    } else if (!lines[k].ends_with(renumbering)) {
      open.back().lines.emplace_back(lines[k].starts_with("#define SHUFFLEPROOF_HEADER_") ? "#pragma once" : lines[k]);
    }
  }
  files.front() = std::move(open.front());
  return files;
}

}  // namespace shuffleproof::c
