if(EMSCRIPTEN)
  include(playground/wasm/libraries.cmake)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(tsl-robin-map REQUIRED)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  find_path(CLI11_INCLUDE_DIR CLI/CLI.hpp REQUIRED)
  find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
endif()

# Most of the time of compiling a file would go into reading headers and making the same templates again. So the common
# headers are read once for the whole build, and the files of a target are compiled together. Their private names must
# therefore differ. With -DCMAKE_UNITY_BUILD=OFF a change to one file compiles only that file.
option(CMAKE_UNITY_BUILD "Compile the files of a target together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
file(CONFIGURE OUTPUT common_headers.cpp CONTENT "")
add_library(common_headers OBJECT ${PROJECT_BINARY_DIR}/common_headers.cpp)
target_link_libraries(common_headers PUBLIC tsl::robin_map PkgConfig::gmp fmt::fmt OpenMP::OpenMP_CXX)
target_precompile_headers(common_headers PRIVATE
  <algorithm> <array> <bit> <charconv> <chrono> <cmath> <deque> <functional> <map> <memory> <memory_resource> <numeric>
  <optional> <set> <span> <stdexcept> <string> <unordered_map> <variant> <vector> <fmt/format.h> <gmpxx.h>
  <tsl/robin_map.h>)
function(use_common_headers target)
  target_precompile_headers(${target} REUSE_FROM common_headers)
endfunction()

# A static library of the .cpp files in the named folders, below the current one.
function(add_part name)
  cmake_parse_arguments(part "" "" "FOLDERS;LINKS" ${ARGN})
  list(TRANSFORM part_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${part_FOLDERS})
  add_library(${name} STATIC ${sources})
  use_common_headers(${name})
  target_link_libraries(${name} PUBLIC ${part_LINKS})
endfunction()

# Makes each file available to #include "<file name>.inc" as a string literal.
function(embed_files target)
  foreach(file ${ARGN})
    get_filename_component(name ${file} NAME)
    get_filename_component(path ${file} ABSOLUTE)
    file(READ ${path} text)
    file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
