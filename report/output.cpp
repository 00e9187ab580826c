#include "report/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

// A command writes at most a result and a certificate at one time.
std::array<std::atomic<const char*>, 4> drafts{};
const pid_t owner_of_drafts = getpid();  // a fork that dies must leave them alone

void replace_draft(const char* old_entry, const char* new_entry) {
  for (std::atomic<const char*>& draft : drafts) {
    if (const char* expected = old_entry; draft.compare_exchange_strong(expected, new_entry)) return;
  }
}

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

// "n = 3" and "n >= 3" count as one word.
std::string_view first_word(std::string_view text) {
  const std::size_t skipped = text.starts_with("n = ") ? 4 : text.starts_with("n >= ") ? 5 : 0;
  return text.substr(0, text.find(' ', skipped));
}

}  // namespace

Output::Output() : descriptor_(STDOUT_FILENO) {
  if (isatty(descriptor_) == 0) return;
  const char* terminal = std::getenv("TERM");
  has_colour_ = !is_set("NO_COLOR") && (terminal == nullptr || std::string_view(terminal) != "dumb");
  if (winsize size{}; ioctl(descriptor_, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) width_ = size.ws_col;
}

Output::Output(const std::string& path) : path_(path) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);  // a device or a pipe cannot be replaced
  } else {
    if (std::array<char, PATH_MAX> real{}; realpath(path.c_str(), real.data()) != nullptr) path_ = real.data();
    draft_path_ = fmt::format("{}.shuffleproof-{}-{}", path_.substr(0, path_.rfind('/') + 1), getpid(), fmt::ptr(this));
    replace_draft(nullptr, draft_path_.c_str());
    descriptor_ = open(draft_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (exists && descriptor_ >= 0) fchmod(descriptor_, old.st_mode);
  }
  if (descriptor_ >= 0) return;
  replace_draft(draft_path_.c_str(), nullptr);
  throw InputError(fmt::format("cannot write {}: {}", printable(path), std::strerror(errno)),
                   "check the folder and its permissions");
}

Output::~Output() {
  if (!path_.empty() && descriptor_ >= 0) close(descriptor_);
  if (draft_path_.empty()) return;
  unlink(draft_path_.c_str());
  replace_draft(draft_path_.c_str(), nullptr);
}

void Output::write_long(std::string_view text) {
  poll_deadline();
  flush();
  if (text.size() > capacity) return send(text);
  write(text);
}

void Output::flush() { send({buffer_.get(), std::exchange(used_, 0)}); }

void Output::send(std::string_view bytes) {
  while (!bytes.empty()) {
    has_flushed_ = true;
    const ssize_t sent = ::write(descriptor_, bytes.data(), bytes.size());
    if (sent >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(sent));
    } else if (errno == EPIPE) {
      // The reader has all that it wants, as with `| head`.
      discard_drafts();
      std::signal(SIGPIPE, SIG_DFL);
      std::raise(SIGPIPE);
      std::_Exit(128 + SIGPIPE);
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void Output::finish() {
  flush();
  if (draft_path_.empty()) return;
  if (close(std::exchange(descriptor_, -1)) != 0 || rename(draft_path_.c_str(), path_.c_str()) != 0) fail();
  replace_draft(draft_path_.c_str(), nullptr);
  draft_path_.clear();
}

void Output::fail() const {
  throw OutputError(
      fmt::format("cannot write {}: {}", path_.empty() ? "to standard output" : printable(path_), std::strerror(errno)),
      fmt::format("make room, or write somewhere else{}", draft_path_.empty() ? "" : " (the file was left as it was)"));
}

void Output::write_wrapped(std::string_view paragraph, std::size_t indent, std::size_t hanging) {
  std::string margin(indent, ' ');
  const std::size_t line_width = std::min<std::size_t>(width_, 100);
  std::size_t column = 0;
  while (!paragraph.empty()) {
    const std::string_view word = first_word(paragraph);
    const std::size_t word_width = display_width(word);
    if (column > 0 && column + 1 + word_width > line_width) {
      write("\n");
      column = 0;
      margin.resize(indent + hanging, ' ');
    }
    write(column == 0 ? margin : " ");
    write(word);
    column += (column == 0 ? margin.size() : 1) + word_width;
    paragraph.remove_prefix(std::min(paragraph.size(), word.size() + 1));
  }
  write("\n");
}

std::string Output::painted(std::string_view text, Colour colour) const {
  constexpr std::array codes{1, 31, 32, 33, 34};
  if (!has_colour_) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(colour)], text);
}

void discard_drafts() noexcept {
  if (getpid() != owner_of_drafts) return;
  for (const std::atomic<const char*>& draft : drafts) {
    if (const char* path = draft) unlink(path);
  }
}

}  // namespace shuffleproof
