# The C API, as the shared library libmobwright. It holds the static libraries, and exports only its own functions.
mobwright_sources(capi_sources src/capi)
if(MOBWRIGHT_CORE_ONLY)
    list(FILTER capi_sources EXCLUDE REGEX "/src/capi/files/[^/]*$")
endif()
add_library(mobwright_c SHARED ${capi_sources})
add_library(mobwright::c ALIAS mobwright_c)
mobwright_own(mobwright_c)
mobwright_link(mobwright_c PRIVATE mobwright::testkit mobwright::load mobwright::core)
target_compile_definitions(mobwright_c PRIVATE MOBWRIGHT_VERSION="${PROJECT_VERSION}")

# No release breaks a program that was built for an earlier one, so the SONAME stays libmobwright.so.1.
# The prefix is kept on Windows too, where mobwright.dll would be the name of the C# assembly.
set_target_properties(mobwright_c PROPERTIES
    OUTPUT_NAME mobwright PREFIX lib IMPORT_PREFIX lib EXPORT_NAME c SOVERSION 1 VERSION 1.${PROJECT_VERSION}
    INTERFACE_COMPILE_FEATURES "" CXX_VISIBILITY_PRESET hidden)

if(APPLE)
    target_link_options(mobwright_c PRIVATE "LINKER:-exported_symbol,_mw_*")
elseif(NOT WIN32)
    set(capi_exports "${mobwright_SOURCE_DIR}/src/capi/exports.map")
    target_link_options(mobwright_c PRIVATE "LINKER:--version-script=${capi_exports}")
    set_property(TARGET mobwright_c PROPERTY LINK_DEPENDS "${capi_exports}")
endif()
