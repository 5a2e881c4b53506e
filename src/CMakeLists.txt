# The shared library behind impel.h. Its host code is compiled here, and its kernels by NVRTC when they first run.
find_package(CUDAToolkit 13.0 REQUIRED)

# The library carries the headers that NVRTC reads.
set(folders core ptx memory simt warp block iterator gpu)
list(TRANSFORM folders REPLACE .+ "${PROJECT_SOURCE_DIR}/include/impel/\\0/*.hpp")
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${folders} device/*.hpp)
foreach(header IN LISTS headers ITEMS "${PROJECT_SOURCE_DIR}/include/impel.h")
  # ccache does not follow #embed, so the source must change with each header.
  file(SHA256 "${header}" digest)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
  cmake_path(RELATIVE_PATH header BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
  string(REGEX REPLACE "^(include|src)/(.*)" "\\2" name "${header}")
  string(MAKE_C_IDENTIFIER "${name}" array)
  string(APPEND arrays "static const char ${array}[] = {  // ${digest}\n#embed <${header}> suffix(, 0)\n};\n")
  string(APPEND rows "      {\"${name}\", ${array}},\n")
endforeach()
configure_file(jit/headers.cpp.in headers.cpp @ONLY)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/headers.cpp" PROPERTIES
  COMPILE_OPTIONS "--embed-dir=${PROJECT_SOURCE_DIR};-Wno-narrowing")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(impel_objects OBJECT ${sources} "${CMAKE_CURRENT_BINARY_DIR}/headers.cpp")
target_compile_features(impel_objects PUBLIC cxx_std_26)
target_compile_definitions(impel_objects PRIVATE IMPEL_JIT "IMPEL_BUILD_TOOLKIT=\"${CUDAToolkit_TARGET_DIR}\"")
target_compile_options(impel_objects PRIVATE -Wall -Wextra -O2)
target_include_directories(impel_objects PUBLIC .)
target_include_directories(impel_objects SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(impel_objects PUBLIC Impel::Impel ${CMAKE_DL_LIBS})
set_target_properties(impel_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON CXX_SCAN_FOR_MODULES OFF
  UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
# Sources that are compiled together parse the headers once, and share their engines.
set_source_files_properties(sort.cpp top_k.cpp search.cpp map.cpp request.cpp PROPERTIES UNITY_GROUP orders)
set_source_files_properties(reduce.cpp scan.cpp runs.cpp select.cpp histogram.cpp operators.cpp
                            PROPERTIES UNITY_GROUP folds)

# It exports only impel.h, and needs neither a driver nor a C++ library as new as its compiler's.
add_library(ImpelC SHARED)
add_library(Impel::C ALIAS ImpelC)
target_include_directories(ImpelC INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(ImpelC PRIVATE impel_objects CUDA::cudart_static)
target_link_options(ImpelC PRIVATE -static-libstdc++ -static-libgcc LINKER:--no-undefined
                                   "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(ImpelC PROPERTIES OUTPUT_NAME impel EXPORT_NAME C)

option(IMPEL_BUILD_C_TESTS "Build the C library's tests" OFF)
if(IMPEL_BUILD_C_TESTS)
  add_subdirectory(../tests/c_api tests)
endif()
