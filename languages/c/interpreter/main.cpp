// shuffleproof-c: compiles a C or C++ program and interprets it, answering the requests that come on standard input.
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

#include "languages/c/interpreter/call/search.hpp"
#include "languages/c/interpreter/explore/machine.hpp"
#include "languages/c/interpreter/library/models.hpp"
#include "languages/c/interpreter/project/linker.hpp"
#include "languages/c/interpreter/project/preamble.hpp"
#include "languages/c/interpreter/reduce/reductions.hpp"
#include "languages/c/protocol.hpp"
#include "languages/common/rivals.hpp"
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

// Throws Undecided if the call cannot be followed as far as its first draw.
void start_call(CallBuilder& builder, const CallRecord& record, SeedCheck seeds, const std::optional<Problem>& doubt) {
  SizedMachine(builder, record, record.cards > 0 ? record.cards : trial_cards, seeds, Mode::plain, doubt).start();
}

class Server {
 public:
  void answer(MessageReader& request, MessageWriter& reply) {
    const auto kind = request.next<Request>();
    if (kind == Request::open) {
      if (request.next<std::uint32_t>() != protocol_version) {
        throw InputError("shuffleproof-c is of another release than shuffleproof", "install both again");
      }
      request(memory_bytes_);
      keep_preambles_in(request.next<std::vector<std::string>>());
      source_ = request.next<Source>();
      project_ = request.next<Project>();
      limit_resources(memory_bytes_);
      return reply(Reply::done, open());
    }
    if (kind == Request::reduce || kind == Request::find_key_sort) {
      const auto cards = request.next<int>();
      const Mode mode = kind == Request::reduce ? Mode::plain : Mode::key_sort;
      SizedMachine machine(*builder_, record_, cards, request.next<SeedCheck>(), mode, doubt_);
      return kind == Request::reduce ? reply(Reply::done, machine.reduced_graph())
                                     : reply(Reply::done, machine.key_sort());
    }
    const auto id = request.next<std::uint32_t>();
    if (kind == Request::discard) {
      machines_.erase(id);
      reply(Reply::done);
    } else if (kind == Request::start) {
      const auto cards = request.next<int>();
      const auto seeds = request.next<SeedCheck>();
      reply(Reply::done, machines_.try_emplace(id, *builder_, record_, cards, seeds, request.next<Mode>(), doubt_)
                             .first->second.start());
    } else {
      reply(Reply::done, machines_.at(id).resume(request.next<StateId>()));
    }
  }

  Problem out_of_memory() const {
    return {source_.name, {}, fmt::format("it needs more than {} MiB to interpret", memory_bytes_ >> 20)};
  }

  Problem failure(std::string_view cause) const {
    return {source_.name, {}, fmt::format("the interpreter could not set up or follow the call ({})", cause)};
  }

 private:
  bool has_unlinked_caller(const Function& function) {
    if (source_.call || unit_->program.defined_main() != nullptr) return false;
    return std::ranges::any_of(unit_->program.users_functions(), [&](Function* each) {
      return (each == &function || graph_->reaches(*each, function)) &&
             linker_.is_used_elsewhere(each->name, unit_->sources);
    });
  }

  void find_call(Emit emit) {
    unit_ = std::make_unique<Unit>(source_, linker_.sources(emit));
    graph_ = std::make_unique<CallGraph>(*unit_);
    for (const std::string& declaration : source_.options.fair_draws)
      unit_->fair_draws.emplace_back(declaration, rand_max_of(source_));
    const auto can_be_set_up = [&](Function& function, const CallRecord& record) {
      CallBuilder builder(*unit_, *graph_, function);
      try {
        start_call(builder, record, SeedCheck::off, std::nullopt);
      } catch (const Undecided&) {
        return false;
      }
      return true;
    };
    const Proposal chosen = source_.call ? Proposal{*source_.call} : choose_call(*unit_, *graph_, can_be_set_up);
    record_ = chosen.record;
    doubt_ = chosen.doubt;
    for (Function* function : unit_->program.users_functions()) {
      if (function->name != record_.function || function->line != record_.line) continue;
      if (!graph_->is_called_by_program(*function) && linker_.try_other_main()) return find_call(emit);
      builder_ = std::make_unique<CallBuilder>(*unit_, *graph_, *function);
      builder_->has_unlinked_caller = has_unlinked_caller(*function);
      record_.file = function->header;
      if (doubt_) start_call(*builder_, record_, SeedCheck::on, doubt_);
      return;
    }
    throw InputError({source_.name,
                      {record_.line},
                      fmt::format("it has no function '{}' here", record_.function),
                      "",
                      "",
                      ProblemKind::no_such_function});
  }

  // The shuffle may be a function that clang leaves out because nothing calls it, or one that did not compile.
  void find_call() {
    const Emit last = instantiations_of(project_.files[0]).empty() ? Emit::all_functions : Emit::templates;
    for (const Emit emit : {Emit::used_functions, Emit::all_functions, Emit::templates}) {
      try {
        return find_call(emit);
      } catch (const Error& error) {
        const ProblemKind kind = error.problem().kind;
        if (kind != ProblemKind::no_shuffle && kind != ProblemKind::no_such_function) throw;
        if (emit != last) continue;
        const Translation& given = unit_->sources[0];
        const auto gap = std::ranges::find(given.gaps, given.files[0].name, &Diagnostic::file);
        if (gap == given.gaps.end()) throw;
        Problem problem = problem_of_gap(source_.name, *gap, given.missing_headers);
        if (given.missing_headers.empty()) throw InputError(problem);
        throw Undecided(problem);
      }
    }
  }

  std::optional<Opened> open() try {
    if (rand_max_of(source_) > INT32_MAX)
      throw InputError({"--rand-max", {}, "rand() gives an int", fmt::format("give at most {}", INT32_MAX)});
    find_call();
    for (const auto& [name, value] : source_.options.parameters) {
      const ShuffleOptions only_this{{{name, value}}};
      if (std::ranges::any_of(builder_->variables.scalars,
                              [&](const Scalar& each) { return set_by_user(only_this, each.name).has_value(); }))
        continue;
      throw InputError(
          {source_.name,
           {record_.line},
           fmt::format("'{}' has no parameter, field or global '{}' that is a number", record_.function, name),
           "check the name after --set"});
    }
    return Opened{record_, styles_of(*builder_), unit_->sources[0].language, bundled(files_of(unit_->sources))};
  } catch (const SourcesNeeded&) {
    return std::nullopt;
  }

  std::uint64_t memory_bytes_ = 0;
  Source source_;
  Project project_;
  Linker linker_{source_, project_};
  std::unique_ptr<Unit> unit_;
  std::unique_ptr<CallGraph> graph_;
  std::unique_ptr<CallBuilder> builder_;
  CallRecord record_;
  std::optional<Problem> doubt_;  // of the search, on that record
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
    const auto refuse = [&](Reply kind, const Problem& problem) {
      reply = {};
      reply(kind, problem);
    };
    try {
      server.answer(*request, reply);
    } catch (const WrongGuess&) {
      refuse(Reply::wrong_guess, {});
    } catch (const RivalShuffles& rivals) {
      refuse(Reply::rivals, rivals.problem());
      reply(rivals.calls);
    } catch (const InputError& error) {
      refuse(Reply::input_error, error.problem());
    } catch (const Undecided& error) {
      refuse(Reply::undecided, error.problem());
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
