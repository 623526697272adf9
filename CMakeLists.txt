cmake_minimum_required(VERSION 4.4)

# A default, which the user's own flags replace: CMake's -O3 takes longer to compile.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of a Release build")
endif()

project(mlpviz VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Trains multilayer perceptrons and shows how they learn")

# The cross compilers for Arm64 lag a release behind.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16 AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "mlpviz needs GCC 16, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "docs/install.md says where to get it.")
endif()

option(MLPVIZ_CORE_ONLY "Build only mlpviz::core, which needs no libraries but fmt and Highway" OFF)
option(MLPVIZ_THREADS "Work on several threads, with OpenMP" ON)
option(MLPVIZ_PYTHON "Build the Python module too, as pip does" OFF)
option(MLPVIZ_TESTS "Build the tests" OFF)
option(MLPVIZ_QUICK_TESTS "Leave out the long tests, and compile each suite's files together" OFF)
option(MLPVIZ_WERROR "Treat warnings as errors" OFF)
option(MLPVIZ_UNITY "Compile the files of a module together, which is faster" ON)
option(MLPVIZ_OPTIMIZE_ENGINE "Optimize the engine and the renderer in a build type that does not optimize" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Parsing library headers costs more than our own code, so the files of a module are compiled together.
# Names in anonymous namespaces must therefore differ within a module.
set(CMAKE_UNITY_BUILD ${MLPVIZ_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "Source files compiled together; 0 for a whole module")

include(src/dependencies.cmake)
add_subdirectory(src)
if(PROJECT_IS_TOP_LEVEL AND NOT MLPVIZ_CORE_ONLY)
  include(src/install.cmake)
endif()

if(MLPVIZ_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
