# Finds the fenced blocks of Markdown, for the program that is given after this one. That defines:
#   block(language, mark, text, line)  for each block: ```LANGUAGE MARK, its lines, and the number of its fence
#   prose(text)                        for each line outside them

function complain(line, message) {
    printf "%s:%d: error: %s\n", FILENAME, line, message > "/dev/stderr"
    failed = 1
}

# The file that a block names in a comment on its first line, or "".
function file_named(text) {
    if (!match(text, /^(#|\/\/) [A-Za-z][-A-Za-z0-9_\/]*\.[a-z]+\n/)) return ""
    text = substr(text, 1, RLENGTH - 1)
    return substr(text, index(text, " ") + 1)
}

!fence_line && match($0, /^ *```/) {
    fence_line = FNR
    fence_indent = RLENGTH - 3
    fence_text = ""
    fence_language = fence_mark = substr($0, RLENGTH + 1)
    sub(/ .*/, "", fence_language)
    sub(/^[^ ]* */, "", fence_mark)
    next
}
fence_line && /^ *``` *$/ {
    block(fence_language, fence_mark, fence_text, fence_line)
    fence_line = 0
    next
}
fence_line { fence_text = fence_text substr($0, fence_indent + 1) "\n"; next }
{ prose($0) }

END { if (fence_line) complain(fence_line, "this block is never closed") }
