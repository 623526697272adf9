# The target `modules` builds the playground's WebAssembly, with another compiler than the program's.
include(ExternalProject)
ExternalProject_Add(modules
  SOURCE_DIR ${CMAKE_CURRENT_LIST_DIR}
  BINARY_DIR ${PROJECT_BINARY_DIR}/web
  CMAKE_ARGS --toolchain ${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake --log-level=WARNING -DMLPVIZ_WERROR=${MLPVIZ_WERROR}
  INSTALL_COMMAND ""
  BUILD_ALWAYS ON
  EXCLUDE_FROM_ALL ON)
