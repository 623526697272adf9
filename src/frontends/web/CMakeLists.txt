# The core and the playground's session as WebAssembly. scripts/build-modules builds this project.
cmake_minimum_required(VERSION 4.4)
project(mlpviz_modules LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
cmake_path(SET src NORMALIZE ${PROJECT_SOURCE_DIR}/../..)

# Only these libraries' folders: the others in /usr/include are for this machine.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(header fmt/format.h hwy/highway.h nlohmann/json.hpp)
  cmake_path(GET header PARENT_PATH library)
  find_path(${library}_folder ${header} PATHS /usr/local/include /usr/include REQUIRED)
  file(CREATE_LINK ${${library}_folder}/${library} ${PROJECT_BINARY_DIR}/include/${library} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)
include_directories(${src} ${src}/../include)
add_compile_definitions(NDEBUG FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=',' JSON_NO_IO HWY_COMPILE_ONLY_STATIC
                        _LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE)
# core/model/limits.h keeps every size within 32 bits.
add_compile_options(-msimd128 -fwasm-exceptions -ffp-contract=off -fopenmp-simd -include${PROJECT_SOURCE_DIR}/stop_token.h
                    -Wall -Wextra -Wshadow -Wconversion -Wno-shorten-64-to-32 -Wno-pass-failed $<$<BOOL:${MLPVIZ_WERROR}>:-Werror>)
add_link_options(-mexec-model=reactor -fuse-ld=lld -Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576)

# A page should be small, so only what runs for each frame is optimized for speed.
function(add_objects name optimization)
  list(TRANSFORM ARGN PREPEND ${src})
  list(TRANSFORM ARGN APPEND .cc)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  # Left out: what needs threads or files.
  list(FILTER sources EXCLUDE REGEX "/(many_runs|offers|playground|problem_choices)\\.cc$")
  add_library(${name} OBJECT ${sources})
  target_compile_options(${name} PRIVATE ${optimization})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON)
  set(objects ${objects} ${name} PARENT_SCOPE)
endfunction()
add_objects(base -Os core/base/* core/model/*)
add_objects(engine -O2 core/engine/*)
add_objects(train -Os core/train/*)
add_objects(scene -Os core/scene/*)
add_objects(views -Os core/views/* core/views/common/*)
add_objects(settings -Oz commands/settings/checks commands/settings/choices commands/settings/conflicts
            commands/settings/declarations commands/settings/defaults commands/settings/setting
            commands/settings/table_defaults commands/settings/training commands/report/terminal_text commands/train/advice)
add_objects(files -Oz io/files/json io/files/json_values io/store/coding_json io/store/value_parsers io/store/weights_file)
add_objects(explain -Oz commands/explain/algebra commands/explain/explanation* commands/explain/notation
            commands/explain/on_paper commands/explain/sheet commands/explain/slide_composer commands/explain/step_diagram
            commands/explain/walkthrough commands/explain/worked_step)
add_objects(playground -Oz commands/playground/*)
add_objects(web -Oz frontends/web/*)

# A browser refuses a module with an instruction that it lacks, so the vector code is built in both ways.
foreach(kind plain relaxed)
  add_executable(${kind} ${src}/core/engine/simd/dispatch.cc)
  # Clang's `flatten` inlines only one level of calls.
  target_compile_options(${kind} PRIVATE -O2 -mllvm -inline-threshold=6000)
  target_link_libraries(${kind} PRIVATE ${objects})
  set_target_properties(${kind} PROPERTIES SUFFIX .wasm)
  add_custom_command(TARGET ${kind} POST_BUILD COMMAND gzip -9 --force --keep --no-name ${kind}.wasm)
endforeach()
target_compile_options(relaxed PRIVATE -mrelaxed-simd)
