# What was written against each release, in a folder of its number, is built and run on today's. It is never edited,
# so it gets none of our warnings, and sees the public headers alone.
enable_language(C)
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

add_test(NAME promises_sealed COMMAND "${here}/seal" --check)

add_executable(offered_names names.cpp)
mobwright_own(offered_names)
mobwright_link(offered_names PRIVATE mobwright::core)
add_test(NAME promises_names COMMAND "${here}/seal" --check-names $<TARGET_FILE:offered_names>)

# The folder of a coming release may have no more than its C API as yet.
file(GLOB releases CONFIGURE_DEPENDS RELATIVE "${here}" "${here}/[0-9]*/program.c")
list(TRANSFORM releases REPLACE "/.*" "")
foreach(release IN LISTS releases)
    set(name promises_${release})
    set(folder "${here}/${release}")
    set(scratch "${CMAKE_CURRENT_BINARY_DIR}/${release}")
    set(inputs "${folder}/towers" "${folder}/towers/mods/rich")

    add_executable(${name}_cpp "${folder}/program.cpp")
    target_compile_options(${name}_cpp PRIVATE -O0)
    mobwright_link(${name}_cpp PRIVATE mobwright::testkit mobwright::load mobwright::core)
    add_test(NAME ${name}_cpp COMMAND ${name}_cpp ${inputs} "${scratch}-cpp.save")

    # With the headers of its release, the C program is as good as a binary from then.
    foreach(program c c_as_built)
        add_executable(${name}_${program} "${folder}/program.c")
        set_target_properties(${name}_${program} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
        target_compile_options(${name}_${program} PRIVATE -O0)
        target_link_libraries(${name}_${program} PRIVATE mobwright::c)
        add_test(NAME ${name}_${program} COMMAND ${name}_${program} ${inputs} "${scratch}-${program}.save")
    endforeach()
    target_include_directories(${name}_c_as_built BEFORE PRIVATE "${folder}")
    add_test(NAME ${name}_layout COMMAND "${CMAKE_COMMAND}" "-Dthen=${folder}" "-Dnow=${PROJECT_SOURCE_DIR}/include"
             "-Dcc=${CMAKE_C_COMPILER}" "-Dscratch=${scratch}-layout" -P "${here}/layout.cmake")

    if(TARGET csharp_binding)
        mobwright_csharp(${name}_csharp Promises${release}.exe tests/promises/${release} -warnaserror-)
        add_test(NAME ${name}_csharp COMMAND "${MOBWRIGHT_MONO}" "${PROJECT_BINARY_DIR}/csharp/Promises${release}.exe"
                                             ${inputs} "${scratch}-csharp.save")
    endif()

    if(TARGET mobwright)
        add_test(NAME ${name}_command COMMAND "${folder}/script" $<TARGET_FILE:mobwright>)
        add_test(NAME ${name}_game COMMAND mobwright test "${folder}/towers")
    endif()
endforeach()
