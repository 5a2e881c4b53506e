# A C++ project that enables CUDA in one folder only.
cmake_minimum_required(VERSION 4.4)
project(Cuda LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(Impel REQUIRED)
add_subdirectory(gpu)

add_executable(owner owner.cpp)
set_target_properties(owner PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
target_link_libraries(owner PRIVATE Gpu)
