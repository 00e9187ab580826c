# The commands as a WebAssembly module, with the script that loads it. scripts/playground builds this.
get_target_property(sources c_front_end SOURCES)
list(FILTER sources EXCLUDE REGEX "/c_shuffle\\.cpp$")
set_target_properties(c_front_end PROPERTIES SOURCES "${sources}")

file(GLOB commands CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cli/*.cpp)
list(FILTER commands EXCLUDE REGEX "/(main|process|grade_command)\\.cpp$")
add_executable(engine entry.cpp ${commands})
set_source_files_properties(${PROJECT_SOURCE_DIR}/cli/arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS SHUFFLEPROOF_VERSION="${PROJECT_VERSION}")
use_common_headers(engine)
target_link_libraries(engine PRIVATE report)
# Binaryen's -O2 takes minutes, and the browser optimises the code again anyway.
target_link_options(engine PRIVATE -O1 -Wno-version-check --no-entry -sASSERTIONS=0
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8
  -sINCOMING_MODULE_JS_API=instantiateWasm -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -Wl,--stack-first)
