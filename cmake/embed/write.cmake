# Writes the source for mobwright_embed. Every byte is escaped, so no contents can end a literal early.
function(literal_of hex result)
    string(LENGTH "${hex}" digits)
    math(EXPR bytes "${digits} / 2")
    string(REPEAT ".." 28 one_line)
    string(REGEX REPLACE "(${one_line})" "\\1\"\n        \"" text "${hex}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" text "${text}")
    set(${result} "{\"${text}\", ${bytes}}" PARENT_SCOPE)
endfunction()

set(rows "")
foreach(path IN LISTS paths)
    string(HEX "${path}" hex)
    literal_of("${hex}" name)
    file(READ "${folder}/${path}" hex HEX)
    literal_of("${hex}" contents)
    string(APPEND rows "        File{${name},\n        ${contents}},\n")
endforeach()
list(LENGTH paths count)

file(WRITE "${source}" "// Made by mobwright_embed.
#include \"embedded/${symbol}.hpp\"

#include <array>

std::span<const mobwright::embedded::File> mobwright::embedded::${symbol}() {
    static constexpr std::array<File, ${count}> files{
${rows}    };
    return files;
}
")
