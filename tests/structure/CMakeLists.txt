impel_add_test(layers ON cpu SOURCES layers.cpp)
target_compile_definitions(layers_cpu PRIVATE "LIBRARY_FOLDER=\"${PROJECT_SOURCE_DIR}/include/impel\"")

# Building these is the test: each public header compiles alone, with each compiler that it serves.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include/impel"
     "${PROJECT_SOURCE_DIR}/include/impel/*.hpp")
function(compile_alone extension)
  add_library(headers_alone_${extension} OBJECT)
  target_link_libraries(headers_alone_${extension} PRIVATE Impel::Impel)
  # nvcc's device pass reads the host code too, so that one is enough.
  set_target_properties(headers_alone_${extension} PROPERTIES EXPORT_COMPILE_COMMANDS OFF CUDA_PTX_COMPILATION ON)
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${header}.${extension} CONTENT "#include <impel/${header}>\n")
    target_sources(headers_alone_${extension} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${header}.${extension}")
  endforeach()
endfunction()

if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
  compile_alone(cu)
endif()
list(REMOVE_ITEM headers warp.hpp block.hpp ptx.hpp)
compile_alone(cpp)

if(NOT CMAKE_CUDA_COMPILER)
  return()
endif()

# These are assembled for every architecture, and the test reads the PTX that nvcc keeps on the way.
add_library(every_architecture OBJECT reductions.cu)
target_link_libraries(every_architecture PRIVATE Impel::Impel)
if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
  target_compile_options(every_architecture PRIVATE --keep "--keep-dir=${CMAKE_CURRENT_BINARY_DIR}")
  set_target_properties(every_architecture PROPERTIES
    CUDA_ARCHITECTURES "75-real;80-real;90-real;90a-real;100f-real;120-real")
endif()

impel_add_test(generated_code ON cpu SOURCES instructions.cpp nvrtc.cpp)
target_compile_definitions(generated_code_cpu PRIVATE "PTX_FOLDER=\"${CMAKE_CURRENT_BINARY_DIR}\"")
target_link_libraries(generated_code_cpu PRIVATE test_with_nvrtc)
add_dependencies(generated_code_cpu every_architecture)
