if(IMPEL_COMPARE OR CMAKE_EXPORT_COMPILE_COMMANDS)
  find_path(IMPEL_PEER_INCLUDE cub/cub.cuh PATHS "${PROJECT_SOURCE_DIR}/build/peer/nvidia/cu13/include/cccl"
            NO_DEFAULT_PATH REQUIRED DOC "The headers of the newest CCCL")
  add_library(newest_headers INTERFACE)
  target_include_directories(newest_headers INTERFACE "${IMPEL_PEER_INCLUDE}" "${IMPEL_PEER_INCLUDE}/..")
  # What scripts/compare builds. It runs the tests with the label `compare`.
  add_custom_target(comparisons)
endif()

# impel_add_compat_test(<name> ON <cpu|emulator|gpu>... SOURCES <file>... [DEVICE CPP|OMP|TBB] [WIDE] [IMPEL_ONLY]
#                       [NEWEST])
#
# impel_add_test for a program that is written for Thrust or CUB. scripts/compare builds the same sources against
# the newest CCCL, as <name>_peer_<back end>, with IMPEL_TEST_PEER defined.
#   DEVICE      Thrust's device system on the cpu back end; CPP by default
#   WIDE        leaves Impel's programs to scripts/compare too
#   IMPEL_ONLY  builds nothing against CCCL
#   NEWEST      gives Impel's programs the newest libcu++ in place of the toolkit's; it implies WIDE
function(impel_add_compat_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "WIDE;IMPEL_ONLY;NEWEST" "DEVICE" "ON;SOURCES")
  set(libraries Impel::Compat)
  if(arg_NEWEST)
    set(arg_WIDE TRUE)
    list(APPEND libraries newest_headers)
  endif()
  if(NOT arg_WIDE OR IMPEL_COMPARE OR CMAKE_EXPORT_COMPILE_COMMANDS)
    impel_add_test(${name} ON ${arg_ON} SOURCES ${arg_SOURCES})
    set_up_compat_programs(${name} "${arg_WIDE}" "${libraries}")
  endif()
  if(NOT arg_IMPEL_ONLY)
    impel_add_peer_test(${name} ON ${arg_ON} SOURCES ${arg_SOURCES} DEVICE ${arg_DEVICE})
  endif()
endfunction()

# Only the programs that are built against CCCL.
function(impel_add_peer_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DEVICE" "ON;SOURCES")
  if(IMPEL_COMPARE)
    list(REMOVE_ITEM arg_ON emulator)
    impel_add_test(${name}_peer ON ${arg_ON} SOURCES ${arg_SOURCES})
    set_up_compat_programs(${name}_peer TRUE peer)
  endif()
endfunction()

function(set_up_compat_programs name compared library)
  if(NOT arg_DEVICE)
    set(arg_DEVICE CPP)
  endif()
  foreach(back_end IN LISTS arg_ON)
    set(program ${name}_${back_end})
    if(NOT TARGET ${program})
      continue()
    endif()
    target_link_libraries(${program} PRIVATE ${library})
    if(back_end STREQUAL "cpu")
      target_compile_definitions(${program} PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_${arg_DEVICE})
      target_link_libraries(${program} PRIVATE compat_${arg_DEVICE})
    endif()
    if(library STREQUAL "peer")
      set_target_properties(${program} PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
    endif()
    if(compared AND IMPEL_COMPARE)
      # CCCL's kernels are worth compiling only where they can run.
      if(NOT (IMPEL_NO_GPU AND program MATCHES "_peer_gpu$"))
        add_dependencies(comparisons ${program})
      endif()
      set_property(TEST ${program} APPEND PROPERTY LABELS compare)
    endif()
  endforeach()
endfunction()

# What each CPU system links. Thrust's programs expect <cuda/std/...> on every system.
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(TBB CONFIG REQUIRED COMPONENTS tbb)
add_library(compat_CPP INTERFACE)
target_include_directories(compat_CPP SYSTEM INTERFACE ${CUDAToolkit_INCLUDE_DIRS})
add_library(compat_OMP INTERFACE)
target_link_libraries(compat_OMP INTERFACE compat_CPP OpenMP::OpenMP_CXX)
add_library(compat_TBB INTERFACE)
target_link_libraries(compat_TBB INTERFACE compat_CPP TBB::tbb)

if(IMPEL_COMPARE)
  add_library(peer INTERFACE)
  target_link_libraries(peer INTERFACE newest_headers)
  target_compile_definitions(peer INTERFACE IMPEL_TEST_PEER)
  target_compile_options(peer INTERFACE -w)
endif()

if(CMAKE_CUDA_COMPILER)
  find_path(IMPEL_TOOLKIT_CCCL cub/cub.cuh PATHS ${CUDAToolkit_INCLUDE_DIRS} NO_DEFAULT_PATH REQUIRED)
  add_test(NAME compat_headers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/headers" "${IMPEL_TOOLKIT_CCCL}" ${IMPEL_PEER_INCLUDE})
  set_tests_properties(compat_headers PROPERTIES LABELS "package;compare")
endif()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
