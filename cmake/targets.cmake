# How Mobwright's targets are made. Sources are found by folder, so a new file needs no edit here.
include("${CMAKE_CURRENT_LIST_DIR}/batches.cmake")

# Gives one of our own targets the language, the internal headers and the warnings. None of it reaches a consumer.
function(mobwright_own target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${mobwright_SOURCE_DIR}/include>"
                                         PRIVATE "${mobwright_SOURCE_DIR}/src")
    if(MOBWRIGHT_BATCHES)
        mobwright_batch(${target})
    endif()
    get_target_property(unity ${target} UNITY_BUILD)
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 "$<$<BOOL:${MOBWRIGHT_STRICT}>:/W4;/WX>")
    elseif(MOBWRIGHT_STRICT)
        target_compile_options(${target} PRIVATE
            -Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wcast-qual
            -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2 -Wundef)
        if(unity)
            # In one unit, a file's private names are seen by the files after it, and every source is as a header.
            target_compile_options(${target} PRIVATE -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
            # A unit names its files in full. With __FILE__ cut short, clones still share ccache's results.
            target_compile_options(${target} PRIVATE "-fmacro-prefix-map=${mobwright_SOURCE_DIR}/=")
        endif()
        if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
            # GCC 12 reports these falsely inside std::string and std::variant (its bugs 105329 and 80635).
            target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
        endif()
    endif()
endfunction()

# Sets `result` to the sources in and below the folders, which are given from the project's root.
function(mobwright_sources result)
    list(TRANSFORM ARGN PREPEND "${mobwright_SOURCE_DIR}/")
    list(TRANSFORM ARGN APPEND "/*.cpp")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Makes mobwright_<name>, also known as mobwright::<name>, if the folders hold any source.
function(mobwright_library name)
    mobwright_sources(sources ${ARGN})
    if(sources)
        add_library(mobwright_${name} STATIC ${sources})
        add_library(mobwright::${name} ALIAS mobwright_${name})
        mobwright_own(mobwright_${name})
        # Games link them into plug-ins, and the C library is made of them. Hidden names keep the calls direct.
        set_target_properties(mobwright_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                           VISIBILITY_INLINES_HIDDEN ON)
    endif()
endfunction()

# Links those of the targets that this build has.
function(mobwright_link target scope)
    foreach(library IN LISTS ARGN)
        target_link_libraries(${target} ${scope} $<TARGET_NAME_IF_EXISTS:${library}>)
    endforeach()
endfunction()
