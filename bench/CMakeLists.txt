if(NOT CMAKE_CUDA_COMPILER)
  message(FATAL_ERROR "The benchmark needs the CUDA toolkit")
endif()
find_path(IMPEL_PEER_INCLUDE cub/cub.cuh PATHS "${PROJECT_SOURCE_DIR}/build/peer/nvidia/cu13/include/cccl"
          NO_DEFAULT_PATH REQUIRED DOC "The headers of the newest CCCL")

add_library(bench_cccl INTERFACE)
target_include_directories(bench_cccl INTERFACE "${IMPEL_PEER_INCLUDE}" "${IMPEL_PEER_INCLUDE}/..")

add_library(bench_peer OBJECT peer/passes.cu peer/placing.cu peer/reduce.cu peer/segments.cu peer/sort.cu peer/warp.cu
            peer/workloads.cu)
target_include_directories(bench_peer PRIVATE "${PROJECT_SOURCE_DIR}/examples")
target_link_libraries(bench_peer PRIVATE bench_cccl Impel::Impel)  # of Impel, only its macros
set_target_properties(bench_peer PROPERTIES COMPILE_WARNING_AS_ERROR OFF)

find_package(TBB REQUIRED)
add_executable(bench_cpu cpu.cpp)
target_include_directories(bench_cpu SYSTEM PRIVATE "${IMPEL_PEER_INCLUDE}")
target_compile_definitions(bench_cpu PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP)
impel_create_target(Bench::Host HOST OMP DEVICE OMP)
target_link_libraries(bench_cpu PRIVATE Bench::Host TBB::tbb)

# nvcc's host compiler builds all of it, so that one standard library serves.
impel_compile_as_cuda(suite suite.cpp)
add_library(bench_suite OBJECT ${suite} measure.cu)
target_include_directories(bench_suite PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(bench_suite PUBLIC Impel::Impel)

# These hold Impel's kernels, so CI builds bench_kernels. The rest it leaves to clang-tidy.
foreach(target IN ITEMS bench_ours bench_kernels)
  add_library(${target} OBJECT workload_rows.cu
              ours/listed.cu ours/passes.cu ours/placing.cu ours/reduce.cu ours/sort.cu ours/warp.cu)
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}/examples" "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${target} PUBLIC Impel::Impel)
endforeach()
impel_only_check_kernels(bench_kernels)
set_target_properties(bench_kernels PROPERTIES EXPORT_COMPILE_COMMANDS OFF EXCLUDE_FROM_ALL ON)

impel_compile_as_cuda(harness main.cpp pass_rows.cpp rows.cpp sort_rows.cpp)
add_executable(bench ${harness} keys.cu placing_rows.cu)
target_link_libraries(bench PRIVATE bench_suite bench_ours bench_peer)

add_subdirectory(hunt)
