# What a Debian package has beyond the installed files. CPack runs this just before it packs them.
set(share ${CPACK_TEMPORARY_INSTALL_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
if(NOT EXISTS ${share}/mlpviz/plain.wasm.gz)
  message(FATAL_ERROR "A package needs the playground's modules, which scripts/build-modules could not build.")
endif()
execute_process(COMMAND gzip -9 --no-name ${share}/man/man1/mlpviz.1 COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${share}/doc/mlpviz/copyright [[
This package was built from the source of mlpviz, which names no copyright holder
and states no licence.

The program and the library contain code from the headers of CLI11, fmt, Highway and
nlohmann/json. Their terms are in the copyright files of the Debian packages
libcli11-dev, libfmt-dev, libhwy-dev and nlohmann-json3-dev. The playground's modules
also contain code from libc++-22-dev-wasm32 and wasi-libc.
]])
