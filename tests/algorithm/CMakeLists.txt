impel_add_test(reduce ON cpu emulator gpu SOURCES reduce.cpp extrema.cpp)
impel_add_test(segments ON cpu emulator gpu
  SOURCES segments_of_numbers.cpp segments_in_order.cpp segment_errors.cpp far_offsets.cpp)
impel_add_test(map ON cpu emulator gpu SOURCES map.cpp iterators.cpp search.cpp)
impel_add_test(chain ON cpu emulator gpu SOURCES scan.cpp select.cpp runs.cpp)
impel_add_test(device_code ON emulator gpu SOURCES device_code.cpp concepts.cpp)
impel_add_test(many_blocks ON emulator SOURCES many_blocks.cpp)
impel_add_test(lookup ON cpu SOURCES lookup.cpp)

impel_add_test(alignment ON cpu emulator gpu SOURCES alignment.cpp)
if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
  impel_add_test(alignment_debug ON gpu SOURCES alignment.cpp)
  target_compile_options(alignment_debug_gpu PRIVATE -G)
endif()

impel_add_test(huge ON cpu gpu SOURCES huge.cpp)
target_compile_options(huge_cpu PRIVATE -O2)

foreach(system CPP OMP TBB)
  string(TOLOWER "host_${system}" name)
  impel_add_test(${name} ON cpu SOURCES host.cpp)
  impel_create_target(Host::${system} HOST ${system} DEVICE ${system})
  target_link_libraries(${name}_cpu PRIVATE Host::${system})
endforeach()
