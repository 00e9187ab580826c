// Starts the C interpreter, puts requests to it, and ends it.
#pragma once

#include <sys/types.h>

#include <string>

#include "languages/c/protocol.hpp"

namespace shuffleproof::c {

// Of the files in which all the interpreters of this process, and of those that it forks later, keep precompiled
// headers.
std::vector<std::string> paths_for_preambles();

class InterpreterProcess {
 public:
  // The name is that of the user's file, for messages. Throws InputError if the interpreter is not installed.
  explicit InterpreterProcess(std::string name);
  ~InterpreterProcess() { stop(); }
  InterpreterProcess(const InterpreterProcess&) = delete;
  InterpreterProcess& operator=(const InterpreterProcess&) = delete;

  // Throws what the interpreter threw. A crash or a missed deadline ends it, and gives Undecided from then on.
  template <class... Fields>
  MessageReader ask(Request request, const Fields&... fields) {
    MessageWriter message;
    message(request, fields...);
    return exchange(message);
  }

  // A number that no other machine of this interpreter has.
  std::uint32_t new_machine() { return machines_++; }

 private:
  MessageReader exchange(const MessageWriter& request);
  int stop();  // returns the status that waitpid gave

  std::string name_;
  std::string why_gone_;
  pid_t id_ = 0;
  int socket_ = -1;
  std::uint32_t machines_ = 0;
};

}  // namespace shuffleproof::c
