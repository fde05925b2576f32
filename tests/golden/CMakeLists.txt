# The golden hashes need the core alone, so that they can be built for any target.
add_executable(golden main.cpp play.cpp)
mobwright_own(golden)
target_link_libraries(golden PRIVATE mobwright::core)

set(hashes "${CMAKE_CURRENT_SOURCE_DIR}/hashes.txt")
if(TARGET mobwright)
    set(pack "${PROJECT_BINARY_DIR}/golden.pack")
    file(GLOB game CONFIGURE_DEPENDS game/*)
    add_custom_command(OUTPUT "${pack}" DEPENDS mobwright ${game} VERBATIM
                       COMMAND mobwright pack "${CMAKE_CURRENT_SOURCE_DIR}/game" -o "${pack}")
    add_custom_target(golden_pack ALL DEPENDS "${pack}")
    add_custom_target(golden_write COMMAND golden write "${pack}" "${hashes}" VERBATIM)
    add_dependencies(golden_write golden_pack)
elseif(MOBWRIGHT_GOLDEN_PACK)
    set(pack "${MOBWRIGHT_GOLDEN_PACK}")
else()
    message(FATAL_ERROR "Without the command, the tests need a pack of tests/golden/game in MOBWRIGHT_GOLDEN_PACK.")
endif()

add_test(NAME golden COMMAND golden check "${pack}" "${hashes}")

file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/wrong.txt" "rules version 0\n")
add_test(NAME golden_can_fail COMMAND golden check "${pack}" "${CMAKE_CURRENT_BINARY_DIR}/wrong.txt")
set_tests_properties(golden_can_fail PROPERTIES PASS_REGULAR_EXPRESSION "wrong.txt:1: error: the hashes differ")
