find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)

# A contracted multiply-add rounds once where the source rounds twice, which would change results.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast
                    $<$<BOOL:${MLPVIZ_WERROR}>:-Werror>)

add_library(mlpviz_library)
add_library(mlpviz::mlpviz ALIAS mlpviz_library)
set_target_properties(mlpviz_library PROPERTIES OUTPUT_NAME mlpviz EXPORT_NAME mlpviz)
target_compile_features(mlpviz_library PUBLIC cxx_std_20)
target_include_directories(mlpviz_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set(dependencies PkgConfig::mlpviz_libraries OpenMP::OpenMP_CXX fmt::fmt csv)
target_link_libraries(mlpviz_library PRIVATE ${dependencies})

add_library(mlpviz_internals INTERFACE)
target_include_directories(mlpviz_internals INTERFACE . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(mlpviz_internals INTERFACE ${dependencies} nlohmann_json::nlohmann_json)
# x86 without fused multiply-add takes the scalar path; Arm takes NEON, whose vectors have a known size.
target_compile_definitions(mlpviz_internals INTERFACE
  HWY_BROKEN_EMU128=1 "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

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
target_compile_options(mlpviz_core_engine PRIVATE $<$<BOOL:${MLPVIZ_OPTIMIZE_ENGINE}>:-O2>)
# These spend little time running, and at -O2 the longest compiling.
foreach(target mlpviz_io_store mlpviz_commands_settings mlpviz_commands_report mlpviz_commands_explain
               mlpviz_commands_check mlpviz)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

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
