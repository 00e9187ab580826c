# The C interpreter is built only where LLVM and its clang are found. -DLLVM_CONFIG=llvm-config-19 picks a version.
find_program(LLVM_CONFIG NAMES llvm-config)
if(NOT LLVM_CONFIG)
  message(STATUS "LLVM was not found, so C and C++ files cannot be checked")
  return()
endif()

function(ask_llvm variable)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()
ask_llvm(llvm_programs --bindir)
ask_llvm(llvm_headers --includedir)
if(NOT EXISTS ${llvm_programs}/clang OR NOT EXISTS ${llvm_headers}/llvm-c/Core.h)
  message(STATUS "clang or LLVM's headers were not found, so C and C++ files cannot be checked")
  return()
endif()

ask_llvm(llvm_version --version)
string(REGEX MATCH "^[0-9]+" llvm_major ${llvm_version})
# The C API of LLVM 21 has no way to read which variable lives where.
if(llvm_major LESS 14 OR llvm_major EQUAL 21)
  message(WARNING "C and C++ need LLVM 14 to 20, or 22 and later; set LLVM_CONFIG to the llvm-config of one")
  return()
endif()
set(LLVM_VERSION_MAJOR ${llvm_major} CACHE INTERNAL "for the package's dependency on clang")

# Loading the whole of libLLVM takes longer than most shuffles do, so link the few parts needed, where they exist.
ask_llvm(llvm_libraries --link-static --libfiles bitreader core target)
ask_llvm(llvm_system_libraries --link-static --system-libs)
list(FILTER llvm_system_libraries EXCLUDE REGEX "z3|xml2")
if(NOT llvm_libraries)
  ask_llvm(llvm_libraries --libfiles)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(shuffleproof-c ${sources} ../protocol.cpp)
embed_files(shuffleproof-c library/runtime.c)
target_include_directories(shuffleproof-c SYSTEM PRIVATE ${llvm_headers})
set_source_files_properties(ir/clang_process.cpp PROPERTIES
  COMPILE_DEFINITIONS SHUFFLEPROOF_LLVM_PROGRAMS="${llvm_programs}")
target_link_options(shuffleproof-c PRIVATE LINKER:--as-needed LINKER:--gc-sections)
target_link_libraries(shuffleproof-c PRIVATE support ${llvm_libraries} ${llvm_system_libraries})
