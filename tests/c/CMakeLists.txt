if(NOT TARGET shuffleproof-c)
  return()
endif()
add_suite(c nlohmann_json::nlohmann_json)
add_dependencies(c_tests shuffleproof-c)
# The splitting of draws needs no LLVM, and is tested on its own.
set(interpreter ${PROJECT_SOURCE_DIR}/enumerate/c/interpreter)
target_sources(c_tests PRIVATE
  ${interpreter}/ir/operation.cpp ${interpreter}/run/cases.cpp ${interpreter}/run/shapes.cpp ${interpreter}/run/terms.cpp)
target_compile_definitions(c_tests PRIVATE
  NATIVE_COMPILER="${CMAKE_C_COMPILER}" NATIVE_CPP_COMPILER="${CMAKE_CXX_COMPILER}")
