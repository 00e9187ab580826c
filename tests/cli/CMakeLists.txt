add_suite(cli nlohmann_json::nlohmann_json)
