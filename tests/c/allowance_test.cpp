// A certificate must own up to the unevenness of rand() % m that its proof allows.
#include "tests/c/results.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("a certificate that understates its allowance is invalid") {
  const Scratch scratch;
  const std::string file = scratch.write("fair.c", fair_file);
  REQUIRE(run({"check", file, "-n", "3", "--certificate", scratch.path("proof.json")}).status == 0);
  CHECK(run({"verify", scratch.path("proof.json")}).status == 0);

  // 2^31 is 3 * 715827882 + 2.
  const std::string ratio = "\"715827883/715827882\"";
  const std::string proof = scratch.read("proof.json");
  REQUIRE(contains(proof, "\"allowance\": " + ratio));
  const std::string edited = std::string(proof).replace(proof.find(ratio), ratio.size(), "\"715827884/715827883\"");
  const nlohmann::json result = result_of("verify " + scratch.write("edited.json", edited));
  CHECK(result["verdict"] == "invalid");
  CHECK(mentions(result["reason"], "more than it states"));
}

}  // namespace
}  // namespace shuffleproof::testing
