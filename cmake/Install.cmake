# Installs the headers and the package, and describes the archive that cpack makes of them.
include(CMakePackageConfigHelpers)

set(package_folder share/cmake/Impel)
install(DIRECTORY include/ DESTINATION include)
install(FILES LICENSE DESTINATION share/doc/Impel)
install(TARGETS Impel EXPORT ImpelTargets INCLUDES DESTINATION include)
# In a folder of its own, so that only those who ask for it get these <thrust/...> and <cub/...>.
install(DIRECTORY compat/ DESTINATION include/impel-compat)
install(TARGETS ImpelCompat EXPORT ImpelTargets INCLUDES DESTINATION include/impel-compat)
set(any_machine ARCH_INDEPENDENT)
if(IMPEL_BUILD_C)
  install(TARGETS ImpelC EXPORT ImpelTargets INCLUDES DESTINATION include)
  set(any_machine "")
endif()
install(EXPORT ImpelTargets NAMESPACE Impel:: DESTINATION ${package_folder})
write_basic_package_version_file(ImpelConfigVersion.cmake COMPATIBILITY SemanticVersion ${any_machine})
install(FILES cmake/ImpelConfig.cmake cmake/ImpelCreateTarget.cmake cmake/ThrustCreateTarget.cmake
              "${PROJECT_BINARY_DIR}/ImpelConfigVersion.cmake" DESTINATION ${package_folder})

# find_package does not look in this folder unless it is told to.
write_basic_package_version_file(CCCLConfigVersion.cmake VERSION 3.5.0 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
foreach(package CCCL Thrust CUB)
  install(FILES cmake/CCCLConfig.cmake DESTINATION ${package_folder}/compat RENAME ${package}Config.cmake)
  install(FILES "${PROJECT_BINARY_DIR}/CCCLConfigVersion.cmake" DESTINATION ${package_folder}/compat
          RENAME ${package}ConfigVersion.cmake)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME impel-${PROJECT_VERSION})
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git(/|$)" "^${PROJECT_SOURCE_DIR}/build/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
