# The fuzzers are ordinary code, which every build tests on its seeds. Only the preset `fuzz` links them to libFuzzer.
mobwright_sources(sources tests/fuzz)
list(FILTER sources EXCLUDE REGEX "/(main|[a-z_]+_test)[.]cpp$")
add_library(fuzzers STATIC ${sources} ../doom/maps.cpp)
mobwright_test_target(fuzzers)
target_link_libraries(fuzzers PRIVATE test_support mobwright::import)

add_executable(fuzz_tests fuzzers_test.cpp)
mobwright_test_target(fuzz_tests)
target_link_libraries(fuzz_tests PRIVATE fuzzers GTest::gmock_main)
add_test(NAME fuzz COMMAND fuzz_tests --gtest_brief=1)

if(MOBWRIGHT_FUZZ)
    add_executable(fuzz main.cpp)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
    # Only the product's own branches should guide the search, and here the speed of the harness matters.
    target_compile_options(fuzzers PRIVATE -fno-sanitize=fuzzer-no-link -O1)
    set_target_properties(mobwright_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
else()
    add_library(fuzz OBJECT main.cpp)
endif()
mobwright_test_target(fuzz)
target_link_libraries(fuzz PRIVATE fuzzers)
