cmake_minimum_required(VERSION 3.25)
project(mobwright VERSION 0.1.0 LANGUAGES CXX)

option(MOBWRIGHT_CORE_ONLY "Build only the core library, which needs no other package" OFF)
option(MOBWRIGHT_COMMAND "Build the mobwright command" ${PROJECT_IS_TOP_LEVEL})
option(MOBWRIGHT_INSTALL "Make the rules that install and package Mobwright" ${PROJECT_IS_TOP_LEVEL})
option(MOBWRIGHT_TESTS "Build the tests" OFF)
option(MOBWRIGHT_BENCH "Build the benchmarks" OFF)
option(MOBWRIGHT_STRICT "Treat strict warnings as errors in Mobwright's own source" OFF)
option(MOBWRIGHT_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(MOBWRIGHT_BATCHES "Compile the files of a folder together, which is quicker to build and to run" ON)

include(cmake/toolchain.cmake)
include(cmake/targets.cmake)
include(cmake/embed.cmake)

mobwright_library(core src/base src/content src/record src/space src/sim src/rules src/world src/net)
if(TARGET mobwright_core)
    if(MSVC)
        target_compile_options(mobwright_core PRIVATE /GR-)
    else()
        target_compile_options(mobwright_core PRIVATE -fno-exceptions -fno-rtti)
    endif()
    if(MOBWRIGHT_BATCHES)
        # By default GCC stops inlining in a large unit, at whichever function it has come to. It also merges the
        # interpreter's jumps to the next instruction, which are easier to predict apart.
        target_compile_options(mobwright_core PRIVATE
            "$<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300;--param=large-function-growth=400;-fno-crossjumping;-fno-tree-tail-merge>")
    endif()
endif()

if(NOT MOBWRIGHT_CORE_ONLY)
    include(cmake/tools.cmake)
endif()
include(cmake/capi.cmake)

if(MOBWRIGHT_INSTALL)
    include(cmake/install.cmake)
elseif(NOT (PROJECT_IS_TOP_LEVEL OR MOBWRIGHT_COMMAND OR MOBWRIGHT_TESTS))
    # A project that embeds this one builds only what it links.
    set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()

# From here on, find_package(mobwright) means these targets: in the examples, and in a project that embeds this one.
file(CONFIGURE OUTPUT "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/mobwright-config.cmake" CONTENT "")
file(CONFIGURE OUTPUT "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/mobwright-config-version.cmake" CONTENT [[
set(PACKAGE_VERSION @PROJECT_VERSION@)
if(NOT PACKAGE_FIND_VERSION VERSION_GREATER PACKAGE_VERSION)
    set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
]] @ONLY)

if(MOBWRIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(MOBWRIGHT_BENCH AND EXISTS "${PROJECT_SOURCE_DIR}/bench/CMakeLists.txt")
    add_subdirectory(bench)
endif()
