if(NOT CMAKE_CUDA_COMPILER)
  message(FATAL_ERROR "The benchmark needs the CUDA toolkit")
endif()
find_path(IMPEL_PEER_INCLUDE cub/cub.cuh PATHS "${PROJECT_SOURCE_DIR}/build/peer/nvidia/cu13/include/cccl"
          NO_DEFAULT_PATH REQUIRED DOC "The headers of the newest CCCL")

add_library(bench_peer OBJECT peer/reduce.cu peer/segments.cu peer/warp.cu)
target_include_directories(bench_peer PRIVATE "${IMPEL_PEER_INCLUDE}" "${IMPEL_PEER_INCLUDE}/..")
set_target_properties(bench_peer PROPERTIES COMPILE_WARNING_AS_ERROR OFF)

# nvcc's host compiler builds all of it, so that one standard library serves.
impel_compile_as_cuda(harness main.cpp rows.cpp suite.cpp)
add_executable(bench ${harness} measure.cu ours/listed.cu ours/reduce.cu ours/warp.cu)
target_link_libraries(bench PRIVATE Impel::Impel bench_peer)
