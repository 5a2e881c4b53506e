if(NOT CMAKE_CUDA_COMPILER)
  return()  # The emulator implements the toolkit's headers.
endif()
find_package(Boost CONFIG REQUIRED COMPONENTS context)

# The scheduler runs without the sanitizers, which are for the kernels.
add_library(emulator_core OBJECT scheduler.cpp runtime.cpp)
target_compile_options(emulator_core PRIVATE -O2)
target_link_libraries(emulator_core PUBLIC test_support Boost::context)
target_include_directories(emulator_core SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_library(emulator INTERFACE)
target_compile_definitions(emulator INTERFACE IMPEL_EMULATOR)
target_compile_options(emulator INTERFACE ${sanitizers})
target_link_options(emulator INTERFACE ${sanitizers})
target_link_libraries(emulator INTERFACE emulator_core $<TARGET_OBJECTS:emulator_core>)

impel_add_test(planted_faults ON emulator SOURCES planted_faults.cpp)
