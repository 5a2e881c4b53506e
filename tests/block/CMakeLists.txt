impel_add_test(block ON emulator gpu SOURCES reduce.cpp load.cpp histogram.cpp)

# These calls are written once for warps and blocks, so each source tests both.
impel_add_test(tiles ON emulator gpu SOURCES scan.cpp transfer.cpp adjacent.cpp sort.cpp shuffles.cpp)
