# What find_package(Impel) reads.
include("${CMAKE_CURRENT_LIST_DIR}/ImpelTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ImpelCreateTarget.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ThrustCreateTarget.cmake")
