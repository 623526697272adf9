# Debian's Clang with its libraries for WebAssembly; scripts/setup.sh lists the packages.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
# The environment's flags are meant for the program. Debian's folders still have the target's old name.
set(CMAKE_CXX_FLAGS -Wno-deprecated CACHE STRING "")
set(CMAKE_EXE_LINKER_FLAGS "" CACHE STRING "")
