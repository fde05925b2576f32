# The tarball and the .deb that `./dev package` makes.
set(CPACK_GENERATOR TGZ)
find_program(MOBWRIGHT_SHLIBDEPS dpkg-shlibdeps)
if(MOBWRIGHT_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
string(TOLOWER "mobwright-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_VENDOR "The Mobwright authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The maintainer that the packages name")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "runtime for a game's creatures")
set(CPACK_PACKAGE_DESCRIPTION "Mobwright runs their timers, states, status effects, targets and deaths.
This package holds the libraries, their headers and the mobwright command.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# What the binaries load is worked out from them. The static libraries need these to be linked.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(TARGET mobwright_load)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libtomlplusplus-dev (>= 3.3), libpugixml-dev, zlib1g-dev, libzstd-dev, libfmt-dev")
endif()

include(CPack)
