// Reading users' files.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace shuffleproof {

// The bytes of a file. Throws InputError if it cannot be read, and Undecided if it has more than most_bytes.
std::string read_file(const std::string& path, std::size_t most_bytes);

bool is_folder(const std::string& path);

// Whether both paths lead to one ordinary file, or would once it is made.
bool is_same_file(const std::string& one, const std::string& other);

// In lower case and with its dot, as ".cpp"; empty if there is none.
std::string extension_of(std::string_view path);

}  // namespace shuffleproof
