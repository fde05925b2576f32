// The reference and the schemas name all that the code has, and nothing else.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include "base/events.hpp"
#include "content/builtins.hpp"
#include "content/hooks.hpp"
#include "content/keys.hpp"
#include "mobwright/events.hpp"
#include "rules/refusal.hpp"

namespace mobwright {
namespace {

namespace keys = content::keys;
using Json = nlohmann::json;
using Words = std::set<std::string>;

std::string read(const std::string& path) {
    std::ifstream file(MOBWRIGHT_SOURCE_DIR "/" + path);
    EXPECT_TRUE(file) << path;
    return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

Words code_in(const std::string& markdown) {
    const std::vector<std::string> parts = split(markdown, '`');
    Words code;
    for (std::size_t at = 1; at < parts.size(); at += 2) code.insert(parts[at]);
    return code;
}

Words words_in(std::string code) {
    std::ranges::replace_if(code, [](char c) { return (c < 'a' || c > 'z') && c != '_' && c != ':'; }, ' ');
    const std::vector<std::string> parts = split(code, ' ');
    return {parts.begin(), parts.end()};
}

/// From the heading that begins so to the next one.
std::string section(const std::string& page, const std::string& heading) {
    const std::string text = read("docs/" + page);
    const std::size_t start = text.find("# " + heading);
    if (start == std::string::npos) return {};
    return text.substr(start, text.find("\n##", start) - start);
}

/// For each table whose first column has that title, the code in that column.
std::vector<Words> tables(const std::string& markdown, const std::string& title) {
    std::vector<Words> found;
    bool inside = false;
    for (const std::string& line : split(markdown, '\n')) {
        if (line.starts_with("| " + title + " |")) found.emplace_back();
        inside = line.starts_with("| " + title + " |") || (inside && line.starts_with("|"));
        if (inside) found.back().merge(code_in(split(line, '|').at(1)));
    }
    return found;
}

Words listed(const std::string& markdown, const std::string& title) {
    Words all;
    for (Words& table : tables(markdown, title)) all.merge(table);
    return all;
}

Words names_of(const content::Keys& table) { return {table.names.begin(), table.names.end()}; }

/// Each must have a description.
Words properties_of(const Json& schema) {
    Words names;
    for (const auto& [name, property] : schema.at("properties").items()) {
        names.insert(name);
        EXPECT_NE(property.value("description", ""), "") << name;
    }
    return names;
}

/// What only one of the two has, in words.
std::string mismatch(const Words& code, const Words& document) {
    std::string text;
    for (const std::string& word : code) text += document.contains(word) ? "" : "'" + word + "' is not documented. ";
    for (const std::string& word : document) text += code.contains(word) ? "" : "'" + word + "' is not in the code. ";
    return text;
}

struct Described {
    const content::Keys& keys;
    const char* definition;  ///< In the schema.
    const char* heading;     ///< In content.md.
    const char* row = "";    ///< For one with no table of its own, the key whose row describes it.
};

constexpr std::array described{
    Described{keys::game, "game", "`[game]`"},
    Described{keys::sleep, "sleep", "Sleep", "sleep"},
    Described{keys::limits, "limits", "`[game]`", "limits"},
    Described{keys::var, "var", "Stats and vars"},
    Described{keys::kind, "kind", "`[kind."},
    Described{keys::body, "body", "`[kind.", "body"},
    Described{keys::senses, "senses", "`[kind.", "senses"},
    Described{keys::respawn, "respawn", "`[kind.", "respawn"},
    Described{keys::down, "down", "`[kind.", "down"},
    Described{keys::effect, "effect", "`[effect."},
    Described{keys::stack, "stack", "`[effect.", "stack"},
    Described{keys::ability, "ability", "`[ability."},
    Described{keys::item, "item", "`[ability."},
    Described{keys::channel, "channel", "`[ability.", "channel"},
    Described{keys::pool, "pool", "`[pool."},
    Described{keys::row, "row", "`[pool.", "each_of"},
    Described{keys::difficulty, "difficulty", "`[difficulty."},
    Described{keys::level, "level", "`[level."},
    Described{keys::actor, "actor", "`[level.", "actors"},
    Described{keys::saves, "saves", "`[saves]`"},
    Described{keys::sorts, "sorts", "`[saves]`", "rename"},
};

/// The words that are set as code in that key's row, or in all of a section that has no such row.
Words mentioned(std::string markdown, const std::string& key) {
    if (const std::size_t row = markdown.find("\n| `" + key + "` |"); row != std::string::npos)
        markdown = markdown.substr(row, markdown.find('\n', row + 1) - row);
    Words words;
    for (const std::string& code : code_in(markdown)) words.merge(words_in(code));
    return words;
}

TEST(Reference, ThisTestKnowsEveryTableOfKeys) {
    const auto declares = [](const std::string& line) { return line.starts_with("inline constexpr Keys "); };
    EXPECT_EQ(std::ranges::count_if(split(read("src/content/keys.hpp"), '\n'), declares), 1 + std::ssize(described));
}

TEST(Reference, HasEveryKey) {
    Words headings;
    for (const std::string& line : split(read("docs/content.md"), '\n')) {
        if (!line.starts_with("## ")) continue;
        for (const std::string& code : code_in(line)) headings.insert(code.substr(1, code.find_first_of(".]") - 1));
    }
    EXPECT_EQ(mismatch(names_of(keys::top), headings), "");
    for (const Described& each : described) {
        const std::string text = section("content.md", each.heading);
        const Words names = names_of(each.keys);
        if (*each.row != '\0') {
            const Words words = mentioned(text, each.row);
            for (const std::string& name : names) EXPECT_TRUE(words.contains(name)) << each.row << "." << name;
        } else {
            // An item's second table adds to the one that it shares with an ability.
            const Words rows = &each.keys == &keys::ability ? tables(text, "key").at(0) : listed(text, "key");
            EXPECT_EQ(mismatch(names, rows), "") << each.keys.table;
        }
    }
}

TEST(Reference, HasEveryHook) {
    Words hooks;
    for (const content::HookSpec& spec : content::hook_specs)
        hooks.insert(std::string(spec.group) + "." + std::string(spec.name));
    Words rows;
    for (const std::string& row : listed(read("docs/scripts.md"), "hook"))
        rows.insert(row.substr(0, row.find('.', row.find('.') + 1)));
    EXPECT_EQ(mismatch(hooks, rows), "");
}

TEST(Reference, HasEveryFunctionWithItsOptions) {
    Words functions;
    for (const content::Signature& signature : content::signatures()) {
        const std::string name(signature.name);
        functions.insert(name);
        for (const content::Parameter& parameter : signature.parameters) {
            if (parameter.need >= content::Need::option)
                functions.insert(name + " " + std::string(parameter.name) + ":");
        }
    }
    Words rows;
    for (const std::string for_stories : {"events", "view"}) {
        if (read("docs/testing.md").find("`" + for_stories + "(") != std::string::npos) rows.insert(for_stories);
    }
    for (const std::string& call : listed(read("docs/scripts.md"), "function")) {
        const std::string name = call.substr(0, call.find('('));
        rows.insert(name);
        for (const std::string& word : words_in(call)) {
            if (word.ends_with(':')) rows.insert(name + " " + word);
        }
    }
    EXPECT_EQ(mismatch(functions, rows), "");
}

TEST(Reference, HasEveryField) {
    Words fields;
    for (const content::Field& field : content::fields()) fields.emplace(field.name);
    EXPECT_EQ(mismatch(fields, listed(read("docs/scripts.md"), "field")), "");
}

TEST(Reference, HasEveryRefusal) {
    Words reasons;
    for (const rules::Reason& reason : std::span(rules::reasons).subspan(1)) reasons.emplace(reason.word);
    EXPECT_EQ(mismatch(reasons, listed(section("embedding.md", "Refusals"), "code")), "");
}

TEST(Reference, HasEveryEvent) {
    Words types;
    for (unsigned type = 0; type < event_type_count; ++type) types.emplace(to_string(static_cast<EventType>(type)));
    EXPECT_EQ(mismatch(types, listed(read("docs/events.md"), "type")), "");
    EXPECT_EQ(mismatch(types, listed(section("command.md", "Events"), "type")), "");
}

TEST(Schema, HasEveryKeyAndHook) {
    const Json schema = Json::parse(read("docs/game.schema.json"));
    const Json& definitions = schema.at("definitions");
    EXPECT_EQ(mismatch(names_of(keys::top), properties_of(schema)), "");
    for (const Described& each : described)
        EXPECT_EQ(mismatch(names_of(each.keys), properties_of(definitions.at(each.definition))), "") << each.definition;
    for (const char* group : {"on", "before"}) {
        Words hooks;
        for (const content::HookSpec& spec : content::hook_specs) {
            if (spec.group == group) hooks.emplace(spec.name);
        }
        EXPECT_EQ(mismatch(hooks, properties_of(definitions.at(group))), "") << group;
    }
}

TEST(Schema, HasEveryDocumentedKeyOfAScenario) {
    Words names = listed(section("testing.md", "Keys"), "key");
    names.merge(names_of(keys::top));
    EXPECT_EQ(mismatch(names, properties_of(Json::parse(read("docs/scenario.schema.json")))), "");
}

}  // namespace
}  // namespace mobwright
