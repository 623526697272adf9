find_package(doctest REQUIRED)

add_compile_options(-ffp-contract=off -O0)

file(GLOB sources CONFIGURE_DEPENDS support/*.cc)
add_library(test_support STATIC ${sources})
set_source_files_properties(support/main.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC mlpviz_library mlpviz_internals doctest::doctest rapidcheck)

# One test program for each folder, named after the module that it tests.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cc)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE suites)
list(REMOVE_DUPLICATES suites)
foreach(suite ${suites})
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cc)
  add_executable(${suite}_test ${sources})
  target_link_libraries(${suite}_test PRIVATE test_support)
  add_test(NAME ${suite} COMMAND ${suite}_test)
  set(environment RC_PARAMS=seed=1 MLPVIZ=${PROJECT_BINARY_DIR}/mlpviz MLPVIZ_SOURCE=${PROJECT_SOURCE_DIR})
  set_tests_properties(${suite} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/readers.cc)
target_include_directories(fuzz_readers PRIVATE .)
target_link_libraries(fuzz_readers PRIVATE mlpviz_library mlpviz_internals -fsanitize=fuzzer)
