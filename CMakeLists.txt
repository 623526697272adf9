cmake_minimum_required(VERSION 3.22)
project(mlpviz VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Trains multilayer perceptrons and shows how they learn")

option(MLPVIZ_TESTS "Build the tests" OFF)
option(MLPVIZ_WERROR "Treat warnings as errors" OFF)
option(MLPVIZ_OPTIMIZE_ENGINE "Optimize the engine whatever the build type" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Parsing library headers costs more than our own code, so the files of a module are compiled together.
# Names in anonymous namespaces must therefore differ within a module.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "Source files compiled together; 0 for a whole module")

include(src/dependencies.cmake)
add_subdirectory(src)
if(PROJECT_IS_TOP_LEVEL)
  include(src/install.cmake)
endif()

if(MLPVIZ_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
