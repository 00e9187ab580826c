// shuffleproof-c: compiles one C or C++ file and interprets it, answering the requests that come on standard input.
#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>

#include "languages/c/interpreter/explore/machine.hpp"
#include "languages/c/interpreter/ir/compiler.hpp"
#include "languages/c/interpreter/library/models.hpp"
#include "languages/c/protocol.hpp"
#include "support/errors.hpp"

namespace shuffleproof::c {
namespace {

// The compiler inherits these.
void limit_resources(std::uint64_t memory_bytes) {
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  // AddressSanitizer maps far more than any limit, and has done so by now.
  if (dlsym(RTLD_DEFAULT, "__asan_init") != nullptr) return;
  const rlimit memory{memory_bytes, memory_bytes};
  setrlimit(RLIMIT_DATA, &memory);
}

class Server {
 public:
  void answer(MessageReader& request, MessageWriter& reply) {
    const auto kind = request.next<Request>();
    if (kind == Request::open) {
      if (request.next<std::uint32_t>() != protocol_version) {
        throw InputError("shuffleproof-c is of another release than shuffleproof; install both again");
      }
      request(memory_bytes_, source_);
      limit_resources(memory_bytes_);
      open();
      return reply(Reply::done, std::optional<int>(plan_.size.own));
    }
    const auto id = request.next<std::uint32_t>();
    if (kind == Request::discard) {
      machines_.erase(id);
      reply(Reply::done);
    } else if (kind == Request::start) {
      reply(Reply::done, machines_.try_emplace(id, *unit_, plan_, request.next<int>()).first->second.start());
    } else {
      reply(Reply::done, machines_.at(id).resume(request.next<StateId>()));
    }
  }

  std::string out_of_memory() const {
    return fmt::format("{}: it needs more than {} MiB to interpret", source_.name, memory_bytes_ >> 20);
  }

  std::string failure(std::string_view cause) const {
    return fmt::format("{}: the interpreter could not set up or follow the call ({})", source_.name, cause);
  }

 private:
  // Gives the cause if no function will do.
  std::optional<NoFunction> make_plan(const std::string& bitcode) {
    unit_ = std::make_unique<Unit>(source_, bitcode);
    for (const std::string& declaration : source_.options.fair_draws) {
      unit_->fair_draws.emplace_back(declaration, rand_max_of(source_));
    }
    try {
      plan_ = plan_for(*unit_);
      return std::nullopt;
    } catch (const NoFunction& missing) {
      return missing;
    }
  }

  bool makes_plan_for_template() {
    if (source_.language != Language::cpp || source_.options.function.empty()) return false;
    try {
      return !make_plan(compile(source_, Emit::wanted_template));
    } catch (const InputError&) {
      return false;  // it is no template, or takes none of the usual decks
    }
  }

  // The shuffle may be a function that clang leaves out because nothing calls it.
  void open() {
    if (rand_max_of(source_) > INT32_MAX) {
      throw InputError(fmt::format("--rand-max: rand() gives an int, so the most is {}", INT32_MAX));
    }
    if (!make_plan(compile(source_, Emit::used_functions))) return;
    const std::optional<NoFunction> missing = make_plan(compile(source_, Emit::all_functions));
    if (!missing || makes_plan_for_template()) return;
    if (missing->is_undecided) throw Undecided(missing->message);
    throw InputError(missing->message);
  }

  std::uint64_t memory_bytes_ = 0;
  Source source_;
  std::unique_ptr<Unit> unit_;
  Plan plan_;
  std::map<std::uint32_t, SizedMachine> machines_;
};

int serve() {
  if (isatty(STDIN_FILENO)) {
    fmt::print(stderr, "shuffleproof-c is started by shuffleproof; try `shuffleproof check FILE.c`\n");
    return EXIT_FAILURE;
  }
  // However the main program ends, this one and its compiler end with it.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Server server;
  while (std::optional<MessageReader> request = receive_message(STDIN_FILENO)) {
    MessageWriter reply;
    const auto refuse = [&](Reply kind, const std::string& message) {
      reply = {};
      reply(kind, message);
    };
    try {
      server.answer(*request, reply);
    } catch (const WrongGuess&) {
      refuse(Reply::wrong_guess, "");
    } catch (const InputError& error) {
      refuse(Reply::input_error, error.what());
    } catch (const Undecided& error) {
      refuse(Reply::undecided, error.what());
    } catch (const std::bad_alloc&) {
      refuse(Reply::undecided, server.out_of_memory());
    } catch (const Faulted& faulted) {
      refuse(Reply::undecided, server.failure(faulted.fault.cause));
    } catch (const std::exception& error) {
      refuse(Reply::undecided, server.failure(error.what()));
    } catch (...) {
      refuse(Reply::undecided, server.failure("it needs a card or a draw that is not known"));
    }
    if (!send_message(STDIN_FILENO, reply)) break;
  }
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace shuffleproof::c

int main() {
  try {
    return shuffleproof::c::serve();
  } catch (...) {
    // No reply can be sent. The main program then says that the interpreter has ended.
    return EXIT_FAILURE;
  }
}
