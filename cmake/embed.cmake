# Compiles the files in and below a folder, given from the project's root, into a target. Its source can then
#     #include "embedded/<symbol>.hpp"
#     for (const auto& file : mobwright::embedded::<symbol>()) use(file.path, file.contents);
function(mobwright_embed target symbol folder)
    set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    set(folder "${mobwright_SOURCE_DIR}/${folder}")
    set(generated "${mobwright_BINARY_DIR}/generated")
    file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
    list(TRANSFORM paths PREPEND "${folder}/" OUTPUT_VARIABLE files)

    configure_file("${here}/embed/file.hpp.in" "${generated}/embedded/file.hpp" COPYONLY)
    configure_file("${here}/embed/folder.hpp.in" "${generated}/embedded/${symbol}.hpp" @ONLY)
    set(source "${generated}/embedded/${symbol}.cpp")
    add_custom_command(
        OUTPUT "${source}"
        COMMAND "${CMAKE_COMMAND}" "-Dsymbol=${symbol}" "-Dfolder=${folder}" "-Dpaths=${paths}" "-Dsource=${source}"
                -P "${here}/embed/write.cmake"
        DEPENDS ${files} "${here}/embed/write.cmake"
        COMMENT "Embedding ${symbol}"
        VERBATIM)
    target_sources(${target} PRIVATE "${source}")
    target_include_directories(${target} PRIVATE "${generated}")
    if(NOT MSVC)
        set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
    endif()
endfunction()
