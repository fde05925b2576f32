# Fails unless ${library} has its SONAME and exports exactly the functions of the headers, which are those that
# tests/promises lists, and C# imports them too.
cmake_minimum_required(VERSION 3.25)

file(GLOB c_headers "${root}/include/mobwright/*.h")
foreach(header IN LISTS c_headers)
    file(STRINGS "${header}" lines REGEX "^MW_API ")
    string(APPEND declared "${lines}")
endforeach()
string(REGEX MATCHALL "mw_[a-z_]+[(]" declared "${declared}")
string(REPLACE "(" "" declared "${declared}")
list(SORT declared)

execute_process(COMMAND "${nm}" --dynamic --defined-only --format=posix "${library}"
                OUTPUT_VARIABLE exported COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE " [^\n]*\n" ";" exported "${exported}")
list(FILTER exported INCLUDE REGEX .)
list(SORT exported)
if(NOT declared OR NOT exported STREQUAL declared)
    message(SEND_ERROR "The headers declare ${declared}\nThe library exports ${exported}")
endif()

file(GLOB lists "${root}/tests/promises/*/symbols.txt")
foreach(list IN LISTS lists)
    file(STRINGS "${list}" names)
    list(APPEND promised ${names})
endforeach()
foreach(name IN LISTS promised)
    if(NOT name IN_LIST exported)
        message(SEND_ERROR "${name} is promised, and is no longer exported. Put it back.")
    endif()
endforeach()
foreach(name IN LISTS exported)
    if(NOT name IN_LIST promised)
        message(SEND_ERROR "${name} is new. If it is to be kept for good, run 'tests/promises/seal tests/promises/N', "
                           "where N is the folder of the coming release; make that folder if need be.")
    endif()
endforeach()

execute_process(COMMAND "${objdump}" -p "${library}" OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
if(NOT headers MATCHES "SONAME +libmobwright[.]so[.]1\n")
    message(SEND_ERROR "The SONAME is not libmobwright.so.1")
endif()

file(GLOB importers "${root}/bindings/csharp/Interop/Native*.cs")
foreach(importer IN LISTS importers)
    file(READ "${importer}" text)
    string(APPEND imports "${text}")
endforeach()
list(REMOVE_ITEM declared mw_event_name)  # An enumeration of C# knows its own names.
list(REMOVE_ITEM declared mw_create_pace mw_advance)  # Its FixedStep is plain arithmetic.
foreach(name IN LISTS declared)
    if(NOT imports MATCHES " ${name}[(]")
        message(SEND_ERROR "The C# binding lacks ${name}")
    endif()
endforeach()
