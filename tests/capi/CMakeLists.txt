# The C API, the C# binding and their examples.
enable_language(C)
set(game "${CMAKE_CURRENT_SOURCE_DIR}/game")
set(hello_output "snake removed.*saved and loaded.*rat damaged by 3 \\(poison\\)\ntick 10: rat died\n$")

add_executable(capi_tests bad_input_test.cpp calls_test.cpp frames_test.cpp net_test.cpp results_test.cpp
                          ../core/allocations.cpp)
mobwright_test_target(capi_tests)
target_link_libraries(capi_tests PRIVATE mobwright::c GTest::gmock_main)
add_test(NAME capi COMMAND capi_tests --gtest_brief=1)

add_executable(capi_layout layout.c)
target_link_libraries(capi_layout PRIVATE mobwright::c)
add_test(NAME capi_layout COMMAND capi_layout)

add_subdirectory("${PROJECT_SOURCE_DIR}/examples/hello-c" hello-c)
add_test(NAME hello_c COMMAND hello_c)
set_tests_properties(hello_c PROPERTIES PASS_REGULAR_EXPRESSION "${hello_output}")

foreach(target capi_layout hello_c)
    set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    if(MOBWRIGHT_STRICT AND NOT MSVC)
        target_compile_options(${target} PRIVATE
            -Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wcast-align -Wstrict-prototypes)
    endif()
endforeach()

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    add_test(NAME capi_exports COMMAND "${CMAKE_COMMAND}" "-Droot=${PROJECT_SOURCE_DIR}" "-Dnm=${CMAKE_NM}"
             "-Dobjdump=${CMAKE_OBJDUMP}" "-Dlibrary=$<TARGET_FILE:mobwright_c>"
             -P "${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake")
endif()

if(MOBWRIGHT_SANITIZE)
    # The address sanitizer keeps operator new for itself, and Mono cannot load a library that was built with it.
    return()
endif()

add_executable(capi_no_memory no_memory.cpp)
mobwright_own(capi_no_memory)
target_link_libraries(capi_no_memory PRIVATE mobwright::c)
add_test(NAME capi_no_memory COMMAND capi_no_memory "${game}")

include("${PROJECT_SOURCE_DIR}/cmake/csharp.cmake")
if(TARGET csharp_binding)
    mobwright_csharp(csharp_tests Tests.exe tests/capi/csharp)
    add_test(NAME csharp COMMAND "${MOBWRIGHT_MONO}" "${PROJECT_BINARY_DIR}/csharp/Tests.exe" "${game}")

    mobwright_csharp(hello_csharp Hello.exe examples/hello-csharp)
    add_test(NAME hello_csharp COMMAND "${MOBWRIGHT_MONO}" "${PROJECT_BINARY_DIR}/csharp/Hello.exe"
                                       "${PROJECT_SOURCE_DIR}/examples/hello/game")
    set_tests_properties(hello_csharp PROPERTIES PASS_REGULAR_EXPRESSION "${hello_output}")
endif()
