impel_add_test(device_vector ON cpu emulator gpu SOURCES device_vector.cpp)
