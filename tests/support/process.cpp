#include "tests/support/process.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "support/files.hpp"

namespace shuffleproof::testing {

std::string_view build_folder() { return SHUFFLEPROOF_BUILD_FOLDER; }

Finished shell(const std::string& command) {
  const Scratch scratch;
  const std::string line = fmt::format("PATH={}:\"$PATH\" bash {} </dev/null >{} 2>{}", shell_quoted(build_folder()),
                                       shell_quoted(scratch.write("command", command)),
                                       shell_quoted(scratch.path("out")), shell_quoted(scratch.path("err")));
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), scratch.read("out"), scratch.read("err")};
}

Finished run(const std::vector<std::string>& arguments) {
  std::string command = "shuffleproof";
  for (const std::string& argument : arguments) command += " " + shell_quoted(argument);
  return shell(command);
}

std::string shell_quoted(std::string_view word) {
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string_view(R"('\'')") : std::string_view(&letter, 1);
  return quoted + "'";
}

Scratch::Scratch() : folder_(std::filesystem::temp_directory_path() / "shuffleproof-test-XXXXXX") {
  if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
}

Scratch::~Scratch() { std::filesystem::remove_all(folder_); }

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
  std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

std::string Scratch::read(std::string_view name) const { return read_file(path(name), SIZE_MAX); }

}  // namespace shuffleproof::testing
