# The manual's examples and links. README.md gives the rules.
if(NOT UNIX OR MOBWRIGHT_SANITIZE OR NOT TARGET mobwright)
    return()
endif()

set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(root "${PROJECT_SOURCE_DIR}")
file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${root}" "${root}/README.md" "${root}/docs/*.md")
file(GLOB readmes CONFIGURE_DEPENDS RELATIVE "${root}"
     "${root}/games/*/README.md" "${root}/examples/*/README.md" "${root}/tests/*/README.md")

foreach(page IN LISTS pages)
    cmake_path(GET page STEM name)
    add_test(NAME manual_${name} COMMAND "${here}/run-page" "${PROJECT_BINARY_DIR}" "${page}" WORKING_DIRECTORY "${root}")
    set_tests_properties(manual_${name} PROPERTIES TIMEOUT 180 ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
endforeach()
add_test(NAME manual_links COMMAND awk -f "${here}/blocks.awk" -f "${here}/links.awk" ${pages} ${readmes}
         WORKING_DIRECTORY "${root}")
add_test(NAME manual_can_fail COMMAND "${here}/can-fail" "${PROJECT_BINARY_DIR}")

# Gathers the pages' fragments in a language into a file of the build.
function(mobwright_fragments language file)
    list(TRANSFORM pages PREPEND "${root}/" OUTPUT_VARIABLE paths)
    add_custom_command(OUTPUT "${file}" DEPENDS ${paths} blocks.awk code.awk WORKING_DIRECTORY "${root}" VERBATIM
        COMMAND awk -v "wanted=${language}" -v "output=${CMAKE_CURRENT_BINARY_DIR}/${file}"
                -f "${here}/blocks.awk" -f "${here}/code.awk" ${pages})
endfunction()

mobwright_fragments(cpp fragments.cpp)
add_executable(manual_cpp code/host.cpp fragments.cpp)
mobwright_test_target(manual_cpp)
set_target_properties(manual_cpp PROPERTIES UNITY_BUILD OFF)
# A fragment declares again what the host has for the others. Asserts catch the use of a result that failed.
target_compile_options(manual_cpp PRIVATE -Wno-shadow -Wno-unused-variable -Wno-unused-but-set-variable -UNDEBUG)
target_link_libraries(manual_cpp PRIVATE GTest::gmock_main)
add_test(NAME manual_cpp COMMAND manual_cpp --gtest_brief=1 WORKING_DIRECTORY "${root}")

enable_language(C)
mobwright_fragments(c fragments.c)
add_executable(manual_c code/host.c fragments.c)
set_target_properties(manual_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(manual_c PRIVATE -Wall -Wextra -Wpedantic "$<$<BOOL:${MOBWRIGHT_STRICT}>:-Werror>")
target_include_directories(manual_c PRIVATE code)
target_link_libraries(manual_c PRIVATE mobwright::c)
add_test(NAME manual_c COMMAND manual_c WORKING_DIRECTORY "${root}")
# It has nothing to say unless a call fails.
set_tests_properties(manual_c PROPERTIES FAIL_REGULAR_EXPRESSION ".")

if(TARGET csharp_binding)
    mobwright_fragments(csharp Fragments.cs)
    set(fragments "${CMAKE_CURRENT_BINARY_DIR}/Fragments.cs")
    mobwright_csharp(manual_csharp Manual.exe tests/manual/code "${fragments}")
    add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/csharp/Manual.exe" APPEND DEPENDS "${fragments}")
    add_test(NAME manual_csharp COMMAND "${MOBWRIGHT_MONO}" "${PROJECT_BINARY_DIR}/csharp/Manual.exe"
             WORKING_DIRECTORY "${root}")
endif()
