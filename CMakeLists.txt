cmake_minimum_required(VERSION 3.22)
project(shuffleproof VERSION 0.1.0 DESCRIPTION "Decides exactly whether a shuffle is fair" LANGUAGES C CXX)

option(SHUFFLEPROOF_TESTS "Build the tests" OFF)
option(SHUFFLEPROOF_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_SANITIZED
  "-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 gives these falsely, on vectorised loops over small arrays, on std::string's operator+ and on std::optional.
  add_compile_options(-Wno-stringop-overflow -Wno-restrict -Wno-maybe-uninitialized)
  # It takes each file of a unity build for a header, and spends a fifth of its time on collecting its own garbage.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage> --param=ggc-min-heapsize=786432)
endif()
if(SHUFFLEPROOF_WERROR)
  add_compile_options(-Werror)
endif()
include_directories(${PROJECT_SOURCE_DIR})

include(GNUInstallDirs)
include(cmake/libraries.cmake)

foreach(part support enumerate languages questions proofs report cli bench)
  add_subdirectory(${part})
endforeach()
include(cmake/install.cmake)
if(SHUFFLEPROOF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
