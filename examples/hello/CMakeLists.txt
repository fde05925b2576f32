cmake_minimum_required(VERSION 3.25)
project(hello LANGUAGES CXX)

find_package(mobwright REQUIRED)

add_executable(hello hello.cpp)
target_link_libraries(hello PRIVATE mobwright::load)
target_compile_definitions(hello PRIVATE GAME="${CMAKE_CURRENT_SOURCE_DIR}/game")
