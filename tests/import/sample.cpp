#include "sample.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <fstream>
#include <random>
#include <sstream>
#include <vector>

namespace mobwright::test {
namespace {

namespace fs = std::filesystem;

struct Creature {
    std::string_view name{};
    std::string_view tile{};
    int level = 10;
    int hp = 1000;
    int atk = 1;
    int def = 20;
    std::string_view size = "1,1";
    std::string ai{};
    std::string more{};
};

std::string xml(const Creature& c) {
    return fmt::format(R"(<creature name="{}">
  <type class="beast" subclass="plain" tileid="{}"/>
  <attributes>
    <atk value="{}"/> <def value="{}"/> <hp value="{}"/> <speed value="0.5"/> <size value="{}"/>
  </attributes>
  <level value="{}"/> <experience value="100"/> <respawn value="900"/>
  <ai>{}</ai>
  {}
</creature>
)",
                       c.name, c.tile.empty() ? "-1" : c.tile, c.atk, c.def, c.hp, c.size, c.level, c.ai, c.more);
}

std::string profile(std::string_view name, std::string_view params = {}) {
    return params.empty() ? fmt::format(R"(<profile name="{}"/>)", name)
                          : fmt::format(R"(<profile name="{}" params="{}"/>)", name, params);
}

std::string drop(std::string_view item, std::string_view quantity, std::string_view percent) {
    return fmt::format(R"(<item value="{}" quantity="{}" probability="{}"/>)", item, quantity, percent);
}

std::string file_of(std::string_view tag, std::string_view body) {
    return fmt::format("<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<{0} xmlns=\"stendhal\">\n{1}</{0}>\n", tag,
                       body);
}

std::string creatures() {
    const std::string offensive = profile("offensive");
    std::string hoard;
    for (const char* item : {"ham", "meat", "apple", "cheese", "potion", "beer"}) hoard += drop(item, "[1,1]", "100");
    const std::vector<Creature> all{
        {.name = "rat",
         .tile = "beast.png:0",
         .level = 0,
         .hp = 20,
         .def = 5,
         .ai = offensive + profile("patrolling"),
         .more = "<description>A rat.</description><corpse name=\"small\"/><drops>" + drop("money", "[2,6]", "60.0") +
                 drop("poison", "[1,1]", "10.0") + "</drops>"},
        {.name = "snake", .level = 3, .hp = 40, .atk = 67, .ai = offensive + profile("poisonous", "100,poison")},
        {.name = "white rat", .level = 1, .ai = profile("rare")},
        {.name = "post",
         .hp = 1'000'000'000,
         .ai = profile("gandhi"),
         .more = R"(<abilities><susceptibility type="fire" value="2"/></abilities>)"},
        {.name = "ox", .tile = "beast.png:1", .size = "3,2"},
        {.name = "boxer", .atk = 12},
        {.name = "brute", .level = 30, .atk = 200},
        {.name = "salamander", .level = 30, .atk = 200, .more = R"(<abilities><damage type="fire"/></abilities>)"},
        {.name = "viper", .atk = 0, .ai = profile("poisonous", "40,poison")},
        {.name = "hoarder", .more = "<drops>" + hoard + drop("dagger", "[1,1]", "0.0001") + "</drops>"},
        {.name = "troll", .ai = profile("heal", "5,50")},
        {.name = "leech", .atk = 200, .ai = profile("lifesteal", "0.5")},
        {.name = "sorcerer", .atk = 12, .ai = profile("status_attackers", "ConfuseStatus,20;ShockStatus,20;")},
        {.name = "wolf", .ai = offensive},
        {.name = "watchman", .ai = profile("patrolling")},
        {.name = "hare", .ai = profile("coward")},
        {.name = "oaf", .ai = profile("stupid coward")},
        {.name = "bully", .ai = offensive + profile("attack weakest")},
        {.name = "sniper", .level = 30, .atk = 200, .ai = profile("archer")},
        {.name = "bowman", .ai = offensive + profile("archer", "5") + profile("coward")},
        {.name = "wyrm", .ai = offensive + profile("strategy", "archer(9),attack weakest,dual attack")},
        {.name = "shifter", .ai = offensive + profile("strategy", ",outfit_changer(attack_weakest;a;b),")},
        {.name = "b\xE9te d'or", .ai = R"(<says><noise state="idle" value="It's &quot;me&quot; \ #1"/></says>)"},
    };
    std::string body;
    for (const Creature& creature : all) body += xml(creature);
    return file_of("creatures", body + R"(<creature name="elk" condition="stendhal.christmas"/>)" + '\n');
}

std::string item(std::string_view name, std::string_view type, std::string_view java, std::string_view attributes,
                 std::string_view more = {}) {
    return fmt::format(R"(<item name="{}">
  <type class="{}"/> <implementation class-name="item.{}"/>
  <attributes>{}</attributes>{}
</item>
)",
                       name, type, java, attributes, more);
}

std::string figure(std::string_view name, const auto& value) { return fmt::format(R"(<{} value="{}"/>)", name, value); }

std::string dose(int total, int each, int turns) {
    return figure("amount", total) + figure("regen", each) + figure("frequency", turns) + figure("quantity", 1);
}

std::string items() {
    const std::string stack = figure("quantity", 1);
    const auto resists = [](std::string_view type, double share) {
        return fmt::format(R"(<status_resist type="{}" value="{}"/>)", type, share);
    };
    std::string body;
    for (const std::string& one : {
             item("money", "money", "Money", stack),
             item("meat", "food", "Food", dose(60, 5, 20)),
             item("ham", "food", "Food", dose(80, 6, 20)),
             item("cheese", "food", "Food", dose(20, 1, 15)),
             item("apple", "food", "Food", dose(20, 3, 12)),
             item("beer", "drink", "Drink", dose(6, 1, 5)),
             item("potion", "drink", "Drink", dose(100, 100, 1)),
             item("poison", "drink", "Drink", dose(-40, -2, 30)),
             item("greater poison", "drink", "Drink", dose(-60, -3, 15)),
             item("mega poison", "drink", "Drink", dose(-500, -30, 10)),
             item("antidote", "drink", "StatusHealer", dose(400, 0, 1) + figure("immunization", "poisoned")),
             item("sedative", "drink", "StatusHealer", dose(400, 1, 1) + figure("immunization", "shocked")),
             item("dagger", "sword", "Item", figure("atk", 8) + figure("rate", 3)),
             item("short sword", "sword", "Item", figure("atk", 12) + figure("rate", 5) + figure("def", 1)),
             item("great sword", "sword", "Item", figure("atk", 40) + figure("rate", 5)),
             item("bow", "ranged", "Item", figure("atk", 12) + figure("range", 3)),
             item("arrow", "ammunition", "StackableItem", figure("atk", 1) + figure("range", 2) + stack),
             item("leather armor", "armor", "Item", figure("def", 3)),
             item("cape", "cloak", "Item", figure("def", 2), R"(<susceptibility type="fire" value="0.5"/>)"),
             item("cap", "helmet", "Item", figure("def", 7)),
             item("ice shield", "shield", "StatusResistantItem", figure("def", 40) + resists("poisoned", 0.5)),
             item("antivenom ring", "ring", "StatusResistantItem", resists("poisoned", 0.5)),
             item("insulated ring", "ring", "StatusResistantItem", resists("shocked", 0.66)),
             item("emerald ring", "ring", "RingOfLife", figure("undroppableondeath", 1)),
             item("key", "key", "Item", ""),
             item("dice", "misc", "Dice", ""),
             item("summon scroll", "scroll", "SummonScroll", stack),
             item("brute scroll", "scroll", "SummonScroll", figure("infostring", "brute")),
             item("summon pet scroll", "scroll", "SummonPetScroll", stack),
             item("home scroll", "scroll", "MarkedScroll", figure("infostring", "0_east 2 3")),
         }) {
        body += one;
    }
    return file_of("items", body);
}

constexpr std::string_view zones = R"(<zone name="arena" file="arena.tmx"/>
<zone name="den" file="den.tmx"/>
<zone name="int_afterlife" file="room.tmx"/>
<zone name="0_west" level="0" x="100" y="200" file="Level 0/west.tmx">
  <attributes><parameter name="file" condition="stendhal.easter">easter.tmx</parameter></attributes>
  <configurator class-name="maps.Baker"/>
</zone>
<zone name="0_east" level="0" x="106" y="201" file="room.tmx"/>
<zone name="-1_cave" level="-1" x="99" y="200" file="cave.tmx"/>
<zone name="hall" file="room.tmx">
  <portal x="0" y="0" ref="plain"><destination zone="vault" ref="landing"/></portal>
  <portal x="2" y="0" ref="grown-ups"><destination zone="vault" ref="landing"/>
    <implementation class-name="portal.LevelCheckingPortal">
      <parameter name="minimum-level">5</parameter> <parameter name="rejected">You're too
        young.</parameter>
    </implementation></portal>
  <portal x="4" y="0" ref="keyed"><destination zone="vault" ref="landing"/>
    <implementation class-name="portal.KeyedPortal">
      <parameter name="key">key</parameter> <parameter name="quantity">2</parameter>
    </implementation></portal>
  <portal x="0" y="4" ref="toll"><destination zone="vault" ref="landing"/>
    <implementation class-name="portal.KeyDestroyingDoor"><parameter name="key">key</parameter></implementation>
  </portal>
  <portal x="4" y="4" ref="house"><destination zone="vault" ref="landing"/>
    <implementation class-name="portal.HousePortal"/></portal>
</zone>
<zone name="vault" file="room.tmx">
  <portal x="3" y="2" ref="landing"><implementation class-name="portal.OneWayPortalDestination"/></portal>
</zone>
)";

/// `#` blocks and `+` protects. `r` spawns a rat and `O` an ox, `s` is a sheep and `b` its food, and `<` and `>` are
/// stairs up and down.
std::string map(const std::vector<std::string>& rows) {
    const auto layer = [&](std::string_view name, const std::map<char, int>& gids) {
        std::string cells;
        for (const std::string& row : rows) {
            for (const char cell : row) cells += fmt::format("{},", gids.contains(cell) ? gids.at(cell) : 0);
        }
        cells.pop_back();
        return fmt::format(R"(<layer name="{}" width="{}" height="{}"><data encoding="csv">{}</data></layer>)", name,
                           rows[0].size(), rows.size(), cells) +
               '\n';
    };
    std::string text =
        fmt::format(R"(<map orientation="orthogonal" width="{}" height="{}")", rows[0].size(), rows.size()) +
        " tilewidth=\"32\" tileheight=\"32\">\n";
    int first = 1;
    for (const char* image : {"collision", "creature/beast", "portal", "creature/sheep", "item/sheepfood"}) {
        text += fmt::format(R"(<tileset firstgid="{0}" name="{1}" tilewidth="32" tileheight="32">)"
                            R"(<image source="../tileset/logic/{1}.png"/></tileset>)",
                            first, image) +
                '\n';
        first += 10;
    }
    return text + layer("objects", {{'r', 11}, {'O', 12}, {'<', 23}, {'>', 24}, {'s', 31}, {'b', 41}}) +
           layer("collision", {{'#', 1}}) + layer("protection", {{'+', 1}}) + "</map>\n";
}

/// 40 by 30 and open, but for a protected tile at 2, 2 and a walled cell around 35, 5.
std::string arena() {
    std::vector<std::string> rows(30, std::string(40, '.'));
    rows[2][2] = '+';
    rows[4].replace(34, 3, "###");
    rows[5].replace(34, 3, "#.#");
    rows[6].replace(34, 3, "###");
    return map(rows);
}

}  // namespace

void put(const fs::path& path, std::string_view contents) {
    fs::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << contents;
}

std::string slurp(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

Sample::Sample() {
    std::random_device device;
    do {
        root = fs::temp_directory_path() / fmt::format("mobwright-import-{}", device());
    } while (!fs::create_directory(root));

    for (const char* sort : {"creatures", "items", "zones"}) {
        files[fmt::format("conf/{}.xml", sort)] = file_of("groups", fmt::format("<group uri=\"{}/all.xml\"/>\n", sort));
    }
    files["conf/creatures/all.xml"] = creatures();
    files["conf/items/all.xml"] = items();
    files["conf/zones/all.xml"] = file_of("zones", zones);
    files["tiled/arena.tmx"] = arena();
    files["tiled/room.tmx"] = map(std::vector<std::string>(5, "....."));
    files["tiled/cave.tmx"] = map({"....", "..<.", "...."});
    files["tiled/Level 0/west.tmx"] = map({"......", ".>....", "......", ".....#", "......"});
    files["tiled/den.tmx"] = map({
        "r...........#................",
        "............#................",
        "............#................",
        "............#..........O.....",
        "............#................",
        ".............................",
        "s...b.......#................",
    });
}

Sample::~Sample() {
    std::error_code ignored;
    fs::remove_all(root, ignored);
}

void Sample::replace(const std::string& file, std::string_view old, std::string_view with) {
    std::string& text = files.at(file);
    const std::size_t at = text.find(old);
    ASSERT_NE(at, std::string::npos) << old;
    text.replace(at, old.size(), with);
}

void Sample::write() const {
    fs::remove_all(data());
    for (const auto& [name, contents] : files) put(data() / name, contents);
}

Result<import::Report> Sample::run(const import::Options& options) const {
    write();
    return import::stendhal(data(), game(), options);
}

}  // namespace mobwright::test
