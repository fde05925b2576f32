# Each folder with a main.cpp is a benchmark: the program bench_<folder>, which `bench/run <folder>` builds and runs.
# One that calls make_entt_peer is a program only where EnTT is found.
find_package(fmt REQUIRED)
find_package(EnTT 3.16 CONFIG QUIET)

mobwright_sources(harness_sources bench/harness)
add_library(bench_harness STATIC ${harness_sources} ../src/cli/bots.cpp)
mobwright_own(bench_harness)
target_include_directories(bench_harness PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(bench_harness PUBLIC MOBWRIGHT_SOURCE_DIR="${mobwright_SOURCE_DIR}")
mobwright_link(bench_harness
    PUBLIC mobwright::json mobwright::testkit mobwright::import mobwright::load mobwright::core fmt::fmt)

# Several benchmarks play the world of sleepy.
add_library(bench_sleepy_world STATIC sleepy/workload.cpp sleepy/expected.cpp sleepy/mobwright_side.cpp
                                      sleepy/variant.cpp)
mobwright_own(bench_sleepy_world)
target_link_libraries(bench_sleepy_world PUBLIC bench_harness)
if(EnTT_FOUND)
    target_sources(bench_sleepy_world PRIVATE sleepy/entt_peer.cpp)
    target_link_libraries(bench_sleepy_world PRIVATE EnTT::EnTT)
endif()

file(GLOB mains CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */main.cpp)
foreach(main IN LISTS mains)
    cmake_path(GET main PARENT_PATH name)
    mobwright_sources(sources bench/${name})
    if(name STREQUAL "sleepy")
        set(sources ${main})
    endif()
    file(STRINGS ${main} needs_entt REGEX "make_entt_peer")
    if(needs_entt AND NOT EnTT_FOUND)
        # It is still compiled and linted.
        message(STATUS "The benchmark ${name} cannot be linked, as EnTT 3.16 was not found")
        add_library(bench_${name} OBJECT ${sources})
    else()
        add_executable(bench_${name} ${sources})
    endif()
    mobwright_own(bench_${name})
    target_link_libraries(bench_${name} PRIVATE bench_sleepy_world)
endforeach()

# The benchmark view reads the world of sleepy through the C API, and starts a program in C# that does the same.
target_link_libraries(bench_view PRIVATE mobwright::c)
include("${mobwright_SOURCE_DIR}/cmake/csharp.cmake")
target_compile_definitions(bench_view PRIVATE MOBWRIGHT_CSHARP_DIR="${mobwright_BINARY_DIR}/csharp")
if(TARGET csharp_binding)
    mobwright_csharp(bench_view_csharp ViewBench.exe bench/view/csharp)
    add_dependencies(bench_view bench_view_csharp)
endif()

mobwright_link(bench_seek PRIVATE mobwright::play)
target_link_libraries(bench_threads PRIVATE mobwright::server)
