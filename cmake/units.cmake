# Shortens GCC's release build, which is the one that users wait for. Other builds compile each part by itself.
#
# Each unit makes the same templates again, so the parts are pooled into a few large units. And only hot code, where long
# runs spend their time, is fully optimised. The cold rest gets -Og, which compiles in little more than half the time.
if(NOT CMAKE_UNITY_BUILD OR NOT CMAKE_BUILD_TYPE STREQUAL "Release" OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  return()
endif()

# How the paths of hot files begin. Add a file here if `perf` shows it on one of the commands of scripts/bench.
set(hot_paths
  support/ enumerate/ questions/ languages/common/ languages/file_tree "languages/c/(protocol|tokens)"
  "languages/c/interpreter/(run|library|deck|explore|reduce|ir/(code|program))"
  cli/process # has GMP's allocator
  "languages/pseudocode/(arithmetic|card_values|interpreter|passed_cells|postponed_draws|program_machine|states|watched)"
  "languages/pseudocode/(expression_parser|lexer|liveness|token_reader)" # The search for an edit reads many programs.
  "languages/scripted/(run|explore|reduce)/"
  "proofs/kernel/(arithmetic/ledger|arithmetic/values|components|flow|order_chain|outcomes|rules/)"
  "report/(count_listing|format|json_results|output|paths_writer|table)")
list(JOIN hot_paths "|" hot_paths)

# add_unit(NAME HOT|COLD PART...) takes the hot or the cold files out of the parts, and compiles them as one.
function(add_unit name wanted)
  add_library(${name} OBJECT)
  target_link_libraries(${name} PRIVATE common_headers)
  if(wanted STREQUAL "HOT")
    use_common_headers(${name})
  else()
    target_compile_options(${name} PRIVATE -Og) # The precompiled headers are for -O2 alone.
  endif()
  foreach(part ${ARGN})
    target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:${part},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${name} PRIVATE $<TARGET_PROPERTY:${part},COMPILE_DEFINITIONS>)
    set_target_properties(${part} PROPERTIES LINKER_LANGUAGE CXX) # It may have no file left to tell that by.
    get_target_property(folder ${part} SOURCE_DIR)
    get_target_property(sources ${part} SOURCES)
    foreach(source ${sources})
      get_filename_component(source ${source} ABSOLUTE BASE_DIR ${folder})
      get_source_file_property(own_options ${source} TARGET_DIRECTORY ${part} COMPILE_OPTIONS)
      file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
      set(heat COLD)
      if(path MATCHES "^(${hot_paths})")
        set(heat HOT)
      endif()
      if(heat STREQUAL wanted AND NOT own_options)
        target_sources(${name} PRIVATE ${source})
        set_source_files_properties(${source} TARGET_DIRECTORY ${part} PROPERTIES HEADER_FILE_ONLY ON)
      endif()
    endforeach()
  endforeach()
endfunction()

# link_units(PART UNIT...) gives those of the units that exist to every program that links the part.
function(link_units part)
  foreach(unit ${ARGN})
    if(TARGET ${unit})
      target_link_libraries(${part} INTERFACE ${unit} $<TARGET_OBJECTS:${unit}>)
    endif()
  endforeach()
endfunction()

# A file's `using namespace` reaches the files after it, so the parts that have those come late.
set(command_parts grading cli report)
set(proving_parts c_front_end languages questions kernel proofs pseudocode)

# The longest units come first, as they start in this order. A second cold unit pays only if a core is free for it.
include(ProcessorCount)
ProcessorCount(cores)
if(cores GREATER 2)
  add_unit(cold_proving COLD ${proving_parts})
  add_unit(cold_code COLD ${command_parts})
else()
  add_unit(cold_code COLD ${command_parts} ${proving_parts})
endif()
add_unit(hot_code HOT enumerate ${command_parts} ${proving_parts})
if(TARGET shuffleproof-c)
  add_unit(hot_c HOT shuffleproof-c)
  add_unit(cold_c COLD shuffleproof-c)
  target_link_libraries(shuffleproof-c PRIVATE hot_c cold_c)
endif()
# The C interpreter links this one too.
add_unit(hot_shared HOT support graphs languages_common)
# These stand apart, so that fetching the grammars later compiles nothing again.
if(TARGET grammars)
  add_unit(hot_scripted HOT scripted)
  add_unit(cold_scripted COLD scripted)
endif()

# The linker keeps the first copy that it meets of each inline function, so the hot units must come first.
link_units(languages hot_code hot_shared hot_scripted cold_proving cold_code cold_scripted)
link_units(support hot_shared)
# A unit is linked whole, so it brings along what any of its parts needs.
target_link_libraries(support INTERFACE graphs)
target_link_libraries(languages INTERFACE ${CMAKE_DL_LIBS})
