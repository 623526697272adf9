cmake_minimum_required(VERSION 4.4)
project(learn_xor LANGUAGES CXX)

set(MLPVIZ_REPOSITORY "" CACHE STRING "A git URL to build mlpviz from, in place of the installed library")
if(MLPVIZ_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(mlpviz GIT_REPOSITORY ${MLPVIZ_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(mlpviz)
else()
  find_package(mlpviz 0.2 REQUIRED)
endif()

add_executable(learn_xor learn_xor.cc)
target_link_libraries(learn_xor PRIVATE mlpviz::mlpviz)
