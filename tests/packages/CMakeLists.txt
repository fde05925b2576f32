# A user's project, which tools/test-packages builds outside the checkout. It takes Mobwright from FOLDER, or from
# GIT_URL, or else from an installation.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
enable_testing()

if(FOLDER)
    add_subdirectory("${FOLDER}" mobwright)
elseif(GIT_URL)
    include(FetchContent)
    FetchContent_Declare(mobwright GIT_REPOSITORY "${GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(mobwright)
else()
    find_package(mobwright 0.1 REQUIRED COMPONENTS ${COMPONENTS})
endif()

add_executable(core_alone core_alone.cpp)
target_link_libraries(core_alone PRIVATE mobwright::core)
target_compile_options(core_alone PRIVATE -fno-exceptions -fno-rtti)

if(HELLO)
    add_subdirectory("${HELLO}" hello)
endif()
