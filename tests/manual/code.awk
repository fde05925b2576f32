# After blocks.awk: writes to `output` one source of all the pages' fragments in the language `wanted`.
# Each is the body of a function, in which the names of the host in code/ are at hand.

function prose(text) {}

function block(language, mark, text, line,    name, place) {
    if (language != wanted || mark ~ /^not-run: / || file_named(text) != "") return
    name = FILENAME
    gsub(/^.*\/|\.md$/, "", name)
    gsub(/[^A-Za-z0-9]/, "_", name)
    name = name "_" line
    while (match(text, /^(#include [^\n]*)?\n/)) {
        includes = includes "#line " ++line " \"" FILENAME "\"\n" substr(text, 1, RLENGTH)
        text = substr(text, RLENGTH + 1)
    }
    place = "#line " (line + 1) " \"" FILENAME "\"\n"
    if (wanted != "cpp") bodies = bodies "{\n" place text "}\n"
    else if (text ~ /^TEST\(/) bodies = bodies place text
    else bodies = bodies "TEST_F(Host, " name ") {\n" place text "}\n"
}

END {
    if (bodies == "") complain(1, "no page has a fragment in " wanted)
    if (failed) exit 1
    if (wanted == "cpp") {
        printf "#include \"manual/code/host.hpp\"\n%snamespace manual {\n%s}\n", includes, bodies > output
    } else if (wanted == "c") {
        printf "#include \"host.h\"\n%svoid run_fragments(mw_world* world) {\n%s}\n", includes, bodies > output
    } else {
        printf "using System;\nusing Mobwright;\npartial class Host {\nvoid RunFragments() {\n%s}\n}\n", bodies > output
    }
}
