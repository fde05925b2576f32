# Reads the table whose first heading is "row", and prints an SVG of the rows that have a floor or a goal.
# Each is placed by how many times better it is than its floor, so that all the floors make one line.
BEGIN {
    FS = "|"
    width = 860; top = 78; pitch = 24
    floor_x = 560; per_doubling = 62; most_doublings = 3
    ink = "#1f2328"; grey = "#59636e"; rule = "#d1d9e0"; meets = "#0969da"; misses = "#bc4c00"
}

function fail(message) {
    printf "%s:%d: error: %s\n", FILENAME, FNR, message > "/dev/stderr"
    failed = 1
    exit 1
}

function trimmed(cell) {
    gsub(/^[ \t]+|[ \t\r]+$|`/, "", cell)
    return cell
}

function number(cell) {
    gsub(/,/, "", cell)
    if (!match(cell, /[0-9]+([.][0-9]+)?/) || substr(cell, RSTART, RLENGTH) + 0 == 0) {
        fail("'" cell "' has no number above 0")
    }
    return substr(cell, RSTART, RLENGTH) + 0
}

function unit(cell) {
    sub(/^[^0-9]*[0-9.,]+ */, "", cell)
    return cell
}

# How many times the figure must be doubled or halved to be the bound; positive if it is the better of the two.
function doublings(figure, bound) {
    if (unit(figure) != unit(bound)) fail("'" figure "' and '" bound "' must have the same unit")
    if (!index(bound, "≥") && !index(bound, "≤")) fail("'" bound "' must begin with ≥ or ≤")
    return (index(bound, "≥") ? 1 : -1) * log(number(figure) / number(bound)) / log(2)
}

function beyond(place) { return place > most_doublings || place < -most_doublings }

function x_of(place) {
    if (beyond(place)) place = (place > 0 ? 1 : -1) * (most_doublings + 0.25)
    return floor_x + place * per_doubling
}

function text(x, y, anchor, colour, words) {
    gsub(/&/, "\\&amp;", words)
    gsub(/</, "\\&lt;", words)
    if (words == "") return
    printf "<text x=\"%.0f\" y=\"%d\" text-anchor=\"%s\" fill=\"%s\">%s</text>\n", x, y + 4, anchor, colour, words
}

function line(x1, y1, x2, y2, colour, thickness) {
    printf "<path d=\"M%.0f %dL%.0f %d\" stroke=\"%s\" stroke-width=\"%d\"/>\n", x1, y1, x2, y2, colour, thickness
}

function mark(x, y, path, fill, stroke) {
    printf "<path d=\"M%.0f %d%s\" fill=\"%s\" stroke=\"%s\" stroke-width=\"2\"/>\n", x, y, path, fill, stroke
}

function dot(x, y) { mark(x, y, "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0", meets, meets) }
function cross(x, y) { mark(x, y, "m-5 -5l10 10m0 -10l-10 10", "none", misses) }
function diamond(x, y) { mark(x, y, "m0 -7l7 7l-7 7l-7 -7z", "none", grey) }

function draw_legend(y) {
    dot(24, y); text(36, y, "start", ink, "meets its floor")
    cross(164, y); text(176, y, "start", ink, "misses it")
    diamond(264, y); text(278, y, "start", ink, "goal")
    text(width - 16, y, "end", grey, "A row with no floor is drawn against its goal.")
}

function draw_axis(bottom,    place, x) {
    for (place = -most_doublings; place <= most_doublings; place++) {
        x = x_of(place)
        line(x, top - 14, x, bottom, place ? rule : ink, place ? 1 : 2)
        text(x, top - 26, "middle", place ? grey : ink, place ? 2 ^ (place < 0 ? -place : place) "×" : "floor")
    }
    text(floor_x - 16, bottom + 16, "end", grey, "← times worse than the floor")
    text(floor_x + 16, bottom + 16, "start", grey, "times better →")
    text(250, top - 26, "end", grey, "today")
    text(330, top - 26, "end", grey, "floor")
    text(width - 16, top - 26, "end", grey, "goal")
}

function draw_row(row,    y, x) {
    y = top + (row - 1) * pitch
    x = x_of(places[row])
    text(16, y, "start", ink, names[row])
    text(250, y, "end", ink, ratios[row])
    text(330, y, "end", grey, floors[row])
    text(width - 16, y, "end", grey, goals[row])
    line(floor_x, y, x, y, places[row] < 0 ? misses : meets, 2)
    if (goals[row] != "") diamond(x_of(goal_places[row]), y)
    if (places[row] < 0) cross(x, y); else dot(x, y)
    if (beyond(places[row])) text(x + (places[row] < 0 ? -14 : 14), y, "middle", ink, places[row] < 0 ? "«" : "»")
}

!/^\|/ { in_table = 0 }

in_table && !/^\|-/ {
    if (NF != 9) fail("a row must have seven cells")
    bound = trimmed($7) != "" ? trimmed($7) : trimmed($8)
    if (bound == "") next
    rows++
    names[rows] = trimmed($2); ratios[rows] = trimmed($6); floors[rows] = trimmed($7); goals[rows] = trimmed($8)
    places[rows] = doublings(ratios[rows], bound)
    if (goals[rows] != "") goal_places[rows] = doublings(goals[rows], bound)
}

/^\| *row *\|/ { in_table = 1 }

# The plot brings its own white ground, so it reads the same on a light page and a dark one.
END {
    if (failed) exit 1
    if (!rows) fail("there is no table whose first heading is 'row'")
    bottom = top + rows * pitch - 10
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" viewBox=\"0 0 %d %d\"", width, width, bottom + 36
    print " role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\">"
    print "<title>Each benchmark against its floor and its goal. bench/plot draws it from performance.md.</title>"
    printf "<rect width=\"%d\" height=\"%d\" rx=\"8\" fill=\"#fff\"/>\n", width, bottom + 36
    for (row = 1; row <= rows; row += 2) {
        printf "<rect x=\"8\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#f3f5f7\"/>\n", \
            top + (row - 1.5) * pitch, width - 16, pitch
    }
    draw_legend(22)
    draw_axis(bottom)
    for (row = 1; row <= rows; row++) draw_row(row)
    print "</svg>"
}
