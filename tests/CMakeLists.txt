find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

add_compile_options(-ffp-contract=off -O0)
if(MLPVIZ_QUICK_TESTS)
  set(CMAKE_UNITY_BUILD ON)
endif()

add_library(core_test_support STATIC support/main.cc support/made_up.cc)
set_target_properties(core_test_support PROPERTIES UNITY_BUILD OFF)
target_include_directories(core_test_support PUBLIC .)
target_link_libraries(core_test_support PUBLIC mlpviz_core mlpviz_core_internals doctest::doctest rapidcheck)

# One test program for each folder, named after the module that it tests. These link the core alone:
set(core_suites base engine library scene train)
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cc)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE suites)
list(REMOVE_DUPLICATES suites)
foreach(suite ${suites})
  if(suite IN_LIST core_suites)
    set(support core_test_support)
  elseif(MLPVIZ_CORE_ONLY)
    continue()
  else()
    set(support test_support)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cc)
  add_executable(${suite}_test ${sources})
  target_link_libraries(${suite}_test PRIVATE ${support})
  add_test(NAME ${suite} COMMAND ${suite}_test $<$<BOOL:${MLPVIZ_QUICK_TESTS}>:--test-suite-exclude=long>
           COMMAND_EXPAND_LISTS)
  set(environment RC_PARAMS=seed=1 MLPVIZ=${PROJECT_BINARY_DIR}/mlpviz MLPVIZ_SOURCE=${PROJECT_SOURCE_DIR})
  set_tests_properties(${suite} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

# This file also reads the advice that a command gives with a diagnosis.
if(MLPVIZ_CORE_ONLY)
  set_source_files_properties(train/diagnosis_test.cc PROPERTIES HEADER_FILE_ONLY ON)
  return()
endif()
target_link_libraries(train_test PRIVATE test_support)

add_library(test_support STATIC support/shell.cc)
target_link_libraries(test_support PUBLIC mlpviz_library mlpviz_library_internals core_test_support)

add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/readers.cc)
target_include_directories(fuzz_readers PRIVATE .)
target_link_libraries(fuzz_readers PRIVATE mlpviz_library mlpviz_library_internals -fsanitize=fuzzer)
