add_suite(proofs proofs nlohmann_json::nlohmann_json)
