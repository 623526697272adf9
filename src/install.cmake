include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS mlpviz)
install(TARGETS mlpviz_core mlpviz_library EXPORT mlpviz-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/mlpviz TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES README.md CHANGELOG.md TYPE DOC)

# The program writes its man page and its completion from the settings that it declares.
foreach(text manual completion)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:mlpviz>\" --${text}
                                OUTPUT_FILE \"${PROJECT_BINARY_DIR}/${text}\" COMMAND_ERROR_IS_FATAL ANY)")
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/manual DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME mlpviz.1)
install(FILES ${PROJECT_BINARY_DIR}/completion DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME mlpviz)

# The playground's modules need another compiler. The rest of the program works without them.
install(CODE "execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/scripts/build-modules\" \"${PROJECT_BINARY_DIR}\"
                              RESULT_VARIABLE failure)
              if(failure)
                message(WARNING \"The modules could not be built, so `mlpviz playground` will not work.\")
              endif()")
install(FILES ${PROJECT_BINARY_DIR}/web/plain.wasm.gz ${PROJECT_BINARY_DIR}/web/relaxed.wasm.gz
        DESTINATION ${CMAKE_INSTALL_DATADIR}/mlpviz OPTIONAL)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mlpviz)
install(EXPORT mlpviz-targets NAMESPACE mlpviz:: DESTINATION ${package_folder})
write_basic_package_version_file(mlpviz-config-version.cmake COMPATIBILITY SameMajorVersion)
configure_file(src/mlpviz-config.cmake mlpviz-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/mlpviz-config.cmake ${PROJECT_BINARY_DIR}/mlpviz-config-version.cmake
              src/dependencies.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "mlpviz maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Frames, videos, sweeps and worked examples of backpropagation, from the command line.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-inter)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libcsv-dev, libfmt-dev, libhwy-dev, libisal-dev, libmuparser-dev, libpango1.0-dev")
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/src/debian.cmake)
include(CPack)
