// Comes before every C++ file that is compiled to WebAssembly, and gives it the types that it has on Linux.
#pragma once

// Emscripten's int64_t is `long long`, which gmpxx does not take. Both types have 64 bits in wasm64.
#undef __INT64_TYPE__
#define __INT64_TYPE__ long

// The iterators of std::array and std::string_view are pointers.
#include <version>
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW

static_assert(sizeof(long) == 8 && sizeof(void*) == 8, "exact arithmetic relies on 64-bit words");
