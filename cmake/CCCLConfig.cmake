# What find_package reads for CCCL, Thrust or CUB, in a project that is pointed at this folder.
include("${CMAKE_CURRENT_LIST_DIR}/../ImpelConfig.cmake")

block()
  foreach(name CUB::CUB CCCL::CUB Thrust::Thrust CCCL::libcudacxx libcudacxx::libcudacxx)
    if(NOT TARGET ${name})
      add_library(${name} INTERFACE IMPORTED)
      target_link_libraries(${name} INTERFACE Impel::Compat)
    endif()
  endforeach()

  if(CMAKE_FIND_PACKAGE_NAME STREQUAL "CCCL" AND NOT TARGET CCCL::CCCL)
    thrust_create_target(CCCL::Thrust FROM_OPTIONS ADVANCED HOST_OPTION CCCL_THRUST_HOST_SYSTEM
                         DEVICE_OPTION CCCL_THRUST_DEVICE_SYSTEM)
    add_library(CCCL::CCCL INTERFACE IMPORTED)
    target_link_libraries(CCCL::CCCL INTERFACE CCCL::Thrust)
  endif()
endblock()
