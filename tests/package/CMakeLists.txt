set(cases install cpack add_subdirectory fetch_content example mixed from_options bad_values plain_cxx)
if(CMAKE_CUDA_COMPILER)
  list(APPEND cases plain_nvcc cuda unchanged)
endif()
foreach(case IN LISTS cases)
  add_test(NAME package_${case} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check" ${case})
  set_tests_properties(package_${case} PROPERTIES
    LABELS package ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CUDACXX=${CMAKE_CUDA_COMPILER}")
endforeach()

# Only `check` builds the consumers. This target shows their sources to clang-tidy.
if(CMAKE_EXPORT_COMPILE_COMMANDS)
  impel_create_target(Linted HOST OMP DEVICE TBB)
  add_library(consumers OBJECT EXCLUDE_FROM_ALL
    each_way/sum.cpp mixed/main.cpp mixed/part.cpp "${PROJECT_SOURCE_DIR}/examples/consumer/order_totals.cpp")
  target_link_libraries(consumers PRIVATE Linted)
endif()

foreach(dispatch Dynamic Force32bit Force64bit)
  string(TOLOWER "dispatch_${dispatch}" name)
  impel_add_test(${name} ON cpu SOURCES dispatch.cpp)
  impel_create_target(Cpu::${dispatch} DEVICE CPP DISPATCH ${dispatch})
  target_link_libraries(${name}_cpu PRIVATE Cpu::${dispatch})
  target_compile_options(${name}_cpu PRIVATE -O1)  # for 2^31 items

  # Every other GPU test is Dynamic.
  if(CMAKE_CUDA_COMPILER AND NOT dispatch STREQUAL "Dynamic")
    impel_add_test(${name} ON gpu SOURCES dispatch.cpp LINKED)
    impel_create_target(Gpu::${dispatch} DEVICE CUDA DISPATCH ${dispatch})
    target_link_libraries(${name}_gpu PRIVATE Gpu::${dispatch})
  endif()
endforeach()

# The last template argument of the balanced kernel is its width.
function(expect_kernel_width program wanted unwanted)
  set_target_properties(${program} PROPERTIES EXCLUDE_FROM_ALL OFF)
  set(kernel "entry<impel::gpu::balanced_kernel<[^\n]*(true|false)>, ")
  add_test(NAME ${program}_has_one_width COMMAND "${CMAKE_NM}" --demangle $<TARGET_FILE:${program}>)
  set_tests_properties(${program}_has_one_width PROPERTIES LABELS package
    PASS_REGULAR_EXPRESSION "${kernel}${wanted}>" FAIL_REGULAR_EXPRESSION "${kernel}${unwanted}>")
endfunction()
if(CMAKE_CUDA_COMPILER)
  expect_kernel_width(dispatch_force32bit_gpu int long)
  expect_kernel_width(dispatch_force64bit_gpu long int)
endif()
