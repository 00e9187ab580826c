find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

add_part(test_support FOLDERS support LINKS doctest::doctest rapidcheck support)
target_compile_definitions(test_support PRIVATE SHUFFLEPROOF_BUILD_FOLDER="${PROJECT_BINARY_DIR}")

# Each folder with a CMakeLists.txt is one suite.
function(add_suite name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  use_common_headers(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE test_support ${ARGN})
  add_dependencies(${name}_tests shuffleproof)
  # Each file is a test of its own, so that the long ones run side by side.
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source ${sources})
    get_filename_component(file ${source} NAME_WE)
    add_test(NAME ${name}/${file} COMMAND ${name}_tests --source-file=*/${file}.cpp WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name}/${file} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
