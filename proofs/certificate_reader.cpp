// JSON to certificates. The text may come from anyone, so each value is checked and each message says where.
#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "proofs/certificate_fields.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

using namespace certificate_fields;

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
  // A line, a size or an index.
  void read(int& value) {
    expect(json_.is_number_unsigned(), "a whole number from 0");
    value = number_in<int>(json_.dump());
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
      throw Undecided(fmt::format("its brackets nest past the limit of {}", limits::certificate_nesting),
                      "is it a certificate?");
    }
  }
}

}  // namespace

std::vector<Certificate> parse_certificates(std::string_view name, std::string_view text) {
  require_shallow(text);
  nlohmann::json json;
  try {
    json = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError(fmt::format("{} is not whole JSON, so it is empty, cut short or not a certificate ({:.200})",
                                 printable(name), printable(cause.substr(cause.find(' ') + 1))));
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
