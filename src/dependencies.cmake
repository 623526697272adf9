# The libraries that a program linking to mlpviz needs too.
find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(mlpviz_libraries REQUIRED IMPORTED_TARGET GLOBAL libhwy pangocairo gio-2.0 muparser libisal)
