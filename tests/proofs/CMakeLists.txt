add_suite(proofs proofs nlohmann_json::nlohmann_json)
target_sources(proofs_tests PRIVATE ../enumerate/plain_runner.cpp)
