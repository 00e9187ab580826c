# The baselines get every help that the compiler can give, though the product ships without -march=native.
foreach(baseline walk merge)
  add_executable(${baseline} EXCLUDE_FROM_ALL baselines/${baseline}.cpp)
  target_compile_options(${baseline} PRIVATE -O3 -march=native)
endforeach()

add_executable(shuffleproof-bench EXCLUDE_FROM_ALL main.cpp timing.cpp scoreboard.cpp targets.cpp all_cases.cpp growth.cpp grading.cpp)
target_link_libraries(shuffleproof-bench PRIVATE languages)
add_custom_target(bench DEPENDS walk merge shuffleproof-bench)
