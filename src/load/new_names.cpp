#include "load/new_names.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "base/text.hpp"
#include "content/lexer.hpp"

namespace mobwright::load {
namespace {

using content::Node;
using content::NodeType;

constexpr std::array<std::string_view, 7> families{"kind", "effect", "item", "ability", "pool", "difficulty", "level"};

/// The tables whose keys refer to names. Other keys declare them.
constexpr std::array<std::string_view, 4> referring{"items", "one_of", "cost", "modify"};

constexpr std::size_t most_searches = 1000;  ///< Each searches every name of a sort.

std::span<const Node> entries_of(const Node* table) {
    return table != nullptr && table->type == NodeType::table ? table->children : std::span<const Node>();
}

/// Strikes out each name that the node mentions.
void strike_used(const Node& node, bool keys_refer, std::set<std::string>& names) {
    if (names.empty()) return;
    if (node.type == NodeType::text) {
        names.erase(node.text);
        for (const content::Token& token : content::tokenize(node.text)) names.erase(token.text);
    }
    keys_refer = keys_refer || node.type == NodeType::list || std::ranges::count(referring, node.key) > 0;
    for (const Node& child : node.children) {
        if (keys_refer) names.erase(child.key);
        strike_used(child, keys_refer, names);
    }
}

void strike_used(const content::Source& source, std::set<std::string>& names) {
    strike_used(source.root, false, names);
    for (const content::Map& map : source.maps) {
        for (const content::MapObject& object : map.objects) {
            names.erase(object.kind);
            strike_used(object.properties, true, names);
        }
    }
}

}  // namespace

void NewNames::add(std::string_view noun, std::string_view name, const Node& node) {
    names_[noun].try_emplace(std::string(name), Introduction{layer_, node.key_span, node.find("extends") != nullptr});
}

void NewNames::add_members(const Node& definition) {
    for (const char* key : {"stats", "vars"}) {
        for (const Node& value : entries_of(definition.find(key))) add("stat or var", value.key, value);
    }
    const Node* hooks = definition.find("on");
    for (const Node& hook : entries_of(hooks != nullptr ? hooks->find("told") : nullptr))
        add("message", base::trimmed(std::string_view(hook.key).substr(0, hook.key.find('('))), hook);
}

void NewNames::add_table(const Node& table) {
    if (const Node* settings = table.find("game")) add_members(*settings);
    for (const std::string_view family : families) {
        for (const Node& definition : entries_of(table.find(family))) {
            add(family, definition.key, definition);
            add_members(definition);
        }
    }
}

void NewNames::add_mod(const Node& table) {
    ++layer_;
    add_table(table);
}

void NewNames::check(const content::Source& source, std::vector<Finding>& findings) const {
    const auto is_suspect = [](const Introduction& each) { return each.layer > 0 && !each.deliberate; };
    std::set<std::string> unused;
    for (const auto& sort : names_) {
        for (const auto& [name, own] : sort.second) {
            if (is_suspect(own)) unused.insert(name);
        }
    }
    strike_used(source, unused);
    std::size_t searches = 0;
    for (const auto& [noun, names] : names_) {
        for (const auto& [name, own] : names) {
            if (!is_suspect(own) || !unused.contains(name) || ++searches > most_searches) continue;
            base::Suggestion suggestion(name);
            for (const auto& [other, earlier] : names) {
                if (earlier.layer < own.layer) suggestion.consider(other);
            }
            if (!suggestion.found()) continue;
            findings.push_back(content::finding_at(
                source, own.span, "unused",
                base::join({"this makes a new ", noun, " '", name, "', which nothing uses"}), suggestion.hint()));
            findings.back().severity = Severity::warning;
        }
    }
}

}  // namespace mobwright::load
