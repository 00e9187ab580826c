# A target for each front end. Other code links `languages` alone, and reaches them through its table.
add_part(languages_common FOLDERS common LINKS support)
target_sources(languages_common PRIVATE file_tree.cpp)
add_part(pseudocode FOLDERS pseudocode LINKS enumerate)
add_part(c_front_end FOLDERS c LINKS enumerate languages_common)
add_subdirectory(c/interpreter)
add_subdirectory(scripted)
add_part(languages FOLDERS catalogue LINKS languages_common pseudocode c_front_end scripted)
target_sources(languages PRIVATE shuffle.cpp table.cpp)

# In the order that `list` shows them.
set(catalogue
  naive fisher-yates fisher-yates-forward random-shuffle redraw rejection rejection-off-by-one sattolo short-range
  offset-draw random-pairs top-to-random cut riffle coin-sort coin-timsort partial reservoir reservoir-off-by-one
  selection floyd secret-santa secret-santa-hat)
foreach(name ${catalogue})
  embed_files(languages catalogue/${name}.shuffle)
  string(APPEND entries "{\"${name}\",\n#include \"${name}.shuffle.inc\"\n},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/catalogue.inc CONTENT "@entries@" @ONLY)
