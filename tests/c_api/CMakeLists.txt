# scripts/test-python builds these beside the wheel, from the same object files.
enable_language(C)
find_package(Boost CONFIG REQUIRED COMPONENTS context)

add_executable(c_api_test calls.c)
set_target_properties(c_api_test PROPERTIES C_STANDARD 23 C_EXTENSIONS OFF)
target_compile_options(c_api_test PRIVATE -Wall -Wextra)
target_link_libraries(c_api_test PRIVATE Impel::C)

# The same library, with the emulator in place of the CUDA runtime.
add_library(impel_emulated SHARED emulated_libraries.cpp ../emulator/runtime.cpp ../emulator/scheduler.cpp)
target_include_directories(impel_emulated PRIVATE ..)
target_link_libraries(impel_emulated PRIVATE impel_objects Boost::context)
set_target_properties(impel_emulated PROPERTIES OUTPUT_NAME impel CXX_SCAN_FOR_MODULES OFF)
set(build_symbol _ZN5impel3jit5buildERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEi)
target_link_options(impel_emulated PRIVATE LINKER:--wrap=${build_symbol})

set(includes include src tests)
list(TRANSFORM includes PREPEND "-I${PROJECT_SOURCE_DIR}/")
set(compiler "${CMAKE_CXX_COMPILER}" -std=c++23 -fPIC -DIMPEL_EMULATOR ${includes} "-I${CUDAToolkit_TARGET_DIR}/include")
set(prelude "${CMAKE_CURRENT_BINARY_DIR}/prelude.hpp")
file(CONFIGURE OUTPUT "${prelude}" CONTENT "#include <device/any_type.hpp>\n#include <impel/gpu/run.hpp>\n")
add_custom_command(OUTPUT prelude.hpp.gch DEPFILE prelude.d
                   COMMAND ${compiler} -MD -MF prelude.d -MT prelude.hpp.gch "${prelude}" -o prelude.hpp.gch)
target_sources(impel_emulated PRIVATE prelude.hpp.gch)
list(JOIN compiler "' '" compiler)
target_compile_definitions(impel_emulated PRIVATE "BUILD_SYMBOL=\"${build_symbol}\""
                                                  "KERNEL_COMPILER=\"'${compiler}' -include '${prelude}'\"")
