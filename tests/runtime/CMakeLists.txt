if(NOT CMAKE_CUDA_COMPILER)
  return()
endif()

impel_add_test(runtime ON emulator gpu SOURCES asynchronous.cpp concurrency.cpp scratch.cpp devices.cpp profiler.cpp)
set_target_properties(runtime_emulator runtime_gpu PROPERTIES
  LINK_OPTIONS "LINKER:--wrap=cudaDeviceGetAttribute")

# It calls every engine, so ptxas sees them all where there is no GPU.
impel_add_test(soak ON emulator gpu SOURCES soak.cpp LINKED)

# The first library comes first in the search for symbols, and holds no code that a newer GPU can run.
impel_add_test(process ON gpu SOURCES process.cpp LINKED)
set_target_properties(process_gpu PROPERTIES BUILD_RPATH_USE_ORIGIN ON)
target_compile_definitions(process_gpu PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM)
foreach(gpu IN ITEMS another this)
  add_library(for_${gpu}_gpu SHARED library.cu)
  target_compile_definitions(for_${gpu}_gpu PRIVATE SUM=sum_built_for_${gpu}_gpu)
  target_link_libraries(for_${gpu}_gpu PRIVATE Impel::Impel)
  set_target_properties(for_${gpu}_gpu PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  target_link_libraries(process_gpu PRIVATE for_${gpu}_gpu)
endforeach()
set_target_properties(for_another_gpu PROPERTIES CUDA_ARCHITECTURES 75-real EXPORT_COMPILE_COMMANDS OFF)
