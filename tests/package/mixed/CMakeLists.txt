# One program whose parts have different settings. It is not optimised, so that every inline function is a symbol
# which the linker could take from the wrong part.
cmake_minimum_required(VERSION 4.4)
project(Mixed LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_subdirectory(targets)
if(TARGET Local)
  message(FATAL_ERROR "A target without GLOBAL is visible outside its folder")
endif()

add_executable(mixed main.cpp)
foreach(part threads narrow wide)
  add_library(${part} STATIC part.cpp)
  target_compile_definitions(${part} PRIVATE DESCRIBE=describe_${part})
  target_link_libraries(${part} PRIVATE Settings::${part})
  target_link_libraries(mixed PRIVATE ${part})
endforeach()
