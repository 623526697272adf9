set(MLPVIZ_THREADS @MLPVIZ_THREADS@)
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/mlpviz-targets.cmake)
