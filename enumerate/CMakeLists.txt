add_part(enumerate FOLDERS . graph language engines engines/sweep catalogue c LINKS support)
add_subdirectory(c/interpreter)
target_include_directories(enumerate SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
set_source_files_properties(engines/sweep/vector_code.cpp PROPERTIES COMPILE_OPTIONS -O3)

# In the order that `list` shows them.
set(catalogue
  naive fisher-yates fisher-yates-forward random-shuffle redraw rejection rejection-off-by-one sattolo short-range
  offset-draw random-pairs top-to-random cut riffle coin-sort)
foreach(name ${catalogue})
  embed_files(enumerate catalogue/${name}.shuffle)
  string(APPEND entries "{\"${name}\",\n#include \"${name}.shuffle.inc\"\n},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/catalogue.inc CONTENT "@entries@" @ONLY)
