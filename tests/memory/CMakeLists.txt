impel_add_test(memory ON cpu SOURCES pointer_test.cpp)
if(NOT CMAKE_CUDA_COMPILER)
  return()
endif()

impel_add_test(memory_compile ON cpu SOURCES compile_test.cpp)
target_link_libraries(memory_compile_cpu PRIVATE test_with_nvrtc)

impel_add_test(memory ON gpu SOURCES address_test.cpp barrier_test.cpp pointer_test.cpp)

# Through its PTX, the code for older GPUs also runs on newer ones.
foreach(sm 75 80)
  impel_add_test(memory_sm${sm} ON gpu SOURCES barrier_test.cpp)
  set_target_properties(memory_sm${sm}_gpu PROPERTIES CUDA_ARCHITECTURES ${sm})
endforeach()
