# The C interpreter needs the graphs, and none of the engines.
add_part(graphs FOLDERS graph reductions LINKS support)
add_part(enumerate FOLDERS engines engines/sweep LINKS graphs)
target_include_directories(enumerate SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
set_source_files_properties(engines/sweep/vector_code.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
