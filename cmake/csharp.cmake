# Compiles the C# binding, and programs that use it, with Mono: for the tests and the benchmarks.
include_guard(GLOBAL)
find_program(MOBWRIGHT_MCS mcs)
find_program(MOBWRIGHT_MONO mono)
if(NOT MOBWRIGHT_MCS OR NOT MOBWRIGHT_MONO)
    message(STATUS "Nothing in C# is built, as Mono was not found")
    return()
endif()

# Makes the target, which compiles the C# in and below a folder to csharp/<file>. Further arguments go to the compiler.
function(mobwright_csharp target file folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${mobwright_SOURCE_DIR}/${folder}/*.cs")
    set(output "${mobwright_BINARY_DIR}/csharp/${file}")
    if(TARGET csharp_binding)
        set(binding "${mobwright_BINARY_DIR}/csharp/Mobwright.dll")
        list(APPEND ARGN "-reference:${binding}")
        list(APPEND binding csharp_binding)
    endif()
    add_custom_command(OUTPUT "${output}" DEPENDS ${sources} ${binding} VERBATIM
        COMMAND "${MOBWRIGHT_MCS}" -langversion:7.2 -warn:4 -warnaserror -optimize ${ARGN} "-out:${output}" ${sources})
    add_custom_target(${target} ALL DEPENDS "${output}")
    add_dependencies(${target} mobwright_c)
endfunction()

file(MAKE_DIRECTORY "${mobwright_BINARY_DIR}/csharp")
# Warning 1591 asks for a comment on every member, where the C++ headers have the contracts.
mobwright_csharp(csharp_binding Mobwright.dll bindings/csharp
                 -target:library -unsafe "-doc:${mobwright_BINARY_DIR}/csharp/Mobwright.xml" -nowarn:1591)
# This tells Mono which library to load.
file(GENERATE OUTPUT "${mobwright_BINARY_DIR}/csharp/Mobwright.dll.config" CONTENT
     [[<configuration><dllmap dll="libmobwright" target="$<TARGET_FILE:mobwright_c>"/></configuration>]])
