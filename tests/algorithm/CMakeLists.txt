impel_add_test(reduce ON cpu emulator gpu SOURCES reduce.cpp extrema.cpp)
impel_add_test(segments ON cpu emulator gpu SOURCES segments_of_numbers.cpp segments_in_order.cpp segment_errors.cpp)
impel_add_test(host ON cpu SOURCES host.cpp)
