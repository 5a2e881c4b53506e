# A project that uses an installed Impel. Copy this folder anywhere, then:
#
#   cmake -B build -DCMAKE_PREFIX_PATH=<prefix> [-DIMPEL_DEVICE_SYSTEM=CUDA|CPP|OMP|TBB]
#   cmake --build build && build/order_totals
cmake_minimum_required(VERSION 4.4)
project(OrderTotals LANGUAGES CXX)

find_package(Impel 0.1 REQUIRED)
impel_create_target(Parallel DEVICE CPP FROM_OPTIONS)

if(IMPEL_DEVICE_SYSTEM STREQUAL "CUDA")
  enable_language(CUDA)
  set_source_files_properties(order_totals.cpp PROPERTIES LANGUAGE CUDA)
endif()
add_executable(order_totals order_totals.cpp)
target_link_libraries(order_totals PRIVATE Parallel)
