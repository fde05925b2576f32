cmake_minimum_required(VERSION 3.25)
project(arena LANGUAGES CXX)

find_package(mobwright REQUIRED COMPONENTS load)
find_package(box2d 2.4 REQUIRED)
find_package(SDL2 REQUIRED)

# The game without its window, which a test can play too.
add_library(arena_fight STATIC fight.cpp physics.cpp)
target_include_directories(arena_fight PUBLIC .)
target_link_libraries(arena_fight PUBLIC mobwright::load box2d::box2d)
target_compile_definitions(arena_fight PUBLIC GAME="${CMAKE_CURRENT_SOURCE_DIR}/game")

add_executable(arena main.cpp draw.cpp)
target_link_libraries(arena PRIVATE arena_fight $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
