// The limits on what one submission may hold; docs/grading.md explains them.
#pragma once

#include <cstddef>

namespace shuffleproof::limits {

inline constexpr std::size_t submission_entries = 200'000;                  // files and folders, in archives too
inline constexpr std::size_t submission_bytes = std::size_t{256} << 20;     // that are read or unpacked
inline constexpr std::size_t inner_archive_bytes = std::size_t{128} << 20;  // of an archive within an archive
inline constexpr std::size_t included_file_bytes = std::size_t{64} << 10;   // of text that is not named as code
inline constexpr int archive_depth = 4;

}  // namespace shuffleproof::limits
