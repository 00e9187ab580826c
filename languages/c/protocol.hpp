// The messages between the main program and the C interpreter. Both come from one build, so values cross as bytes.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "languages/c/bundle.hpp"
#include "languages/shuffle.hpp"

namespace shuffleproof::c {

inline constexpr std::uint32_t protocol_version = 3;

// Each request gets one reply.
enum class Request : std::uint8_t {
  open,           // version, bytes of memory, paths for preambles, Source, Project -> optional Opened
  start,          // machine, cards, SeedCheck, Mode -> Expansion
  resume,         // machine, state -> Expansion
  discard,        // machine -> nothing
  reduce,         // cards, SeedCheck -> optional Graph
  find_key_sort,  // cards, SeedCheck -> optional KeySort
};

// Comes first in a reply. All but `done` stand for an exception, and are followed by its Problem.
enum class Reply : std::uint8_t { done, input_error, rivals, undecided, wrong_guess };

// How sure it is that the sources belong to the program of the first.
enum class Membership : std::uint8_t {
  neighbours,  // they lie near it
  submission,  // one person has handed them all in
  proved,      // a certificate lists them
};

struct Project {
  ProjectFiles files;
  Membership membership = Membership::proved;
  bool has_other_sources = true;  // they are read only if need be
};

// Off, to learn what a shuffle is apart from a fault in its seeding.
enum class SeedCheck : std::uint8_t { on, off };

// Each but the first has its file in interpreter/reduce/, and is undecided for a call of another kind.
enum class Mode : std::uint8_t { plain, folded_loops, postponed_draws, key_sort, index_lists };

// What the function, or one that it calls, has in its text.
struct Styles {
  bool has_counted_loop = false;
  bool sorts = false;
};

// There is none if the interpreter must first be given the project's other sources.
struct Opened {
  CallRecord call;
  Styles styles;
  Language language = Language::c;
  std::string text;  // the bundle of the files that were used
};

using StateId = std::uint32_t;

// Where a run stops: at a state, at the end or at a fault.
struct Arrival {
  NodeKind kind = NodeKind::end;
  StateId state = 0;
  int result_size = 0;  // at the end
  Move move;
  Fault fault;
  auto operator<=>(const Arrival&) const = default;
};

struct Outcome {
  std::int64_t value = 0;
  Weight weight = 1;
  Arrival arrival;
};

// Every way in which one draw can turn out.
struct Expansion {
  Place place;
  Weight total = 1;
  std::vector<Outcome> outcomes;
  std::uint64_t steps = 0;
  std::uint64_t bytes = 0;
  Notes notes;
  bool is_loop_test = false;
};

// One function lists the fields of each message, for writing and for reading alike.
template <class Archive, class Message>
void transfer_fields(Archive& archive, Message& it) {
  using Plain = std::remove_const_t<Message>;
  if constexpr (std::is_same_v<Plain, Source>) {
    auto& options = it.options;
    archive(it.name, it.language, options.rand_max, options.function, options.deck, options.standard,
            options.include_folders, options.macros, options.fair_draws, options.parameters, options.take, options.goal,
            it.call);
  } else if constexpr (std::is_same_v<Plain, CallRecord>) {
    archive(it.function, it.file, it.line, it.entry, it.from, it.until, it.source, it.deck, it.makes_up_cards, it.first,
            it.is_terminated, it.card_bytes, it.unused_fields, it.cards, it.sizing, it.values);
  } else if constexpr (std::is_same_v<Plain, GivenValue>) {
    archive(it.name, it.role, it.number);
  } else if constexpr (std::is_same_v<Plain, Problem>) {
    archive(it.source, it.place, it.cause, it.remedy, it.excerpt, it.kind);
  } else if constexpr (std::is_same_v<Plain, Project>) {
    archive(it.files, it.membership, it.has_other_sources);
  } else if constexpr (std::is_same_v<Plain, ProjectFile>) {
    archive(it.name, it.text, it.is_source, it.distance, it.is_built);
  } else if constexpr (std::is_same_v<Plain, Opened>) {
    archive(it.call, it.styles, it.language, it.text);
  } else if constexpr (requires { it.second; }) {
    archive(it.first, it.second);
  } else if constexpr (std::is_same_v<Plain, Expansion>) {
    archive(it.place, it.total, it.outcomes, it.steps, it.bytes, it.notes, it.is_loop_test);
  } else if constexpr (std::is_same_v<Plain, Graph>) {
    archive(it.cards, it.sample, it.nodes, it.edges, it.moves, it.chances, it.reduction, it.notes);
  } else if constexpr (std::is_same_v<Plain, KeySort>) {
    archive(it.values, it.most_alike, it.is_stable, it.line, it.notes);
  } else if constexpr (std::is_same_v<Plain, Notes>) {
    auto& assumed = it.assumptions;
    archive(it.origin, it.scope, it.subject, it.call, it.warnings, it.doubt_of_loops);
    archive(assumed.allowance, assumed.seed_bits, assumed.conventions, assumed.declared_draws);
  } else if constexpr (std::is_same_v<Plain, Allowance>) {
    archive(it.ratio, it.line);
  } else {
    auto& arrival = it.arrival;
    archive(it.value, it.weight, arrival.kind, arrival.state, arrival.result_size, arrival.move);
    if (arrival.kind == NodeKind::fault)
      archive(arrival.fault.kind, arrival.fault.place, arrival.fault.cause, arrival.fault.remedy);
  }
}

class MessageWriter {
 public:
  template <class... Fields>
  void operator()(const Fields&... fields) {
    (put(fields), ...);
  }
  const std::string& bytes() const { return bytes_; }

 private:
  template <class Field>
  void put(const Field& field) {
    if constexpr (std::is_trivially_copyable_v<Field>) {
      bytes_.append(reinterpret_cast<const char*>(&field), sizeof field);
    } else if constexpr (requires { field.get_str(); }) {
      put(field.get_str());
    } else if constexpr (requires { field.has_value(); }) {
      put(field.has_value());
      if (field) put(*field);
    } else if constexpr (requires { field.size(); }) {
      put(field.size());
      for (const auto& element : field) put(element);
    } else {
      transfer_fields(*this, field);
    }
  }

  std::string bytes_;
};

class MessageReader {
 public:
  explicit MessageReader(std::string bytes) : bytes_(std::move(bytes)) {}

  template <class... Fields>
  void operator()(Fields&... fields) {
    (get(fields), ...);
  }
  template <class Field>
  Field next() {
    Field field{};
    get(field);
    return field;
  }

 private:
  template <class Field>
  void get(Field& field) {
    if constexpr (std::is_trivially_copyable_v<Field>) {
      used_ += bytes_.copy(reinterpret_cast<char*>(&field), sizeof field, used_);
    } else if constexpr (requires { field.get_str(); }) {
      field = next<std::string>();
    } else if constexpr (requires { field.has_value(); }) {
      if (next<bool>()) get(field.emplace());
    } else if constexpr (requires { typename Field::mapped_type; }) {
      for (auto left = next<std::size_t>(); left > 0; --left) get(field[next<typename Field::key_type>()]);
    } else if constexpr (requires { typename Field::key_type; }) {
      for (auto left = next<std::size_t>(); left > 0; --left) field.insert(next<typename Field::key_type>());
    } else if constexpr (requires { field.size(); }) {
      field.resize(next<std::size_t>());
      for (auto& element : field) get(element);
    } else {
      transfer_fields(*this, field);
    }
  }

  std::string bytes_;
  std::size_t used_ = 0;
};

// False if the other side has gone.
bool send_message(int socket, const MessageWriter& message);

// None if the other side has gone. Throws Undecided if this thread's deadline passes first.
std::optional<MessageReader> receive_message(int socket);

}  // namespace shuffleproof::c
