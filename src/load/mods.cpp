#include "load/mods.hpp"

#include <algorithm>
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

/// A level's ground is given in one of three ways. These are the keys that cannot stay beside a new one.
std::vector<std::string_view> displaced_by(std::string_view key) {
    if (key == "map") return {"rows", "sectors", "lines"};
    if (key == "rows") return {"map", "blocks", "stops", "areas", "sectors", "lines"};
    if (key == "sectors") return {"map", "blocks", "stops", "areas", "rows"};
    return {};
}

/// Removes the old ground of each level to which the mod gives another sort. `lost(level, old, fresh)` is told first.
template <class Lost>
void clear_ground(Node& game, const Node& mod, Lost lost) {
    const Node* levels = mod.find("level");
    if (levels == nullptr) return;
    for (const Node& level : levels->children) {
        Node* old_level = find_in(find_in(&game, "level"), level.key);
        if (old_level == nullptr) continue;
        for (const Node& fresh : level.children) {
            for (const std::string_view key : displaced_by(fresh.key)) {
                const Node* old = old_level->find(key);
                if (old == nullptr) continue;
                if (!displaced_by(key).empty()) lost(level, *old, fresh);
                std::erase_if(old_level->children, [&](const Node& each) { return each.key == key; });
            }
        }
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

void Mods::lay(const Origins& origins, Node table, content::Source& source, std::vector<Finding>& findings) {
    Conflicts conflicts(origins, source, findings);
    clear_ground(laid_, table, [&](const Node& level, const Node& old, const Node& fresh) {
        conflicts.report("level." + level.key, old, fresh);
    });
    conflicts.compare({}, laid_, table);
    content::overlay(laid_, table);

    clear_ground(source.root, table, [](const Node&, const Node&, const Node&) {});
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
                        .message = "two mods disagree on this map: this one wins over " + to_text(loser),
                        .hint = conflict_hint,
                        .file = mod.name_of(file)});
}

void Mods::check_maps(const std::set<std::filesystem::path>& used, std::vector<Finding>& findings) const {
    for (const auto& [file, mod] : maps_) {
        if (used.contains(to_path(file))) continue;
        findings.push_back({.severity = Severity::warning,
                            .code = "unused",
                            .message = "no level uses this map",
                            .hint = "to replace one of the game's maps, give it the same path within the mod",
                            .file = mod.name_of(file)});
    }
}

}  // namespace mobwright::load
