# Settings for a build of Mobwright itself. A project that embeds it keeps its own.
if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

    find_program(MOBWRIGHT_CCACHE ccache)
    if(MOBWRIGHT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        # Paths are hashed relative to the checkout, so that clones in different folders share their results.
        set(CMAKE_CXX_COMPILER_LAUNCHER
            "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1 "${MOBWRIGHT_CCACHE}")
    endif()
endif()

if(MOBWRIGHT_SANITIZE)
    # The check of virtual tables needs RTTI, which the core is built without.
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()
