# Only configured: it passes ARGUMENTS to impel_create_target, and prints the definitions that result.
cmake_minimum_required(VERSION 4.4)
project(Settings LANGUAGES NONE)

find_package(Impel ${VERSION} REQUIRED)
separate_arguments(ARGUMENTS)
impel_create_target(Chosen ${ARGUMENTS})
get_target_property(definitions Chosen INTERFACE_COMPILE_DEFINITIONS)
message("Definitions: ${definitions}.")

if(CLASH)
  enable_language(CXX)
  impel_create_target(Other DISPATCH Force64bit)
  add_executable(both ../each_way/sum.cpp)
  target_link_libraries(both PRIVATE Chosen Other)
endif()
