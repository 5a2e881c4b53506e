find_package(GTest REQUIRED)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support INTERFACE Impel::Impel GTest::gtest)

if(CMAKE_CUDA_COMPILER)
  add_library(gpu_main OBJECT support/gpu_main.cu)
  target_link_libraries(gpu_main PUBLIC test_support)
endif()

# A machine that cannot run them builds them only as this target.
add_custom_target(gpu_programs)

# impel_add_test(<name> ON <cpu|emulator|gpu>... SOURCES <file>... [LINKED]) builds the program
# <name>_<back end> for each back end that this machine can compile. With no GPU, it only checks the kernels of the
# program for one, unless that must be LINKED.
function(impel_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "LINKED" "" "ON;SOURCES")
  foreach(back_end IN LISTS arg_ON)
    set(program ${name}_${back_end})
    set(command ${program} --gtest_brief=1)
    if(back_end STREQUAL "cpu")
      add_executable(${program} ${arg_SOURCES})
      target_link_libraries(${program} PRIVATE test_support GTest::gtest_main)
    elseif(NOT CMAKE_CUDA_COMPILER)
      continue()
    elseif(back_end STREQUAL "emulator")
      add_executable(${program} ${arg_SOURCES})
      target_link_libraries(${program} PRIVATE test_support emulator GTest::gtest_main)
    else()
      impel_compile_as_cuda(sources ${arg_SOURCES})
      if(IMPEL_NO_GPU AND NOT arg_LINKED)
        add_library(${program} OBJECT ${sources})
        impel_only_check_kernels(${program})
      else()
        add_executable(${program} ${sources})
      endif()
      target_link_libraries(${program} PRIVATE gpu_main)
      add_dependencies(gpu_programs ${program})
      if(IMPEL_NO_GPU)
        set_target_properties(${program} PROPERTIES EXCLUDE_FROM_ALL ON)
        set(command sh -c "exit 77")
      endif()
    endif()
    # In one translation unit, the sources share their kernels and parse the headers once.
    set_target_properties(${program} PROPERTIES UNITY_BUILD ON)
    add_test(NAME ${program} COMMAND ${command})
    set_tests_properties(${program} PROPERTIES LABELS ${back_end} SKIP_RETURN_CODE 77)
    # clang-tidy reads each source once, as the last back end compiles it.
    if(NOT arg_ON MATCHES "${back_end}$")
      set_target_properties(${program} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER folders EXCLUDE REGEX /c_api/CMakeLists.txt$)  # built with the C library
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
