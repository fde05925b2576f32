# The examples are projects of their own. Here they are built on this tree's libraries, with its warnings.
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/hello" hello)
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/arena" arena)

# tools/test-packages builds this one. It is here so that the linter knows its flags.
add_executable(core_alone EXCLUDE_FROM_ALL ../packages/core_alone.cpp)
target_link_libraries(core_alone PRIVATE mobwright::core)

foreach(target hello arena_fight arena core_alone)
    mobwright_own(${target})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0)
    endif()
endforeach()

add_test(NAME hello COMMAND hello)
set_tests_properties(hello PROPERTIES
    PASS_REGULAR_EXPRESSION "snake removed.*saved and loaded.*rat damaged by 3 \\(poison\\)\ntick 10: rat died\n$")

add_test(NAME arena_window COMMAND arena 100)
set_tests_properties(arena_window PROPERTIES
    ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software" PASS_REGULAR_EXPRESSION "played [1-9][0-9]* ticks\n$")

add_executable(arena_tests arena_test.cpp)
mobwright_test_target(arena_tests)
target_link_libraries(arena_tests PRIVATE arena_fight GTest::gmock_main)
add_test(NAME arena COMMAND arena_tests --gtest_brief=1)
