// Reads the values of options. Each call throws InputError, naming the option and what it takes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "languages/shuffle.hpp"
#include "report/format.hpp"

namespace shuffleproof {

[[noreturn]] void refuse_value(std::string_view option, std::string_view text, std::string cause, std::string remedy);

std::uint64_t read_whole_number(std::string_view option, std::string_view text, std::uint64_t least = 0,
                                std::uint64_t most = UINT64_MAX);

// "2,1,3", or with spaces.
std::vector<std::int64_t> read_list(std::string_view option, std::string_view text);

// "5", or "-5"
std::int64_t read_take(std::string_view text);

Goal read_goal(std::string_view text);

double read_seconds(std::string_view text);

// What --format names, or else what the extension of the output file does, or else the first that is offered.
// An extension that is no format is refused.
Format choose_format(std::string_view command, std::span<const Format> offered, std::string_view name,
                     std::string_view output_path);

std::string names_of(std::span<const Format> formats);

}  // namespace shuffleproof
