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

if(CMAKE_CUDA_COMPILER)
  file(GLOB cuda_only CONFIGURE_DEPENDS *.cu)
  impel_compile_as_cuda(wrapped ${portable})
  foreach(source IN LISTS cuda_only wrapped)
    add_example("${source}" gpu)
  endforeach()
endif()
