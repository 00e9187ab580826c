// Each part of a certificate lists its fields once, in a `fields` function that serves both the reader and the writer.
#include "proofs/certificate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "proofs/size_set.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view format_name = "shuffleproof-certificate";
constexpr std::int64_t format_version = 1;
constexpr std::array<std::string_view, 3> language_names{"program", "c", "c++"};

// A card or a position, which the file counts from 1.
struct FromOne {
  std::vector<std::int64_t>& values;
};

// A value that the file gives by name.
struct Named {
  std::size_t index;
  std::span<const std::string_view> names;
};

template <class Enum>
void named_field(auto& io, const char* key, Enum& value, std::span<const std::string_view> names) {
  Named named{static_cast<std::size_t>(value), names};
  io.field(key, named);
  value = static_cast<Enum>(named.index);
}

template <std::size_t... Index>
kernel::Rule rule_at(std::size_t index, std::index_sequence<Index...> /*indices*/) {
  return std::array{kernel::Rule(std::in_place_index<Index>)...}[index];
}

void fields(auto& io, ShuffleOptions& options) {
  io.optional("set", options.parameters);
  io.optional("rand_max", options.rand_max);
  io.optional("function", options.function);
  io.optional("deck", options.deck);
  io.optional("std", options.standard);
  io.optional("include", options.include_folders);
  io.optional("define", options.macros);
  io.optional("random", options.fair_draws);
}

void fields(auto& io, Source& source) {
  io.field("name", source.name);
  named_field(io, "language", source.language, language_names);
  io.field("text", source.text);
  io.field("options", source.options);
}

void fields(auto& io, Sides& sides) {
  io.field("divisor", sides.divisor);
  io.field("dividend", sides.dividend);
}

void fields(auto& io, kernel::Claim& claim) {
  named_field(io, "verdict", claim.outcome, kernel::outcome_names);
  io.field("sizes", claim.sizes);
}

void hints(auto& io, auto& rule) {
  if constexpr (requires { rule.prime; }) io.field("prime", rule.prime);
  if constexpr (requires { rule.mirrored; }) io.field("mirrored", rule.mirrored);
  if constexpr (requires { rule.draws; }) io.field("draws", rule.draws);
  if constexpr (requires { rule.factor; }) io.field("factor", rule.factor);
  if constexpr (requires { rule.cards; }) {
    FromOne cards{rule.cards};
    FromOne positions{rule.positions};
    io.field("cards", cards);
    io.field("positions", positions);
    io.optional("chance", rule.chance);
  }
}

void fields(auto& io, kernel::Step& step) {
  std::size_t rule = step.rule.index();
  named_field(io, "rule", rule, kernel::rule_names);
  if (rule != step.rule.index()) step.rule = rule_at(rule, std::make_index_sequence<kernel::rule_names.size()>());
  fields(io, step.claim);
  std::visit([&](auto& chosen) { hints(io, chosen); }, step.rule);
}

void fields(auto& io, Certificate& certificate) {
  Named format{0, std::span(&format_name, 1)};
  std::int64_t version = format_version;
  io.field("format", format);
  io.field("version", version);
  if (version != format_version) {
    throw InputError(fmt::format("the certificate has version {}, and this release reads version {}; try a later one",
                                 version, format_version));
  }
  if (io.offers("arithmetic")) certificate.subject = Sides{};
  std::visit([&](auto& subject) { io.field(certificate.subject.index() == 0 ? "shuffle" : "arithmetic", subject); },
             certificate.subject);
  io.optional("about", certificate.notes.subject);
  io.optional("assumes", certificate.notes.assumes);
  io.optional("warnings", certificate.notes.warnings);
  io.field("claims", certificate.proof.claims);
  io.field("steps", certificate.proof.steps);
}

class Writer {
 public:
  static bool offers(const char* /*key*/) { return false; }
  void field(const char* key, auto& value) { object_[key] = write(value); }
  void optional(const char* key, auto& value) {
    if (value != std::remove_reference_t<decltype(value)>()) field(key, value);
  }

  template <class Part>
  static Json write(Part& part) {
    Writer writer;
    fields(writer, part);
    return std::move(writer.object_);
  }

 private:
  static Json write(bool& value) { return value; }
  static Json write(std::int64_t& value) { return value; }
  static Json write(std::uint64_t& value) { return std::to_string(value); }
  static Json write(mpz_class& value) { return value.get_str(); }
  static Json write(mpq_class& value) { return value.get_str(); }
  static Json write(SizeRange& sizes) { return to_text(SizeSet{sizes}); }
  static Json write(kernel::Factor& factor) { return to_text(factor); }
  static Json write(Named& named) { return named.names[named.index]; }
  static Json write(FromOne& list) {
    Json array = Json::array();
    for (const std::int64_t value : list.values) array.push_back(value + 1);
    return array;
  }
  // A JSON string holds only Unicode, so text in any other encoding goes as bytes.
  static Json write(std::string& text) {
    try {
      static_cast<void>(Json(text).dump());
      return text;
    } catch (const Json::type_error&) {
      std::string hex;
      for (const char byte : text) hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
      return {{"hex", hex}};
    }
  }
  static Json write(std::map<std::string, mpz_class>& values) {
    Json object = Json::object();
    for (auto& [name, value] : values) object[name] = write(value);
    return object;
  }
  template <class Value>
  static Json write(std::optional<Value>& value) {
    return value ? write(*value) : Json();
  }
  template <class Value>
  static Json write(std::vector<Value>& values) {
    Json array = Json::array();
    for (Value& value : values) array.push_back(write(value));
    return array;
  }

  Json object_ = Json::object();
};

// Reads one JSON value, and knows its place for messages.
class Reader {
 public:
  Reader(const nlohmann::json& json, std::string place) : json_(json), place_(std::move(place)) {}

  bool offers(const char* key) const { return json_.contains(key); }
  void field(const char* key, auto& value) {
    if (!offers(key)) fail(fmt::format("lacks \"{}\"", key));
    Reader(json_[key], fmt::format("\"{}\" of {}", key, place_)).read(value);
    known_.emplace_back(key);
  }
  void optional(const char* key, auto& value) {
    if (offers(key)) field(key, value);
  }

  template <class Part>
  void read(Part& part) {
    expect(json_.is_object(), "an object");
    fields(*this, part);
    for (auto entry = json_.begin(); entry != json_.end(); ++entry) {
      if (std::find(known_.begin(), known_.end(), entry.key()) == known_.end()) {
        fail(fmt::format("has the unknown key \"{:.40}\"", printable(entry.key())));
      }
    }
  }
  template <class Value>
  void read(std::vector<Value>& values) {
    expect(json_.is_array(), "an array");
    for (const nlohmann::json& element : json_) {
      std::string place = fmt::format("item {} of {}", values.size() + 1, place_);
      Reader(element, std::move(place)).read(values.emplace_back());
    }
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw MalformedCertificate(fmt::format("{} {}", place_, cause));
  }
  void expect(bool holds, std::string_view what) const {
    if (!holds) fail(fmt::format("is not {}", what));
  }
  const std::string& text() const {
    expect(json_.is_string(), "a string");
    return json_.get_ref<const std::string&>();
  }
  template <class Number>
  Number number_in(std::string_view digits, int base = 10) const {
    Number number = 0;
    const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), number, base);
    expect(error == std::errc() && stop == digits.end(), "a number of the right kind");
    return number;
  }

  void read(bool& value) {
    expect(json_.is_boolean(), "true or false");
    value = json_.get<bool>();
  }
  void read(std::int64_t& value) {
    expect(json_.is_number_integer(), "a whole number");
    value = number_in<std::int64_t>(json_.dump());
  }
  void read(std::uint64_t& value) { value = number_in<std::uint64_t>(text()); }
  void read(mpz_class& value) { expect(value.set_str(text(), 10) == 0 && value.get_str() == text(), "a whole number"); }
  void read(mpq_class& value) {
    expect(value.set_str(text(), 10) == 0 && value.get_den() > 0, "a fraction");
    value.canonicalize();
  }
  void read(SizeRange& sizes) {
    try {
      sizes = parse_sizes(text());
    } catch (const InputError&) {
      fail("is not a size or a range of sizes");
    }
  }
  void read(kernel::Factor& factor) {
    factor.with_n = text().starts_with('n');
    if (text() != "n") factor.offset = number_in<std::int64_t>(std::string_view(text()).substr(factor.with_n ? 1 : 0));
    expect(to_text(factor) == text(), "a factor such as n-1, n or 5");
  }
  void read(Named& named) {
    named.index =
        static_cast<std::size_t>(std::find(named.names.begin(), named.names.end(), text()) - named.names.begin());
    expect(named.index < named.names.size(), "a name that this release knows");
  }
  void read(FromOne& list) {
    read(list.values);
    for (std::int64_t& value : list.values) {
      expect(value >= 1, "a list of numbers from 1");
      --value;
    }
  }
  void read(std::string& value) {
    if (!offers("hex") || json_.size() != 1) {
      value = text();
      return;
    }
    const std::string_view hex = Reader(json_["hex"], place_).text();
    expect(hex.size() % 2 == 0, "whole bytes");
    for (std::size_t at = 0; at < hex.size(); at += 2) {
      value += static_cast<char>(number_in<unsigned char>(hex.substr(at, 2), 16));
    }
  }
  void read(std::map<std::string, mpz_class>& values) {
    expect(json_.is_object(), "an object");
    for (auto entry = json_.begin(); entry != json_.end(); ++entry) Reader(*entry, place_).read(values[entry.key()]);
  }
  template <class Value>
  void read(std::optional<Value>& value) {
    read(value.emplace());
  }

  const nlohmann::json& json_;
  std::string place_;
  std::vector<std::string_view> known_;
};

// Checked before parsing, which would take some hundred bytes of memory for each bracket.
void require_shallow(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '"') in_string = !in_string;
    if (!in_string) depth += static_cast<int>(c == '[' || c == '{') - static_cast<int>(c == ']' || c == '}');
    if (depth > limits::certificate_nesting) {
      throw Undecided(
          fmt::format("its brackets nest past the limit of {}; is it a certificate?", limits::certificate_nesting));
    }
  }
}

}  // namespace

std::string to_text(const kernel::Factor& factor) {
  if (!factor.with_n) return std::to_string(factor.offset);
  return factor.offset == 0 ? "n" : fmt::format("n{:+}", factor.offset);
}

std::string to_json(std::span<const Certificate> certificates) {
  Json array = Json::array();
  for (Certificate certificate : certificates) array.push_back(Writer::write(certificate));
  return (array.size() == 1 ? array[0] : array).dump(2) + "\n";
}

std::vector<Certificate> parse_certificates(std::string_view name, std::string_view text) {
  require_shallow(text);
  nlohmann::json json;
  try {
    json = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError(fmt::format("{} is not whole JSON, so it is empty, cut short or not a certificate ({:.200})", name,
                                 printable(cause.substr(cause.find(' ') + 1))));
  }
  std::vector<Certificate> certificates;
  if (json.is_array() && !json.empty()) {
    Reader(json, "the file").read(certificates);
  } else {
    Reader(json, "the certificate").read(certificates.emplace_back());
  }
  return certificates;
}

}  // namespace shuffleproof
