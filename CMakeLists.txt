cmake_minimum_required(VERSION 4.4)
project(Impel VERSION 0.1.0 DESCRIPTION "Parallel primitives for CUDA C++" LANGUAGES CXX)

find_package(Threads REQUIRED)
add_library(Impel INTERFACE)
add_library(Impel::Impel ALIAS Impel)
target_include_directories(Impel INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_compile_features(Impel INTERFACE cxx_std_20)
target_link_libraries(Impel INTERFACE Threads::Threads)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Development.cmake)
endif()
