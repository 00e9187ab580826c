add_subdirectory(kernel)
add_part(proofs FOLDERS . claims LINKS kernel languages nlohmann_json::nlohmann_json)
