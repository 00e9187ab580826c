add_part(grading FOLDERS . LINKS proofs ${CMAKE_DL_LIBS})

# A plug-in, as libarchive and what it links would double the time that every other command takes to start.
find_package(LibArchive QUIET)
if(NOT LibArchive_FOUND)
  message(STATUS "libarchive was not found, so `grade` cannot read archives")
  return()
endif()
add_library(shuffleproof-archives MODULE libarchive/reader.cpp)
target_link_libraries(shuffleproof-archives PRIVATE LibArchive::LibArchive)
set_target_properties(shuffleproof-archives PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
