cmake_minimum_required(VERSION 4.4)

file(STRINGS include/impel/core/config.hpp version REGEX "^#define IMPEL_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(Impel VERSION ${version} DESCRIPTION "Parallel primitives for CUDA C++" LANGUAGES NONE)

add_library(Impel INTERFACE)
add_library(Impel::Impel ALIAS Impel)
target_include_directories(Impel INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
# A project may enable a language in only some of its folders.
target_compile_features(Impel INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>
                                        $<$<BOOL:$<CUDA_COMPILER_ID>>:cuda_std_20>)
target_link_libraries(Impel INTERFACE $<$<PLATFORM_ID:Linux>:pthread>)

add_library(ImpelCompat INTERFACE)
add_library(Impel::Compat ALIAS ImpelCompat)
target_include_directories(ImpelCompat INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/compat>")
target_link_libraries(ImpelCompat INTERFACE Impel)
# The toolkit's Thrust and CUB are in a system folder, which is searched after all others.
set_target_properties(ImpelCompat PROPERTIES EXPORT_NAME Compat EXPORT_NO_SYSTEM ON)

include(cmake/ImpelCreateTarget.cmake)
include(cmake/ThrustCreateTarget.cmake)

option(IMPEL_BUILD_C "Build the C library, Impel::C" OFF)
option(IMPEL_BUILD_PYTHON "Build the Python package's extension module" OFF)
if(IMPEL_BUILD_C OR IMPEL_BUILD_PYTHON)
  enable_language(CXX)
  add_subdirectory(src)
endif()
if(IMPEL_BUILD_PYTHON)
  add_subdirectory(python)
endif()

option(IMPEL_INSTALL "Install Impel's headers and CMake package" ${PROJECT_IS_TOP_LEVEL})
if(IMPEL_INSTALL)
  include(cmake/Install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Development.cmake)
endif()
