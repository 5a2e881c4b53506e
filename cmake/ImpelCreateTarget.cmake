# impel_create_target(<name> [HOST CPP|OMP|TBB] [DEVICE CUDA|CPP|OMP|TBB]
#                     [DISPATCH Dynamic|Force32bit|Force64bit] [FROM_OPTIONS] [GLOBAL])
#
# Makes a target that is Impel::Impel with these settings and the libraries they need. See docs/cmake.md.
cmake_policy(VERSION 4.4)

function(impel_create_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FROM_OPTIONS;GLOBAL" "HOST;DEVICE;DISPATCH" "")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "impel_create_target(${name}): unknown argument \"${arg_UNPARSED_ARGUMENTS}\". "
                        "The valid ones are: HOST, DEVICE, DISPATCH, FROM_OPTIONS, GLOBAL.")
  endif()

  _impel_choose(HOST IMPEL_HOST_SYSTEM "What runs impel::host" CPP "CPP;OMP;TBB")
  set(default_device ${HOST})
  if(CMAKE_CUDA_COMPILER_LOADED)
    set(default_device CUDA)
  endif()
  _impel_choose(DEVICE IMPEL_DEVICE_SYSTEM "What runs impel::par" ${default_device} "CUDA;CPP;OMP;TBB")
  _impel_choose(DISPATCH IMPEL_DISPATCH_TYPE "The width of Impel's offsets" Dynamic "Dynamic;Force32bit;Force64bit")

  set(scope "")
  if(arg_GLOBAL)
    set(scope GLOBAL)
  endif()
  add_library(${name} INTERFACE IMPORTED ${scope})
  target_link_libraries(${name} INTERFACE Impel::Impel)
  _impel_link_systems(${name} ${HOST} ${DEVICE})

  target_compile_definitions(${name} INTERFACE IMPEL_HOST_SYSTEM=IMPEL_SYSTEM_${HOST}
                                               IMPEL_DEVICE_SYSTEM=IMPEL_SYSTEM_${DEVICE})
  if(DISPATCH MATCHES "Force(32|64)bit")
    target_compile_definitions(${name} INTERFACE IMPEL_FORCE_${CMAKE_MATCH_1}_BIT_OFFSET_TYPE)
  endif()

  # Two settings cannot hold in one source file, so CMake refuses a target that would get both.
  foreach(setting HOST DEVICE DISPATCH)
    set_property(TARGET ${name} PROPERTY INTERFACE_IMPEL_${setting} ${${setting}})
    set_property(TARGET ${name} APPEND PROPERTY COMPATIBLE_INTERFACE_STRING IMPEL_${setting})
  endforeach()
endfunction()

# Sets the variable <setting> to the caller's argument, or else to <default>. Under FROM_OPTIONS, that is only the
# first value of the cache variable <option>, which decides.
function(_impel_choose setting option help default valid)
  set(value "${default}")
  if(DEFINED arg_${setting} OR setting IN_LIST arg_KEYWORDS_MISSING_VALUES)
    set(value "${arg_${setting}}")
  endif()
  _impel_check(${setting} "${value}" "${valid}")
  if(arg_FROM_OPTIONS)
    set(${option} "${value}" CACHE STRING "${help}")
    set_property(CACHE ${option} PROPERTY STRINGS ${valid})
    set(value "${${option}}")
    _impel_check(${option} "${value}" "${valid}")
  endif()
  set(${setting} "${value}" PARENT_SCOPE)
endfunction()

function(_impel_check what value valid)
  if(NOT value IN_LIST valid)
    list(JOIN valid ", " valid)
    message(FATAL_ERROR "impel_create_target(${name}): ${what} cannot be \"${value}\". The valid values are: ${valid}.")
  endif()
endfunction()

function(_impel_link_systems name)
  if("OMP" IN_LIST ARGN)
    foreach(language CXX CUDA)
      if(CMAKE_${language}_COMPILER_LOADED)
        find_package(OpenMP REQUIRED COMPONENTS ${language})
        target_link_libraries(${name} INTERFACE OpenMP::OpenMP_${language})
      endif()
    endforeach()
  endif()
  if("TBB" IN_LIST ARGN)
    find_package(TBB CONFIG REQUIRED COMPONENTS tbb)
    target_link_libraries(${name} INTERFACE TBB::tbb)
  endif()
  if("CUDA" IN_LIST ARGN)
    # C++ sources need the runtime too: the same kind that the target's CUDA sources get.
    find_package(CUDAToolkit 13.0 REQUIRED)
    set(shared "$<STREQUAL:$<UPPER_CASE:$<TARGET_PROPERTY:CUDA_RUNTIME_LIBRARY>>,SHARED>")
    target_link_libraries(${name} INTERFACE "$<IF:${shared},CUDA::cudart,CUDA::cudart_static>")
  endif()
endfunction()
