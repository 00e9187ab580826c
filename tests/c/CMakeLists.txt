if(NOT TARGET shuffleproof-c)
  return()
endif()
add_suite(c languages languages_common nlohmann_json::nlohmann_json)
add_dependencies(c_tests shuffleproof-c)
target_compile_definitions(c_tests PRIVATE
  NATIVE_COMPILER="${CMAKE_C_COMPILER}" NATIVE_CPP_COMPILER="${CMAKE_CXX_COMPILER}")
