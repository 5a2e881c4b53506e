# The same names, however Impel arrives.
cmake_minimum_required(VERSION 4.4)
project(EachWay LANGUAGES CXX)

if(DEFINED IMPEL_FOLDER)
  add_subdirectory("${IMPEL_FOLDER}" impel)
elseif(DEFINED IMPEL_URL)
  include(FetchContent)
  FetchContent_Declare(Impel GIT_REPOSITORY "${IMPEL_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Impel)
else()
  find_package(Impel REQUIRED)
  find_package(Impel REQUIRED)  # as when a dependency asks for it too
endif()

set(CMAKE_CXX_STANDARD 11)  # Impel raises it.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
impel_create_target(Narrow HOST OMP DISPATCH Force32bit)

add_library(plain OBJECT plain.cpp)
target_link_libraries(plain PRIVATE Impel::Impel)
add_executable(sum sum.cpp)
target_link_libraries(sum PRIVATE Narrow plain)
