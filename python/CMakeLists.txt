# The extension module, which scikit-build-core builds and packs with the C library.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
nanobind_add_module(_core NB_STATIC NB_SUPPRESS_WARNINGS NOMINSIZE
                    call.cpp dlpack.cpp folds.cpp histograms.cpp library.cpp maps.cpp module.cpp orders.cpp)
target_compile_features(_core PRIVATE cxx_std_26)
# C++26 would clear the unused room of every shape on the stack, which is 10 kB in each call.
target_compile_options(_core PRIVATE -Wall -Wextra -ftrivial-auto-var-init=uninitialized)
target_link_libraries(_core PRIVATE Impel::C)
target_link_options(_core PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
set_target_properties(_core PROPERTIES INSTALL_RPATH "$ORIGIN" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

install(TARGETS _core ImpelC LIBRARY DESTINATION impel)
install(FILES "${PROJECT_SOURCE_DIR}/include/impel.h" DESTINATION impel/include)
