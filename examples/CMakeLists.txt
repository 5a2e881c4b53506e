# Each file is one program, which checks its own results and exits with 77 if it needs a GPU and finds none.
# A .cu file gives example_<name>_gpu. A .cpp file also gives example_<name>_cpu.
function(add_example source back_end)
  cmake_path(GET source STEM name)
  set(program example_${name}_${back_end})
  add_executable(${program} "${source}")
  target_link_libraries(${program} PRIVATE Impel::Impel)
  target_compile_options(${program} PRIVATE -O3)
  add_test(NAME ${program} COMMAND ${program})
  set_tests_properties(${program} PROPERTIES LABELS ${back_end} SKIP_RETURN_CODE 77 TIMEOUT 60)
endfunction()

file(GLOB portable CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
foreach(source IN LISTS portable)
  add_example("${source}" cpu)
endforeach()
add_example(workloads/workloads.cpp cpu)
target_compile_options(example_workloads_cpu PRIVATE -O1)  # it only checks results, and compiles for long

if(CMAKE_CUDA_COMPILER)
  file(GLOB cuda_only CONFIGURE_DEPENDS *.cu)
  impel_compile_as_cuda(wrapped ${portable})
  foreach(source IN LISTS cuda_only wrapped)
    add_example("${source}" gpu)
  endforeach()

  # The benchmark compiles the same steps, so a machine with no GPU builds this program only when asked by name.
  impel_compile_as_cuda(workloads workloads/workloads.cpp)
  add_example("${workloads}" gpu)
  set_target_properties(example_workloads_gpu PROPERTIES EXPORT_COMPILE_COMMANDS OFF EXCLUDE_FROM_ALL ${IMPEL_NO_GPU})
  set_tests_properties(example_workloads_gpu PROPERTIES DISABLED ${IMPEL_NO_GPU})
endif()
