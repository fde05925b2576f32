# With MOBWRIGHT_BATCHES, the files of a folder are compiled a batch at a time, which parses their headers and
# makes their templates once. Two files of one folder then cannot have the same private name. The linter
# still reads each file alone.

# Only these folders are batched, with those below them.
set(mobwright_batched_folders
    src/base src/content src/record src/space src/sim src/rules src/world src/net src/capi src/load src/import src/testkit
    tests/capi tests/core tests/doom tests/fuzz tests/import tests/load tests/net tests/testkit)

# These are one batch, so that the compiler sees the whole of a tick and can inline across it.
set(mobwright_tick_folders src/sim src/rules)

# Each of these shares a private name with a neighbour, or is a part of two programs.
set(mobwright_unbatched_files
    src/import/doom/machinery.cpp src/import/doom/tables.cpp
    src/load/new_names.cpp src/load/tiled/xml.cpp src/load/toml/lexical.cpp
    tests/core/allocations.cpp tests/core/sectors_test.cpp tests/core/view_test.cpp
    tests/core/tools/recording_test.cpp tests/core/tools/why_test.cpp
    tests/doom/maps.cpp tests/fuzz/promises.cpp tests/import/sample.cpp tests/load/map_limits_test.cpp)

function(mobwright_batch target)
    set(most_in_a_batch 16)
    list(JOIN mobwright_batched_folders "|" batched)
    get_target_property(sources ${target} SOURCES)
    get_target_property(target_folder ${target} SOURCE_DIR)
    set(folders "")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${target_folder}" NORMALIZE)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${mobwright_SOURCE_DIR}" OUTPUT_VARIABLE path)
        if(path MATCHES "^(${batched})/.*[.]cpp$" AND NOT path IN_LIST mobwright_unbatched_files)
            cmake_path(GET path PARENT_PATH folder)
            if(folder IN_LIST mobwright_tick_folders)
                set(folder tick)
            endif()
            string(MAKE_C_IDENTIFIER "${folder}" folder)
            list(APPEND folders ${folder})
            list(APPEND files_of_${folder} "${source}")
        endif()
    endforeach()
    if(NOT folders)
        return()
    endif()

    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
        list(LENGTH files_of_${folder} count)
        math(EXPR batches "(${count} + ${most_in_a_batch} - 1) / ${most_in_a_batch}")
        if(folder STREQUAL "tick")
            set(batches 1)
        endif()
        set(index 0)
        foreach(source IN LISTS files_of_${folder})
            math(EXPR batch "${index} * ${batches} / ${count}")
            math(EXPR index "${index} + 1")
            set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${folder}_${batch})
        endforeach()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
