# After blocks.awk: checks that each relative link of the pages leads to a file, and to a heading if it names one.

function block(language, mark, text, line) {}

# As GitHub makes them: a heading that repeats an earlier one is numbered.
function add_anchor(heading,    anchor, earlier) {
    sub(/^#+ +/, "", heading)
    gsub(/\]\([^)]*\)/, "", heading)
    anchor = tolower(heading)
    gsub(/[^-a-z0-9_ ]/, "", anchor)
    gsub(/ /, "-", anchor)
    earlier = anchors[FILENAME "#" anchor]++
    if (earlier) anchors[FILENAME "#" anchor "-" earlier] = 1
}

function resolve(path,    folder) {
    if (path == "") return FILENAME
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    while (sub(/^\.\.\//, "", path)) {
        if (!sub(/[^\/]+\/$/, "", folder)) return ""
    }
    return folder path
}

function prose(text,    target) {
    if (text ~ /^#+ /) add_anchor(text)
    gsub(/`[^`]*`/, "", text)
    while (match(text, /\]\([^)]*\)/)) {
        target = substr(text, RSTART + 2, RLENGTH - 3)
        text = substr(text, RSTART + RLENGTH)
        if (target ~ /^[a-z]+:/) continue
        split(target "#", parts, "#")
        places[++links] = FILENAME ":" FNR ": error: the link to '" target "'"
        files[links] = resolve(parts[1])
        headings[links] = parts[2]
    }
}

function exists(path) { return path ~ /^[-A-Za-z0-9_.\/]+$/ && system("test -e './" path "'") == 0 }

END {
    for (link = 1; link <= links; link++) {
        if (!exists(files[link])) fault = "leads to no file"
        else if (headings[link] != "" && !((files[link] "#" headings[link]) in anchors)) fault = "leads to no heading"
        else continue
        print places[link], fault > "/dev/stderr"
        failed = 1
    }
    print links + 0, "links"
    exit failed || !links
}
