# After blocks.awk: writes each block of a page to `folder`/LINE, and lists them as LINE|LANGUAGE|FILE|MARK.

function prose(text) {}

function block(language, mark, text, line) {
    printf "%s", text > (folder "/" line)
    close(folder "/" line)
    print line "|" language "|" file_named(text) "|" mark
}

END { exit failed }
