# scripts/fuzz builds and runs these. Other builds only compile them, so that they cannot rot.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source ${fuzzers})
  get_filename_component(fuzzer ${source} NAME_WE)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(${fuzzer} ${source})
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${fuzzer} OBJECT ${source})
  endif()
  target_link_libraries(${fuzzer} PRIVATE support nlohmann_json::nlohmann_json)
endforeach()

target_link_libraries(program_fuzzer PRIVATE proofs)
target_link_libraries(certificate_fuzzer PRIVATE proofs)
target_link_libraries(scripts_fuzzer PRIVATE languages)
# These need no LLVM.
set(c ${PROJECT_SOURCE_DIR}/languages/c)
target_sources(c_headers_fuzzer PRIVATE
  ${c}/interpreter/project/outline.cpp ${c}/interpreter/project/preamble.cpp ${c}/interpreter/project/rewriter.cpp)
target_link_libraries(c_headers_fuzzer PRIVATE languages)
target_sources(c_parsers_fuzzer PRIVATE
  ${c}/interpreter/ir/declared_bounds.cpp ${c}/interpreter/ir/names.cpp)
target_link_libraries(c_parsers_fuzzer PRIVATE languages_common)
