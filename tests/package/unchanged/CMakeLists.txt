# A project that was written for CCCL, and does not name Impel.
cmake_minimum_required(VERSION 4.4)
project(Unchanged LANGUAGES CXX)

find_package(Thrust 3.0 REQUIRED CONFIG)
thrust_create_target(Thrust HOST CPP DEVICE TBB DISPATCH Force32bit FROM_OPTIONS)
add_executable(total total.cpp)
target_link_libraries(total PRIVATE Thrust)

find_package(CCCL 3.0 REQUIRED CONFIG)
add_library(other INTERFACE)
target_link_libraries(other INTERFACE CCCL::CCCL)
