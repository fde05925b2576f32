#include "load/mods.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "content/digest.hpp"
#include "content/merging.hpp"
#include "load/files.hpp"

namespace mobwright::load {
namespace {

using content::Node;
using content::NodeType;

constexpr const char* conflict_hint = "the later mod wins; to keep the other's, change the order of the mods";

Node* find_in(Node* table, std::string_view key) {
    const Node* found = table != nullptr ? table->find(key) : nullptr;
    return found != nullptr ? &table->children[static_cast<std::size_t>(found - table->children.data())] : nullptr;
}

/// In the tables at `path`, where "*" is any name, the keys `displaced` cannot stay beside `key`.
struct Exclusion {
    std::string_view path;
    std::string_view key;
    std::string_view value;  ///< Empty for any but false.
    std::string_view displaced;
};

constexpr std::array<Exclusion, 10> exclusions{{
    {"level.*", "map", "", "rows,sectors,lines"},
    {"level.*", "rows", "", "map,sectors,lines,blocks,stops,areas"},
    {"level.*", "sectors", "", "map,rows,blocks,stops,areas"},
    {"kind.*.body", "radius", "", "size"},
    {"kind.*.body", "size", "", "radius"},
    {"effect.*.stack", "mode", "refresh", "limit,best"},
    {"effect.*.stack", "mode", "ignore", "limit,best"},
    {"effect.*.stack", "mode", "parallel", "best"},
    {"game.sleep", "radius", "", "level"},
    {"game.sleep", "level", "", "radius"},
}};

/// Calls `visit(name, old, fresh)` for each table at the path that both have. `name` is that of these two.
template <class Visit>
void for_each_shared(std::span<const std::string_view> path, const std::string& name, Node& old, const Node& fresh,
                     const Visit& visit) {
    if (path.empty()) return visit(name, old, fresh);
    for (const Node& child : fresh.children) {
        Node* same = path.front() == "*" || path.front() == child.key ? find_in(&old, child.key) : nullptr;
        if (same != nullptr)
            for_each_shared(path.subspan(1), base::join({name, name.empty() ? "" : ".", child.key}), *same, child,
                            visit);
    }
}

/// Removes the keys that those of the mod exclude. `lost(table, old, fresh)` is told of the first that each displaces.
template <class Lost>
void clear_displaced(Node& game, const Node& mod, Lost lost) {
    for (const Exclusion& rule : exclusions) {
        const auto clear = [&](const std::string& name, Node& table, const Node& patch) {
            const Node* fresh = patch.find(rule.key);
            if (fresh == nullptr || (fresh->type == NodeType::flag && !fresh->flag)) return;
            if (!rule.value.empty() && fresh->text != rule.value) return;
            bool told = false;
            for (const std::string_view key : base::split(rule.displaced, ',')) {
                const Node* old = table.find(key);
                if (old == nullptr) continue;
                if (patch.find(key) == nullptr && !std::exchange(told, true)) lost(name, *old, *fresh);
                std::erase_if(table.children, [&](const Node& each) { return each.key == key; });
            }
        };
        for_each_shared(base::split(rule.path, '.'), {}, game, mod, clear);
    }
}

/// A lone name stands for a list of one.
std::vector<Node> names_in(const Node& list) {
    if (list.type == NodeType::list) return list.children;
    Node name = list;
    name.key.clear();
    return {std::move(name)};
}

/// Puts what the game drops from saves in front of what the mod does.
void add_up_drops(Node& game, Node& mod) {
    const Node* old_lists = find_in(find_in(&game, "saves"), "drop");
    Node* lists = find_in(find_in(&mod, "saves"), "drop");
    if (old_lists == nullptr || lists == nullptr) return;
    for (Node& list : lists->children) {
        const Node* old = old_lists->find(list.key);
        if (old == nullptr) continue;
        Node sum{.type = NodeType::list, .key = list.key, .key_span = list.key_span, .span = list.span};
        sum.children = names_in(*old);
        for (Node& name : names_in(list)) sum.children.push_back(std::move(name));
        list = std::move(sum);
    }
}

class Conflicts {
public:
    Conflicts(const Origins& origins, const content::Source& source, std::vector<Finding>& findings)
        : origins_(origins), source_(source), findings_(findings) {}

    /// `prefix` is the dotted path of both tables.
    void compare(const std::string& prefix, const Node& earlier, const Node& later) {
        for (const Node& fresh : later.children) {
            const Node* old = earlier.find(fresh.key);
            const std::string path = prefix + fresh.key;
            if (old == nullptr || path == "saves.drop") continue;
            if (content::combines(*old, fresh)) {
                compare(path + ".", *old, fresh);
            } else if (content::Digest().node(*old).value() != content::Digest().node(fresh).value()) {
                report(path, *old, fresh);
            }
        }
    }

    void report(const std::string& path, const Node& old, const Node& fresh) {
        const Finding loser = content::finding_at(source_, old.key_span, {}, {});
        const std::string place = to_text(origins_.path_of(loser.file)) + ":" + std::to_string(loser.line);
        findings_.push_back(content::finding_at(
            source_, fresh.key_span, "mod_conflict",
            base::join({"two mods disagree on '", path, "': this one wins over ", place}), conflict_hint));
        findings_.back().severity = Severity::warning;
    }

private:
    const Origins& origins_;
    const content::Source& source_;
    std::vector<Finding>& findings_;
};

bool same_text(const std::filesystem::path& one, const std::filesystem::path& other) {
    const Result<Text> first = read_text(one, {});
    const Result<Text> second = read_text(other, {});
    return first && second && first->view() == second->view();
}

}  // namespace

Mods::Mods(const Node& game) : new_names_(game) {
    const Node* levels = game.find("level");
    if (levels == nullptr) return;
    for (const Node& level : levels->children) {
        if (const Node* map = level.find("map")) own_maps_.emplace(level.key, *map);
    }
}

/// A save tells a mod's choice of map from the game's by who wrote the key, and to name the same file is no choice.
void Mods::keep_own_maps(Node& table) const {
    for (const auto& [level, own] : own_maps_) {
        Node* map = find_in(find_in(find_in(&table, "level"), level), "map");
        if (map != nullptr && map->type == NodeType::text &&
            to_path(map->text).lexically_normal() == to_path(own.text).lexically_normal())
            *map = own;
    }
}

void Mods::lay(const Origins& origins, Node table, content::Source& source, std::vector<Finding>& findings) {
    Conflicts conflicts(origins, source, findings);
    clear_displaced(laid_, table, [&](const std::string& name, const Node& old, const Node& fresh) {
        conflicts.report(name, old, fresh);
    });
    conflicts.compare({}, laid_, table);
    content::overlay(laid_, table);

    new_names_.add_mod(table);
    keep_own_maps(table);
    clear_displaced(source.root, table, [](const std::string&, const Node&, const Node&) {});
    add_up_drops(source.root, table);
    content::overlay(source.root, std::move(table));
}

void Mods::add_map(const Origins& origins, const std::string& file, std::vector<Finding>& findings) {
    const Origin& mod = origins.all().back();
    const auto [entry, is_new] = maps_.try_emplace(file, mod);
    if (is_new) return;
    const std::filesystem::path loser = std::exchange(entry->second, mod).folder / to_path(file);
    if (same_text(loser, mod.folder / to_path(file))) return;
    findings.push_back({.severity = Severity::warning,
                        .code = "mod_conflict",
                        .message = "two mods disagree on this file: this one wins over " + to_text(loser),
                        .hint = conflict_hint,
                        .file = mod.name_of(file)});
}

void Mods::check_use(const content::Source& source, const std::set<std::filesystem::path>& opened,
                     std::vector<Finding>& findings) const {
    new_names_.check(source, findings);
    for (const auto& [file, mod] : maps_) {
        if (opened.contains(to_path(file))) continue;
        findings.push_back({.severity = Severity::warning,
                            .code = "unused",
                            .message = "no level uses this file, or a map that names it",
                            .hint = "to replace one of the game's files, give it the same path within the mod; over a "
                                    "pack, bring the map too",
                            .file = mod.name_of(file)});
    }
}

}  // namespace mobwright::load
