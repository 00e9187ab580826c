add_part(enumerate FOLDERS . graph language engines catalogue LINKS support)

# In the order that `list` shows them.
set(catalogue
  naive fisher-yates fisher-yates-forward random-shuffle redraw rejection rejection-off-by-one sattolo short-range
  offset-draw random-pairs top-to-random cut riffle coin-sort)
foreach(name ${catalogue})
  embed_files(enumerate catalogue/${name}.shuffle)
  string(APPEND entries "{\"${name}\",\n#include \"${name}.shuffle.inc\"\n},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/catalogue.inc CONTENT "@entries@" @ONLY)
