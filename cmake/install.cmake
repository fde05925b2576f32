# What `cmake --install` and CPack lay out. No installed file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(templates "${CMAKE_CURRENT_LIST_DIR}/install")
set(staged "${PROJECT_BINARY_DIR}/install")
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/mobwright")

# Builds what is installed, and nothing else.
add_custom_target(mobwright_installed)

# Installs a target as the component mobwright::<name>. Each has its own file, so that one loads without the others.
function(mobwright_install_target target name)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    add_dependencies(mobwright_installed ${target})
    install(TARGETS ${target} EXPORT mobwright-${name} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT mobwright-${name} NAMESPACE mobwright:: DESTINATION "${config_folder}")
endfunction()

# Installs a library, if this build has it, with a file for pkg-config. `requires` names other such files.
function(mobwright_install_library name description requires)
    if(NOT TARGET mobwright_${name})
        return()
    endif()
    mobwright_install_target(mobwright_${name} ${name})
    get_target_property(file mobwright_${name} OUTPUT_NAME)
    if(NOT file)
        set(file mobwright_${name})
    endif()
    file(RELATIVE_PATH headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    configure_file("${templates}/library.pc.in" "${staged}/mobwright-${name}.pc" @ONLY)
    install(FILES "${staged}/mobwright-${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

mobwright_install_library(core "Worlds, saves, packs and recordings" "")
mobwright_install_library(load "Reads game folders" "mobwright-core tomlplusplus pugixml zlib libzstd fmt")
mobwright_install_library(testkit "Scenarios" "mobwright-load")
mobwright_install_library(c "The C API" "")
if(TARGET mobwright)
    mobwright_install_target(mobwright command)
endif()

configure_file("${templates}/mobwright-config.cmake.in" "${staged}/mobwright-config.cmake" @ONLY)
# A program that was written against one release works with every later one.
write_basic_package_version_file("${staged}/mobwright-config-version.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${staged}/mobwright-config.cmake" "${staged}/mobwright-config-version.cmake"
        DESTINATION "${config_folder}")

install(DIRECTORY include/mobwright TYPE INCLUDE)
install(FILES docs/game.schema.json docs/scenario.schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/mobwright")
install(DIRECTORY bindings examples DESTINATION "${CMAKE_INSTALL_DATADIR}/mobwright"
        PATTERN "build" EXCLUDE PATTERN "*.save" EXCLUDE)
install(DIRECTORY docs/ DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/mobwright"
        FILES_MATCHING PATTERN "*.md" PATTERN "*.png" PATTERN "*.svg")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/mobwright" RENAME copyright)

if(PROJECT_IS_TOP_LEVEL)
    include("${templates}/cpack.cmake")
endif()
