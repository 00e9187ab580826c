add_part(enumerate FOLDERS graph reductions engines engines/sweep LINKS support)
target_include_directories(enumerate SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
set_source_files_properties(engines/sweep/vector_code.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
