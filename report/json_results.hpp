// The JSON array of results. It streams, since one result can hold millions of rows.
#pragma once

#include <string_view>

#include "report/result.hpp"

namespace shuffleproof {

class JsonResults {
 public:
  explicit JsonResults(Output& output) : output_(output) {}

  // Ends the result before, and starts one with its shuffle, size and any failure. False if it is a failure.
  bool begin(const ResultHead& result);

  // Likewise, with the keys "shuffle", and any "set" and "goal".
  void begin_shuffle(std::string_view label, const std::optional<RunOfRange>& run, std::optional<Goal> goal);

  // Ends the result before, and starts one with this first key.
  void begin(std::string_view key, std::string_view value);

  void text(std::string_view key, std::string_view value);
  void texts(std::string_view key, const std::vector<std::string>& values);
  void raw(std::string_view key, std::string_view json);

  // As text() and texts(), but the key is left out if there is nothing to give.
  void any_text(std::string_view key, std::string_view value);
  void any_texts(std::string_view key, const std::vector<std::string>& values);

  // The keys "covers", "subject" and "call", for real code.
  void subject(std::string_view function, std::string_view subject, std::string_view call);

  // The key "set", if there are any values.
  void settings(const std::map<std::string, mpz_class>& values);

  // The key "allowance", if a draw needed one.
  void allowance(const Assumptions& assumptions);

  // The key "problem", with the fields that are known.
  void problem(const Problem& problem);

  // The keys "line", "draws", "chance" and "any_fault".
  void fault(const FaultPath& path);

  // Starts a list, whose items the caller writes to the output, each after a call of item().
  void list(std::string_view key);
  Output& item();

  void finish();

 private:
  void close_list();

  Output& output_;
  bool in_result_ = false;
  bool in_list_ = false;
  bool list_is_empty_ = true;
};

}  // namespace shuffleproof
