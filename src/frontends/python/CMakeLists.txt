# The extension module mlpviz._core, and its types. pyproject.toml adds the Python files.
find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 2.12 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS ${sources})
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF)
target_compile_options(nanobind-static PRIVATE -w)
target_link_libraries(_core PRIVATE mlpviz_library)
# NumPy may already have loaded the system's libstdc++, which can be older than the compiler's.
target_link_options(_core PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
set_target_properties(_core PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
nanobind_add_stub(_core_types MODULE _core OUTPUT _core.pyi PYTHON_PATH $<TARGET_FILE_DIR:_core> DEPENDS _core)

install(TARGETS _core LIBRARY DESTINATION mlpviz COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_core.pyi DESTINATION mlpviz COMPONENT python EXCLUDE_FROM_ALL)
