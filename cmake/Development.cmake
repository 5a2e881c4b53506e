# Impel's own programs: tests, examples and the benchmark. A project that uses Impel never reads this file.
option(IMPEL_BUILD_TESTS "Build the tests" OFF)
option(IMPEL_BUILD_EXAMPLES "Build the examples" OFF)
option(IMPEL_BUILD_BENCH "Build the benchmark" OFF)
option(IMPEL_COMPARE "Also build the tests of compat/ against the newest CCCL" OFF)
option(IMPEL_NO_GPU "Skip the tests that need a GPU, and build them only as the target gpu_programs" OFF)
if(NOT (IMPEL_BUILD_TESTS OR IMPEL_BUILD_EXAMPLES OR IMPEL_BUILD_BENCH))
  return()  # Installing needs no compiler.
endif()

enable_language(CXX)
include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  if(NOT DEFINED ENV{CUDAARCHS})
    set(CMAKE_CUDA_ARCHITECTURES 90-real CACHE STRING "The GPUs that Impel's own programs are built for")
  endif()
  enable_language(CUDA)
  find_package(CUDAToolkit 13.0 REQUIRED)
  # nvcc knows where <cuda/std/...> is, and clang does not.
  include_directories(SYSTEM "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:${CUDAToolkit_INCLUDE_DIRS}>")
endif()

set(CMAKE_CXX_STANDARD 26)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>"
  "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda;-Xcompiler=-Wall,-Wextra>")

# impel_compile_as_cuda(<variable> <source>...) sets <variable> to .cu files that include the sources, so that
# one file can be built by both compilers.
function(impel_compile_as_cuda variable)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    file(CONFIGURE OUTPUT "${source}.cu" CONTENT "#include \"${path}\"  // NOLINT(bugprone-suspicious-include)\n")
    list(APPEND wrappers "${CMAKE_CURRENT_BINARY_DIR}/${source}.cu")
  endforeach()
  set(${variable} ${wrappers} PARENT_SCOPE)
endfunction()

# Makes an object library only check its kernels: PTX that is hardly optimised takes a sixth of a program's time.
function(impel_only_check_kernels target)
  set_target_properties(${target} PROPERTIES CUDA_PTX_COMPILATION ON)
  target_compile_options(${target} PRIVATE $<$<CUDA_COMPILER_ID:NVIDIA>:--Ofast-compile=max>)
endfunction()

if(IMPEL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(IMPEL_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(IMPEL_BUILD_BENCH)
  add_subdirectory(bench)
endif()
