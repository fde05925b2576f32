# Fails unless each field and enumerator of the C headers in ${then} has the same place, size and value in ${now}.
cmake_minimum_required(VERSION 3.25)

set(program "#include <stdio.h>\n")
file(GLOB headers RELATIVE "${then}" "${then}/mobwright/*.h")
foreach(header IN LISTS headers)
    file(READ "${then}/${header}" text)
    string(APPEND declarations "${text}")
    string(APPEND program "#include <${header}>\n")
endforeach()
string(REGEX REPLACE "//[^\n]*" "" declarations "${declarations}")
string(REPLACE ";" "," declarations "${declarations}")

string(APPEND program [[
#define FIELD(type, name) \
    printf("%s.%s has %zu bytes at %zu\n", #type, #name, sizeof(((type*)0)->name), offsetof(type, name));
#define VALUE(name) printf("%s is %d\n", #name, name);
int main(void) {
]])
string(REGEX MATCHALL "struct mw_[a-z_]+ {[^}]*}" structs "${declarations}")
foreach(struct IN LISTS structs)
    string(REGEX MATCH "mw_[a-z_]+" type "${struct}")
    string(REGEX MATCHALL "[a-z_0-9]+," fields "${struct}")
    list(TRANSFORM fields REPLACE "(.+)," "FIELD(${type}, \\1)\n")
    string(APPEND program ${fields})
endforeach()
string(REGEX MATCHALL "enum {[^}]*}" enumerations "${declarations}")
string(REGEX MATCHALL "MW_[A-Z_]+" enumerators "${enumerations}")
list(TRANSFORM enumerators REPLACE ".+" "VALUE(\\0)\n")
string(APPEND program ${enumerators} "}\n")
if(NOT structs OR NOT enumerators)
    message(FATAL_ERROR "No structs or no enumerations were found in ${then}")
endif()

file(WRITE "${scratch}.c" "${program}")
foreach(time then now)
    execute_process(COMMAND "${cc}" "-I${${time}}" "${scratch}.c" -o "${scratch}" COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND "${scratch}" OUTPUT_VARIABLE lines COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\n" ";" ${time}_lines "${lines}")
endforeach()
foreach(promised found IN ZIP_LISTS then_lines now_lines)
    if(NOT promised STREQUAL found)
        message(SEND_ERROR "It was promised that ${promised}, and now ${found}. Add only at the end.")
    endif()
endforeach()
