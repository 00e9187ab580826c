add_test(NAME browser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:shuffleproof>)
