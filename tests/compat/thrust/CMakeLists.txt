# These depend most on where the memory is.
set(memory map.cpp iterators.cpp vectors.cpp policies.cpp lowering.cpp)
set(engines reduce.cpp scan.cpp sort.cpp merge.cpp host.cpp numbers.cpp random.cpp)

impel_add_compat_test(thrust ON cpu SOURCES ${memory} ${engines})
impel_add_compat_test(thrust_memory ON emulator IMPEL_ONLY SOURCES ${memory})
impel_add_compat_test(thrust_engines ON emulator WIDE IMPEL_ONLY SOURCES ${engines})
impel_add_compat_test(thrust_nvcc ON gpu IMPEL_ONLY SOURCES ${memory} ${engines} lambdas.cpp)
impel_add_peer_test(thrust_nvcc ON gpu SOURCES vectors.cpp lambdas.cpp)

impel_add_compat_test(thrust_omp ON cpu DEVICE OMP WIDE IMPEL_ONLY SOURCES map.cpp vectors.cpp)
impel_add_compat_test(thrust_tbb ON cpu DEVICE TBB WIDE IMPEL_ONLY SOURCES scan.cpp policies.cpp)
impel_add_compat_test(thrust_newest ON emulator NEWEST IMPEL_ONLY SOURCES iterators.cpp)
if(CMAKE_CUDA_COMPILER)
  impel_add_compat_test(thrust_plain_file ON cpu IMPEL_ONLY SOURCES plain_file.cpp)
endif()

# One translation unit each, so that the headers are parsed once.
get_directory_property(programs BUILDSYSTEM_TARGETS)
set_target_properties(${programs} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
