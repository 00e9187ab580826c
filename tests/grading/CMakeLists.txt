add_suite(grading grading nlohmann_json::nlohmann_json)
