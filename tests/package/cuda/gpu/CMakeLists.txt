enable_language(CUDA)
impel_create_target(Gpu HOST OMP DISPATCH Force64bit GLOBAL)

set_source_files_properties(../../each_way/sum.cpp PROPERTIES LANGUAGE CUDA)
add_executable(sum ../../each_way/sum.cpp)
target_link_libraries(sum PRIVATE Gpu)
