#include "doom/maps.hpp"

namespace mobwright::test {
namespace {

std::string padded(std::string name) {
    name.resize(8);
    return name;
}

std::string long_of(std::size_t value) {
    return shorts({static_cast<int>(value & 0xFFFFU), static_cast<int>(value >> 16U)});
}

}  // namespace

std::string shorts(const std::vector<int>& values) {
    std::string bytes;
    for (const int value : values) bytes += {static_cast<char>(value & 0xFF), static_cast<char>((value >> 8) & 0xFF)};
    return bytes;
}

// Room n has sidedef n. Its corners are vertexes 2n (south) and 2n + 1 (north), and those of the next room.
Lumps Hall::lumps() const {
    std::string placed;
    std::string lines;
    std::string sides;
    std::string vertexes = shorts({0, -breadth / 2, 0, breadth / 2});
    std::string sectors;
    for (const Placed& thing : things) placed += shorts({thing.x, thing.y, thing.facing, thing.type, thing.flags});
    int east = 0;
    int n = 0;
    for (const Room& room : rooms) {
        east += room.width;
        vertexes += shorts({east, -breadth / 2, east, breadth / 2});
        sides += shorts({0, 0}) + padded("-") + padded("STEP") + padded("-") + shorts({n});
        sectors +=
            shorts({room.floor, room.ceiling}) + padded(room.flat) + padded("SKY") + shorts({0, room.type, room.tag});
        const int flags = room.line_flags | (n == 0 ? 1 : 4);
        lines += n == 0 || room.flipped ? shorts({2 * n, 2 * n + 1, flags, room.line_type, room.line_tag, n, n - 1})
                                        : shorts({2 * n + 1, 2 * n, flags, room.line_type, room.line_tag, n - 1, n});
        lines += shorts({2 * n + 1, 2 * n + 3, 1, 0, 0, n, -1}) + shorts({2 * n + 2, 2 * n, 1, 0, 0, n, -1});
        ++n;
    }
    lines += shorts({2 * n + 1, 2 * n, 1, 0, 0, n - 1, -1});
    return {{name, ""},          {"THINGS", placed},     {"LINEDEFS", lines},
            {"SIDEDEFS", sides}, {"VERTEXES", vertexes}, {"SECTORS", sectors}};
}

std::string wad_of(const Lumps& lumps) {
    std::string body;
    std::string directory;
    for (const auto& [name, bytes] : lumps) {
        directory += long_of(12 + body.size()) + long_of(bytes.size()) + padded(name);
        body += bytes;
    }
    return "PWAD" + long_of(lumps.size()) + long_of(12 + body.size()) + body + directory;
}

Result<import::Report> import_into(const load::Scratch& scratch, const std::vector<Lumps>& wads,
                                   const std::string& patch) {
    import::doom::Inputs inputs;
    for (const Lumps& wad : wads)
        inputs.wads.push_back(scratch.write(std::to_string(inputs.wads.size()) + ".wad", wad_of(wad)));
    if (!patch.empty()) inputs.patches.push_back(scratch.write("mod.deh", patch));
    return import::doom::import_game(inputs, scratch.path() / "game", {});
}

Content game_of(const std::vector<Hall>& halls, const std::string& patch, const std::string& more) {
    const load::Scratch scratch;
    std::vector<Lumps> wads;
    wads.reserve(halls.size());
    for (const Hall& hall : halls) wads.push_back(hall.lumps());
    const import::Report report = must(import_into(scratch, wads, patch));
    if (patch.empty()) {
        EXPECT_THAT(load::told(report.warnings), testing::IsEmpty());
    }
    scratch.write("game/more.toml", more);
    return must(load_game(scratch.path() / "game"));
}

const Content& arena() {
    static const Content content =
        game_of({{.rooms = {{.width = 4096, .ceiling = 512}}, .breadth = 4096}}, sturdy_player);
    return content;
}

ActorId Doom::put(const char* kind, double x, double y, double facing, const char* level) {
    return must((*this)->spawn(kind, {.level = level, .at = Point{x, y}, .facing = facing}));
}

void Doom::run(Tick ticks) {
    // A step discards the events that nobody has read.
    count(EventType::fault);
    (*this)->step(ticks);
}

std::vector<double> Doom::steps(ActorId actor, const std::string& state) {
    std::vector<double> lengths;
    for (const Happening& each : events(EventType::state_entered, actor)) {
        if (each.name == state) lengths.push_back(each.amount);
    }
    return lengths;
}

}  // namespace mobwright::test
