add_subdirectory(kernel)
add_part(proofs FOLDERS . LINKS kernel enumerate nlohmann_json::nlohmann_json)
