// Certificates to JSON.
#include <nlohmann/json.hpp>

#include "proofs/certificate_fields.hpp"
#include "proofs/size_set.hpp"

namespace shuffleproof {
namespace {

using namespace certificate_fields;
using Json = nlohmann::ordered_json;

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
  static Json write(int& value) { return value; }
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

}  // namespace shuffleproof
