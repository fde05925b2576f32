cmake_minimum_required(VERSION 3.25)
project(hello_c LANGUAGES C)

find_package(mobwright REQUIRED COMPONENTS c)

add_executable(hello_c hello.c)
target_link_libraries(hello_c PRIVATE mobwright::c)
target_compile_definitions(hello_c PRIVATE GAME="${CMAKE_CURRENT_SOURCE_DIR}/../hello/game")
