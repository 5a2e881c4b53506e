impel_add_test(warp ON emulator gpu SOURCES numbers.cpp groups.cpp)
