# The extension module, which scikit-build-core builds and packs with the C library.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
nanobind_add_module(_core NB_STATIC NB_SUPPRESS_WARNINGS module.cpp dlpack.cpp)
target_compile_features(_core PRIVATE cxx_std_26)
target_compile_options(_core PRIVATE -Wall -Wextra)
target_link_libraries(_core PRIVATE Impel::C)
target_link_options(_core PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
set_target_properties(_core PROPERTIES INSTALL_RPATH "$ORIGIN" UNITY_BUILD ON)

install(TARGETS _core ImpelC LIBRARY DESTINATION impel)
install(FILES "${PROJECT_SOURCE_DIR}/include/impel.h" DESTINATION impel/include)
