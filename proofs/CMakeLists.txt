add_subdirectory(kernel)
add_part(proofs FOLDERS . LINKS kernel languages nlohmann_json::nlohmann_json)
