# A contracted multiply-add rounds once where the source rounds twice, which would change results.
add_compile_options(-ffp-contract=off)
# Position-independent code would otherwise not be inlined.
add_compile_options(-fno-semantic-interposition)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast
                    $<$<BOOL:${MLPVIZ_WERROR}>:-Werror>)
if(NOT MLPVIZ_THREADS)
  add_compile_options(-fopenmp-simd)  # `#pragma omp simd` needs no threads
endif()

# Makes the library TARGET from modules, which are folders here. Code within it, and its tests, link
# TARGET_internals for the private headers and the LIBRARIES.
function(add_modules target)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "" "MODULES;LIBRARIES")
  add_library(${target})
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE ${its_LIBRARIES})

  add_library(${target}_internals INTERFACE)
  target_include_directories(${target}_internals INTERFACE . ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${target}_internals INTERFACE ${its_LIBRARIES})

  foreach(module ${its_MODULES})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.cc)
    string(REPLACE / _ objects mlpviz/${module})
    add_library(${objects} OBJECT ${sources})
    target_link_libraries(${objects} PRIVATE ${target}_internals)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()

add_modules(mlpviz_core
            MODULES core/base core/model core/engine core/train core/scene core/views
            LIBRARIES fmt::fmt hwy::hwy $<$<BOOL:${MLPVIZ_THREADS}>:OpenMP::OpenMP_CXX>)
add_library(mlpviz::core ALIAS mlpviz_core)
set_target_properties(mlpviz_core PROPERTIES EXPORT_NAME core)

# Only these targets: each has a fused multiply-add and vectors of a known size. Other processors take the
# scalar path. The bit after HWY_NEON is NEON without AES, which has no name before Highway 1.0.4.
target_compile_definitions(mlpviz_core_internals INTERFACE
  HWY_BROKEN_EMU128=1 "HWY_DISABLED_TARGETS=(~(HWY_SCALAR|HWY_AVX2|HWY_AVX3|HWY_NEON|HWY_NEON*2))")
# Highway includes the dispatching file again for each instruction set.
set_source_files_properties(core/engine/simd/dispatch.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MLPVIZ_OPTIMIZE_ENGINE)
  set(always_optimized $<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O2>)
endif()
# GCC would note that it passes aligned values differently since version 4.6; none leaves this module.
target_compile_options(mlpviz_core_engine PRIVATE ${always_optimized} -Wno-psabi)

if(MLPVIZ_CORE_ONLY)
  return()
endif()

add_modules(mlpviz_library
            MODULES io/files io/table io/data io/store io/render
                    commands/settings commands/report commands/animation commands/train commands/predict
                    commands/sweep commands/explain commands/check commands/resume commands/playground
            LIBRARIES fmt::fmt PkgConfig::mlpviz_libraries mlpviz::libcsv)
add_library(mlpviz::mlpviz ALIAS mlpviz_library)
set_target_properties(mlpviz_library PROPERTIES OUTPUT_NAME mlpviz EXPORT_NAME mlpviz)
target_link_libraries(mlpviz_library PUBLIC mlpviz_core)
target_compile_options(mlpviz_io_render PRIVATE ${always_optimized})
find_package(nlohmann_json 3.11 REQUIRED)
target_link_libraries(mlpviz_library_internals INTERFACE mlpviz_core_internals nlohmann_json::nlohmann_json)
target_compile_definitions(mlpviz_commands_settings PRIVATE MLPVIZ_VERSION="${PROJECT_VERSION}")

if(MLPVIZ_PYTHON)
  add_subdirectory(frontends/python)
endif()

find_package(CLI11 2.1 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS frontends/cli/*.cc)
add_executable(mlpviz ${sources})
target_include_directories(mlpviz PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mlpviz PRIVATE mlpviz_library CLI11::CLI11 fmt::fmt)
set_target_properties(mlpviz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Writes NAME.inc for MODULE: a `{"stem", R"(text)"},` line for each file that matches PATTERN.
function(embed_files module name pattern)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${pattern})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file ${files})
    get_filename_component(stem ${file} NAME_WE)
    file(READ ${file} text)
    string(APPEND entries "{\"${stem}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "@entries@" @ONLY)
  target_include_directories(mlpviz_${module} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
embed_files(io_store problems ${PROJECT_SOURCE_DIR}/problems/*.json)
embed_files(commands_report pages ${CMAKE_CURRENT_SOURCE_DIR}/commands/*.html)
embed_files(commands_playground scripts ${CMAKE_CURRENT_SOURCE_DIR}/commands/playground/page/*.js)
