// Runs the built program as a user would.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shuffleproof::testing {

struct Finished {
  int status = 0;  // 128 + the signal, if one ended it
  std::string out;
  std::string err;
};

// Runs a command in bash, with the built `shuffleproof` first on the PATH.
Finished shell(const std::string& command);

// Runs shuffleproof with exactly these arguments.
Finished run(const std::vector<std::string>& arguments);

std::string_view build_folder();

std::string shell_quoted(std::string_view word);

// A temporary folder, removed with all in it at the end of the scope.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::string& folder() const { return folder_; }
  std::string path(std::string_view name) const { return folder_ + "/" + std::string(name); }
  std::string write(std::string_view name, std::string_view bytes) const;  // makes folders; returns the path
  std::string read(std::string_view name) const;

 private:
  std::string folder_;
};

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace shuffleproof::testing
