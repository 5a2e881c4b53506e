impel_add_test(vectors ON cpu emulator gpu SOURCES vectors.cpp)
impel_add_test(host_vector ON cpu SOURCES host_vector.cpp)
impel_add_test(device_memory ON emulator gpu SOURCES device_memory.cpp)
