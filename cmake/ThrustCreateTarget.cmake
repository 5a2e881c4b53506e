# thrust_create_target(<name> [HOST ...] [DEVICE ...] [DISPATCH ...] [FROM_OPTIONS] [GLOBAL] ...)
#
# Thrust's function of that name: it makes a target that is Impel::Compat with these settings. See docs/cmake.md.
cmake_policy(VERSION 4.4)
if(COMMAND thrust_create_target)
  return()  # A project that has found NVIDIA's Thrust keeps it.
endif()

function(thrust_create_target name)
  set(caller thrust_create_target)
  set(settings HOST DEVICE DISPATCH)
  list(TRANSFORM settings APPEND _OPTION OUTPUT_VARIABLE options)
  list(TRANSFORM settings APPEND _OPTION_DOC OUTPUT_VARIABLE helps)
  # These turn off checks that Impel does not make.
  set(ignored IGNORE_CUB_VERSION IGNORE_CUB_VERSION_CHECK IGNORE_DEPRECATED_API IGNORE_DEPRECATED_COMPILER
              IGNORE_DEPRECATED_CPP_11 IGNORE_DEPRECATED_CPP_DIALECT)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FROM_OPTIONS;GLOBAL;ADVANCED;${ignored}" "${settings};${options};${helps}" "")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(AUTHOR_WARNING "thrust_create_target(${name}): unknown argument \"${arg_UNPARSED_ARGUMENTS}\".")
  endif()

  _impel_choose_for_thrust(HOST THRUST_HOST_SYSTEM "Thrust's host system" CPP "CPP;OMP;TBB")
  _impel_choose_for_thrust(DEVICE THRUST_DEVICE_SYSTEM "Thrust's device system" CUDA "CUDA;CPP;OMP;TBB")
  _impel_choose_for_thrust(DISPATCH THRUST_DISPATCH_TYPE "The width of Thrust's offsets" Dynamic
                           "Dynamic;Force32bit;Force64bit")
  set(scope "")
  if(arg_GLOBAL)
    set(scope GLOBAL)
  endif()
  impel_create_target(${name} HOST ${HOST} DEVICE ${DEVICE} DISPATCH ${DISPATCH} ${scope})

  target_link_libraries(${name} INTERFACE Impel::Compat)
  target_compile_definitions(${name} INTERFACE THRUST_HOST_SYSTEM=THRUST_HOST_SYSTEM_${HOST}
                                               THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_${DEVICE})
  if(DISPATCH MATCHES "Force(32|64)bit")
    target_compile_definitions(${name} INTERFACE THRUST_FORCE_${CMAKE_MATCH_1}_BIT_OFFSET_TYPE)
  endif()

  # Thrust's programs expect <cuda/std/...> on every system.
  if(CMAKE_CXX_COMPILER_LOADED)
    find_package(CUDAToolkit 13.0 QUIET)
    target_include_directories(${name} INTERFACE ${CUDAToolkit_INCLUDE_DIRS})
  endif()
endfunction()

# _impel_choose, where the caller may rename the option, describe it and hide it.
function(_impel_choose_for_thrust setting option help default valid)
  if(DEFINED arg_${setting}_OPTION)
    set(option ${arg_${setting}_OPTION})
  endif()
  if(DEFINED arg_${setting}_OPTION_DOC)
    set(help "${arg_${setting}_OPTION_DOC}")
  endif()
  _impel_choose(${setting} ${option} "${help}" ${default} "${valid}")
  if(arg_FROM_OPTIONS AND arg_ADVANCED)
    mark_as_advanced(${option})
  endif()
  return(PROPAGATE ${setting})
endfunction()
