# A C++ project that enables CUDA in one folder only.
cmake_minimum_required(VERSION 4.4)
project(Cuda LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(Impel REQUIRED)
add_subdirectory(gpu)

impel_create_target(Cpu)
add_library(cpu_part STATIC ../mixed/part.cpp)
target_compile_definitions(cpu_part PRIVATE DESCRIBE=describe_cpu_part)
target_link_libraries(cpu_part PRIVATE Cpu)

add_executable(owner owner.cpp)
set_target_properties(owner PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
target_link_libraries(owner PRIVATE Gpu cpu_part)
