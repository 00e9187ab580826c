# The interpreter of Python, Java and JavaScript is built only where tree-sitter and its grammars are found.
# `npm ci` in grammars/ fetches those.
option(SHUFFLEPROOF_SCRIPTS "Read Python, Java and JavaScript, if tree-sitter and its grammars are found" ON)
set(packages ${CMAKE_CURRENT_SOURCE_DIR}/grammars/node_modules/tree-sitter)
find_library(TREE_SITTER_LIBRARY NAMES libtree-sitter.a tree-sitter)
find_path(TREE_SITTER_INCLUDE_DIR tree_sitter/api.h)
if(NOT SHUFFLEPROOF_SCRIPTS OR NOT TREE_SITTER_LIBRARY OR NOT TREE_SITTER_INCLUDE_DIR OR NOT EXISTS ${packages}-typescript)
  message(STATUS "tree-sitter or its grammars were not found, so Python, Java and JavaScript cannot be checked")
  add_library(scripted STATIC bundle.cpp not_built.cpp)
  target_link_libraries(scripted PUBLIC enumerate languages_common)
  use_common_headers(scripted)
  return()
endif()

# They are tables that others have generated, and gain nothing from warnings, sanitizers or optimising.
add_library(grammars STATIC)
foreach(folder python/src java/src typescript/tsx/src typescript/typescript/src)
  file(GLOB sources ${packages}-${folder}/parser.c ${packages}-${folder}/scanner.c)
  target_sources(grammars PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES INCLUDE_DIRECTORIES ${packages}-${folder})
endforeach()
target_compile_options(grammars PRIVATE -w -O1 -fno-sanitize=all)
set_target_properties(grammars PROPERTIES UNITY_BUILD OFF)
target_include_directories(grammars SYSTEM INTERFACE ${TREE_SITTER_INCLUDE_DIR})
target_link_libraries(grammars INTERFACE ${TREE_SITTER_LIBRARY})

add_part(scripted FOLDERS code lower run call explore reduce LINKS enumerate languages_common grammars)
target_sources(scripted PRIVATE bundle.cpp scripted_shuffle.cpp)
embed_files(scripted library/sort.js library/python.py library/Library.java library/javascript.js)
