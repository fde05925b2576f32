add_subdirectory(golden)
find_package(Threads)
mobwright_link(golden PRIVATE Threads::Threads)

add_executable(race EXCLUDE_FROM_ALL races/main.cpp)
mobwright_own(race)
mobwright_link(race PRIVATE Threads::Threads)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    set_target_properties(race PROPERTIES EXCLUDE_FROM_ALL OFF)
    add_test(NAME races_can_fail COMMAND race)
    set_tests_properties(races_can_fail PROPERTIES PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race")
endif()

if(MOBWRIGHT_CORE_ONLY)
    if(WIN32)
        # The one part of the loader that differs on Windows needs none of its libraries.
        add_library(write_file OBJECT "${PROJECT_SOURCE_DIR}/src/load/write_file.cpp")
        mobwright_own(write_file)
    endif()
    # The other tests read their games with the loader.
    return()
endif()

# One program for each folder, named <folder>_tests, and one CTest test for each program.
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Threads REQUIRED)

function(mobwright_test_target target)
    mobwright_own(${target})
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_compile_definitions(${target} PRIVATE MOBWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE
        GTest::gmock rapidcheck nlohmann_json::nlohmann_json fmt::fmt ZLIB::ZLIB Threads::Threads)
    mobwright_link(${target} PRIVATE mobwright::testkit mobwright::load mobwright::core)
    if(NOT MSVC)
        # The time goes into compiling tests, not running them: the code under test is optimised by itself.
        target_compile_options(${target} PRIVATE -O0)
    endif()
endfunction()

mobwright_sources(support_sources tests/support)
if(support_sources)
    add_library(test_support STATIC ${support_sources})
    mobwright_test_target(test_support)
endif()

foreach(folder core net load import doom testkit cli)
    mobwright_sources(sources tests/${folder})
    if(sources)
        add_executable(${folder}_tests ${sources})
        mobwright_link(${folder}_tests PRIVATE test_support)
        mobwright_test_target(${folder}_tests)
        target_link_libraries(${folder}_tests PRIVATE GTest::gmock_main)
        add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
        set_tests_properties(${folder} PROPERTIES ENVIRONMENT "UBSAN_OPTIONS=print_stacktrace=1")
    endif()
endforeach()

add_subdirectory(capi)
if(UNIX)
    add_subdirectory(promises)
endif()

if(TARGET load_tests)
    target_link_libraries(load_tests PRIVATE
        $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
endif()

if(TARGET import_tests)
    mobwright_link(import_tests PRIVATE mobwright::import)
endif()

if(TARGET doom_tests)
    mobwright_link(doom_tests PRIVATE mobwright::import)
endif()

if(TARGET cli_tests AND TARGET mobwright)
    add_dependencies(cli_tests mobwright)
    target_link_libraries(cli_tests PRIVATE mobwright::server SQLite::SQLite3)
    target_compile_definitions(cli_tests PRIVATE MOBWRIGHT_BINARY="$<TARGET_FILE:mobwright>")
endif()

add_subdirectory(examples)
add_subdirectory(fuzz)

add_test(NAME layers COMMAND "${CMAKE_COMMAND}" "-Droot=${PROJECT_SOURCE_DIR}"
                             -P "${CMAKE_CURRENT_SOURCE_DIR}/layers/check.cmake")
add_test(NAME layers_can_fail COMMAND "${CMAKE_COMMAND}" "-Dscratch=${CMAKE_CURRENT_BINARY_DIR}/layers"
                                      -P "${CMAKE_CURRENT_SOURCE_DIR}/layers/cases.cmake")
if(UNIX)
    add_test(NAME plot COMMAND "${PROJECT_SOURCE_DIR}/bench/plot" --check)
endif()
add_subdirectory(manual)
