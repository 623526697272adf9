find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 2.1 REQUIRED)

# A contracted multiply-add rounds once where the source rounds twice, which would change results.
add_compile_options(-ffp-contract=off)
# Position-independent code would otherwise not be inlined.
add_compile_options(-fno-semantic-interposition)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast
                    $<$<BOOL:${MLPVIZ_WERROR}>:-Werror>)

add_library(mlpviz_library)
add_library(mlpviz::mlpviz ALIAS mlpviz_library)
set_target_properties(mlpviz_library PROPERTIES OUTPUT_NAME mlpviz EXPORT_NAME mlpviz)
target_compile_features(mlpviz_library PUBLIC cxx_std_20)
target_include_directories(mlpviz_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set(dependencies PkgConfig::mlpviz_libraries OpenMP::OpenMP_CXX fmt::fmt mlpviz::libcsv)
target_link_libraries(mlpviz_library PRIVATE ${dependencies})

add_library(mlpviz_internals INTERFACE)
target_include_directories(mlpviz_internals INTERFACE . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(mlpviz_internals INTERFACE ${dependencies} nlohmann_json::nlohmann_json)
# Only these targets: each has a fused multiply-add and vectors of a known size. Other processors take the
# scalar path. The bit after HWY_NEON is NEON without AES, which has no name before Highway 1.0.4.
target_compile_definitions(mlpviz_internals INTERFACE
  HWY_BROKEN_EMU128=1 "HWY_DISABLED_TARGETS=(~(HWY_SCALAR|HWY_AVX2|HWY_AVX3|HWY_NEON|HWY_NEON*2))")

set(modules core/base core/model core/engine core/train core/scene core/views
            io/files io/table io/data io/store io/render
            commands/settings commands/report commands/animation commands/train commands/predict
            commands/sweep commands/explain commands/check)
foreach(module ${modules})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.cc)
  string(REPLACE / _ target ${module})
  add_library(mlpviz_${target} OBJECT ${sources})
  target_link_libraries(mlpviz_${target} PRIVATE mlpviz_internals)
  target_sources(mlpviz_library PRIVATE $<TARGET_OBJECTS:mlpviz_${target}>)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS frontends/cli/*.cc)
add_executable(mlpviz ${sources})
target_link_libraries(mlpviz PRIVATE mlpviz_library CLI11::CLI11 fmt::fmt)
set_target_properties(mlpviz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

target_compile_definitions(mlpviz_commands_settings PRIVATE MLPVIZ_VERSION="${PROJECT_VERSION}")
# Highway includes the dispatching file again for each instruction set.
set_source_files_properties(core/engine/simd/dispatch.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MLPVIZ_OPTIMIZE_ENGINE)
  target_compile_options(mlpviz_core_engine PRIVATE $<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O2>)
endif()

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
