# The libraries of cmake/libraries.cmake, as playground/toolchain.sh has made them for WebAssembly.
#
# The code is compiled as wasm64, so that long, size_t and GMP's limbs have 64 bits, as they have on the command line.
# MEMORY64=2 then narrows only the addresses, as Safari has no 64-bit memory. Binaryen cannot narrow those of vector
# instructions, so none are used.
set(WASM_LIBRARIES "" CACHE PATH "The folder with include/ and lib/ for WebAssembly")
add_compile_options(-sMEMORY64=2 -fwasm-exceptions)
add_link_options(-sMEMORY64=2 -fwasm-exceptions)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-include${CMAKE_CURRENT_LIST_DIR}/usual_types.hpp>)
add_compile_definitions(HWY_COMPILE_ONLY_SCALAR)
# The native builds are the ones that give warnings.
add_compile_options(-w)
# fmt 9 checks its format strings in a way that clang 21 refuses.
add_compile_definitions(FMT_HEADER_ONLY FMT_CONSTEVAL=)
include_directories(SYSTEM ${WASM_LIBRARIES}/include)

foreach(library PkgConfig::gmp fmt::fmt nlohmann_json::nlohmann_json tsl::robin_map OpenMP::OpenMP_CXX)
  add_library(${library} INTERFACE IMPORTED)
endforeach()
target_link_libraries(PkgConfig::gmp INTERFACE ${WASM_LIBRARIES}/lib/libgmp.a)
foreach(folder CLI11_INCLUDE_DIR HIGHWAY_INCLUDE_DIR TREE_SITTER_INCLUDE_DIR)
  set(${folder} ${WASM_LIBRARIES}/include)
endforeach()
set(TREE_SITTER_LIBRARY ${WASM_LIBRARIES}/lib/libtree-sitter.a)
set(LLVM_CONFIG OFF)
