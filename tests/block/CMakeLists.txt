impel_add_test(block ON emulator gpu SOURCES reduce.cpp load.cpp)
