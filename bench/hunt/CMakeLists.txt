impel_compile_as_cuda(sources arena.cpp draw.cpp main.cpp)
add_library(hunt_harness OBJECT ${sources})
target_link_libraries(hunt_harness PRIVATE bench_suite)
set_target_properties(hunt_harness PROPERTIES UNITY_BUILD ON)

# Each item type takes minutes to compile, so bench_hunt is built only when asked by name.
add_executable(bench_hunt EXCLUDE_FROM_ALL)
target_link_libraries(bench_hunt PRIVATE hunt_harness bench_suite)

foreach(item IN ITEMS u8 u16 u32 u64 f32 r12 r16 r64)
  foreach(side IN ITEMS ours peer)
    add_library(hunt_${side}_${item} OBJECT EXCLUDE_FROM_ALL ${side}.cu)
    target_compile_definitions(hunt_${side}_${item} PRIVATE HUNT_ITEM=${item})
    set_target_properties(hunt_${side}_${item} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(bench_hunt PRIVATE hunt_${side}_${item})
  endforeach()
  # compat/ comes first, so of CCCL our side sees only libcu++.
  target_link_libraries(hunt_ours_${item} PRIVATE Impel::Compat bench_cccl bench_suite)
  target_link_libraries(hunt_peer_${item} PRIVATE bench_cccl Impel::Impel)
  set_target_properties(hunt_peer_${item} PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
endforeach()

# The default build and clang-tidy get one type.
add_executable(bench_hunt_u32)
target_link_libraries(bench_hunt_u32 PRIVATE hunt_harness bench_suite hunt_ours_u32 hunt_peer_u32)
set_target_properties(hunt_ours_u32 hunt_peer_u32 PROPERTIES EXPORT_COMPILE_COMMANDS "${CMAKE_EXPORT_COMPILE_COMMANDS}")
