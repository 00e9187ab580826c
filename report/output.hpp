// Where results go: standard output, or a file that appears whole or not at all.
#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

namespace shuffleproof {

enum class Colour { bold, red, green, yellow, blue };

// Buffered. Any call may throw OutputError.
class Output {
 public:
  Output();                                  // standard output
  explicit Output(const std::string& path);  // replaces the file at finish(), and leaves it alone otherwise
  ~Output();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  void write(std::string_view text) {
    if (text.size() > capacity - used_) return write_long(text);
    std::memcpy(buffer_.get() + used_, text.data(), text.size());
    used_ += text.size();
  }
  template <class... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    write(fmt::format(format, std::forward<Arguments>(arguments)...));
  }
  // Breaks a paragraph at spaces to fit the width, and ends it with a newline. Lines after the first are
  // indented further by `hanging`.
  void write_wrapped(std::string_view paragraph, std::size_t indent = 0, std::size_t hanging = 0);

  bool is_empty() const { return used_ == 0 && !has_flushed_; }
  void flush();
  void finish();

  // A terminal's own width; anywhere else a fixed one, so that the bytes do not depend on the machine.
  std::size_t width() const { return width_; }
  bool has_colour() const { return has_colour_; }
  std::string painted(std::string_view text, Colour colour) const;

 private:
  static constexpr std::size_t capacity = std::size_t{1} << 17;

  void write_long(std::string_view text);
  void send(std::string_view bytes);
  [[noreturn]] void fail() const;

  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(capacity);
  std::size_t used_ = 0;
  int descriptor_;
  std::string path_;
  std::string draft_path_;  // where the file is written until finish()
  std::size_t width_ = 100;
  bool has_colour_ = false;
  bool has_flushed_ = false;
};

// Removes the drafts of unfinished files. Safe to call from a signal handler.
void discard_drafts() noexcept;

}  // namespace shuffleproof
