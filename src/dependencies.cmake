# The libraries that a program linking to mlpviz needs too.
find_package(fmt 9 REQUIRED)
find_package(hwy 1.0.3 REQUIRED)
if(MLPVIZ_THREADS)
  find_package(OpenMP REQUIRED)
endif()
if(MLPVIZ_CORE_ONLY)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(mlpviz_libraries REQUIRED IMPORTED_TARGET GLOBAL
                  pangocairo>=1.50 gio-2.0>=2.74 muparser>=2.3.3 libisal>=2.30)

# libcsv comes with neither a CMake package nor a pkg-config file.
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)
if(NOT TARGET mlpviz::libcsv)
  add_library(mlpviz::libcsv UNKNOWN IMPORTED GLOBAL)
  set_target_properties(mlpviz::libcsv PROPERTIES IMPORTED_LOCATION ${LIBCSV_LIBRARY}
                                                  INTERFACE_INCLUDE_DIRECTORIES ${LIBCSV_INCLUDE_DIR})
endif()
