#include "content/digest.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "content/terrain.hpp"

namespace mobwright::content {
namespace {

constexpr bool is_blank(char sign) { return sign == ' ' || sign == '\t' || sign == '\r'; }

template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        visit(line.substr(0, line.find_last_not_of(" \t\r") + 1));
    }
}

/// A tab goes to the next multiple of four, as it does in a script.
std::size_t indent_of(std::string_view line) {
    std::size_t width = 0;
    for (const char sign : line.substr(0, line.find_first_not_of(" \t"))) width += sign == '\t' ? 4 - width % 4 : 1;
    return width;
}

void squeeze(std::string_view line, std::string& into) {
    into.clear();
    bool quoted = false;
    bool spaced = false;
    for (const char sign : line) {
        if (!quoted && sign == '#') break;
        if (!quoted && is_blank(sign)) {
            spaced = !into.empty();
            continue;
        }
        if (spaced) into += ' ';
        spaced = false;
        quoted = quoted != (sign == '\'');
        into += sign;
    }
}

}  // namespace

std::uint64_t terrain_of(const Level& level) {
    Digest digest;
    digest.whole(static_cast<std::uint64_t>(level.width)).whole(base::hash_of(std::as_bytes(std::span(level.cells))));
    for (const Sector& sector : level.plan.sectors) digest.number(sector.floor).number(sector.ceiling);
    for (const Edge& line : level.plan.lines) {
        digest.point({line.x1, line.y1}).point({line.x2, line.y2});
        digest.whole(line.front).whole(line.back).whole(line.flags);
    }
    return digest.value();
}

Digest& Digest::script(std::string_view words) {
    std::vector<std::size_t> indents;
    std::string plain;
    for_each_line(words, [&](std::string_view line) {
        squeeze(line, plain);
        if (plain.empty()) return;
        const std::size_t indent = indent_of(line);
        while (!indents.empty() && indents.back() >= indent) indents.pop_back();
        whole(indents.size()).text(plain);
        indents.push_back(indent);
    });
    return *this;
}

Digest& Digest::node(const Node& node) {
    whole(static_cast<unsigned>(node.type)).text(node.key).number(node.number).whole(node.flag ? 1 : 0);
    if (node.key == "rows") {
        for_each_line(node.text, [&](std::string_view row) { text(row); });
    } else if (node.type == NodeType::text) {
        node.text.find('\n') == std::string::npos ? text(node.text) : script(node.text);
    }
    for (const Node& child : node.children) this->node(child);
    return whole(node.children.size());
}

void take_fingerprint(const Source& source, Game& game) {
    Digest digest;
    digest.node(source.root);
    for (Level& level : game.levels) digest.whole(level.terrain = terrain_of(level));
    // The order in which the maps were read makes no difference to a sum.
    std::uint64_t maps = 0;
    for (const Map& map : source.maps) {
        Digest objects;
        objects.text(map.path);
        for (const MapObject& object : map.objects)
            objects.whole(object.id).text(object.name).text(object.kind).point(object.at).node(object.properties);
        maps += objects.value();
    }
    game.fingerprint = digest.whole(maps).value();
}

}  // namespace mobwright::content
