#include "load/maps.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "load/files.hpp"
#include "load/maps/binding.hpp"
#include "load/maps/read_atlas.hpp"
#include "load/maps/scope.hpp"

namespace mobwright::load {
namespace {

namespace fs = std::filesystem;
using content::Node;
using content::NodeType;
using maps::quote;

constexpr std::int64_t most_cells_in_a_game = 500'000'000;
constexpr std::size_t most_searches = 100;

/// A level's `map` key, in its two parts: "world.ldtk#Cave".
struct Use {
    const Node* level = nullptr;
    const Node* key = nullptr;
    fs::path file{};
    std::string part{};
};

/// In the order of the levels.
std::vector<std::vector<Use>> uses_by_file(const Origins& origins, const Node& game) {
    std::vector<std::vector<Use>> uses;
    std::map<fs::path, std::size_t> positions;
    const Node* levels = game.find("level");
    if (levels == nullptr) return uses;
    for (const Node& level : levels->children) {
        const Node* key = level.find("map");
        if (key == nullptr || key->type != NodeType::text) continue;
        const std::size_t mark =
            origins.holder_of(to_path(key->text)) != nullptr ? std::string::npos : key->text.rfind('#');
        const fs::path file = to_path(key->text.substr(0, mark)).lexically_normal();
        const auto [position, is_new] = positions.try_emplace(file, uses.size());
        if (is_new) uses.emplace_back();
        uses[position->second].push_back(
            {&level, key, file, mark != std::string::npos ? key->text.substr(mark + 1) : ""});
    }
    return uses;
}

std::set<std::string> ignored_by(const Node& game) {
    const Node* settings = game.find("game");
    const Node* names = settings != nullptr ? settings->find("map_ignores") : nullptr;
    std::set<std::string> ignored;
    if (names != nullptr) maps::each_node(*names, [&](const Node& name) { ignored.insert(name.text); });
    ignored.erase("");
    return ignored;
}

/// The names of layers that a level's table gives, each of which has to have cells.
std::vector<const Node*> layers_named_by(const Node& level) {
    std::vector<const Node*> names;
    for (const char* key : {"blocks", "stops", "areas"}) {
        const Node* layers = level.find(key);
        if (layers == nullptr) continue;
        maps::each_node(*layers, [&](const Node& name) {
            if (name.type == NodeType::text) names.push_back(&name);
        });
    }
    return names;
}

std::string hint_for_missing(const Origins& origins, const fs::path& file) {
    for (const Origin& origin : origins.all()) {
        if (const auto found = find_in_any_case(origin.folder, file))
            return "did you mean " + quote(to_text(*found)) + "? Names keep their case";
    }
    return "give its path from the game's folder, as in \"maps/cave.tmj\"";
}

}  // namespace

/// Reads one file for all the levels that use it.
class LevelMaps::FileReader {
public:
    FileReader(LevelMaps& all, content::Source& source, std::vector<Finding>& findings)
        : all_(all), source_(source), findings_(findings), spelling_(source.root) {}

    void read(const Origins& origins, const std::vector<Use>& uses) {
        const fs::path& file = uses.front().file;
        std::vector<const Use*> fresh;
        for (const Use& use : uses) {
            if (all_.tried_.insert(use.key->text).second) fresh.push_back(&use);
        }
        if (fresh.empty() || full()) return;
        const Origin* origin = origins.holder_of(file);
        if (origin == nullptr) {
            // A search of the folders for each of very many would be slow.
            const std::string hint = findings_.size() < most_searches ? hint_for_missing(origins, file) : "";
            for (const Use* use : fresh) refuse(*use, "no_file", "there is no map '" + to_text(file) + "'", hint);
            return;
        }
        const auto atlas = maps::read_atlas(origins, *origin, file, spelling_, all_.opened_);
        const auto& found = atlas ? atlas->warnings : atlas.error().findings;
        findings_.insert(findings_.end(), found.begin(), found.end());
        if (!atlas) return;

        std::vector<std::vector<std::string>> played_as(atlas->levels.size());
        for (const Use& use : uses) {
            const auto levels = matches(*atlas, use);
            if (levels.size() == 1) played_as[levels[0]].push_back(use.level->key);
        }
        const maps::Binding binding(*atlas, ignored_by(source_.root), std::move(played_as));
        for (const Use* use : fresh) add(*atlas, binding, *use, uses);
    }

private:
    [[nodiscard]] bool full() const { return all_.cells_ > most_cells_in_a_game || all_.values_ > maps::most_values; }

    void refuse(const Use& use, std::string code, std::string message, std::string hint) {
        findings_.push_back(
            content::finding_at(source_, use.key->span, std::move(code), std::move(message), std::move(hint)));
    }

    static std::vector<std::size_t> matches(const maps::Atlas& atlas, const Use& use) {
        std::vector<std::size_t> found;
        for (std::size_t index = 0; index < atlas.levels.size(); ++index) {
            const maps::Level& level = atlas.levels[index];
            if (use.part.empty() || use.part == level.name || use.part == level.full_name()) found.push_back(index);
        }
        return found;
    }

    std::optional<std::size_t> choose(const maps::Atlas& atlas, const Use& use) {
        const std::vector<std::size_t> found = matches(atlas, use);
        if (found.size() == 1) return found[0];
        if (!found.empty()) {
            refuse(use, "bad_map", "this could mean any of " + std::to_string(found.size()) + " levels of the project",
                   "name one after the file, as in " + quote("#" + atlas.levels[found[0]].full_name()));
            return std::nullopt;
        }
        base::Suggestion suggestion(use.part);
        for (const maps::Level& level : atlas.levels) suggestion.among(std::array{level.name, level.full_name()});
        refuse(use, "unknown_name", "the map has no level " + quote(use.part),
               suggestion.hint("'mobwright check' on the file lists its levels"));
        return std::nullopt;
    }

    void add(const maps::Atlas& atlas, const maps::Binding& binding, const Use& use, const std::vector<Use>& all) {
        const std::optional<std::size_t> index = full() ? std::nullopt : choose(atlas, use);
        if (!index) return;
        const maps::Level& level = atlas.levels[*index];
        if (level.unplayable) return findings_.push_back(*level.unplayable);

        content::Map map = binding.map_of(*index, static_cast<std::uint32_t>(source_.files.size()), findings_);
        all_.cells_ += std::ssize(map.layers) * level.width * level.height;
        for (const content::MapObject& object : map.objects) all_.values_ += maps::weight_of(object.properties);
        if (full()) {
            return refuse(use, "limit",
                          "the game's maps pass the limit of 500,000,000 cells, or of 5,000,000 objects and properties",
                          "remove the layers and objects that it does not need");
        }
        map.path = use.key->text;
        for (const Use& each : all) {
            if (each.key->text == map.path) refuse_object_layers(level, *each.level, map);
        }
        source_.files.push_back(level.file);
        source_.maps.push_back(std::move(map));
        remember_objects(level);
    }

    /// The map gains an empty layer for each, so that it is not also said to be missing.
    void refuse_object_layers(const maps::Level& level, const Node& table, content::Map& map) {
        for (const Node* name : layers_named_by(table)) {
            const auto has = [&](bool objects) {
                return std::ranges::any_of(level.layers, [&](const maps::Layer& layer) {
                    return layer.name == name->text && layer.has_objects == objects;
                });
            };
            if (!has(true) || has(false)) continue;
            findings_.push_back(content::finding_at(source_, name->span, "wrong_type",
                                                    "the layer " + quote(name->text) + " holds objects, not tiles",
                                                    "paint the cells on a tile layer or an int grid, and name that"));
            map.layers.push_back({name->text});
        }
    }

    void remember_objects(const maps::Level& level) {
        for (const maps::Layer& layer : level.layers) {
            for (const maps::Object& object : layer.objects) {
                if (object.is_value) continue;
                all_.subjects_[level.file].try_emplace({object.span.line, object.span.column}, object.subject);
            }
        }
    }

    LevelMaps& all_;
    content::Source& source_;
    std::vector<Finding>& findings_;
    maps::Spelling spelling_;
};

bool is_map_file(const fs::path& path) {
    constexpr std::array endings{".tmx", ".tmj", ".ldtk", ".json",  ".xml",  ".tsx",
                                 ".tsj", ".tx",  ".tj",   ".world", ".ldtkl"};
    std::error_code unknown;
    return !fs::is_directory(path, unknown) &&
           std::ranges::any_of(endings, [&](const char* ending) { return has_extension(path, ending); });
}

Result<maps::Atlas> check_map(const fs::path& path) {
    auto atlas = maps::read_atlas({}, path);
    if (!atlas) return atlas;
    const std::vector<Finding> loose = maps::Binding(*atlas, {}, {}).loose_references();
    atlas->warnings.insert(atlas->warnings.end(), loose.begin(), loose.end());
    for (const maps::Level& level : atlas->levels) {
        if (level.unplayable) atlas->warnings.emplace_back(*level.unplayable).severity = Severity::warning;
    }
    return atlas;
}

void LevelMaps::adopt(const Origins& origins, content::Source& source) {
    std::set<std::string> wanted;
    for (const std::vector<Use>& uses : uses_by_file(origins, source.root)) {
        if (origins.holder_of(uses.front().file) != nullptr) continue;
        for (const Use& use : uses) wanted.insert(use.key->text);
    }
    std::erase_if(source.maps, [&](const content::Map& map) { return !wanted.contains(map.path); });
    for (const content::Map& map : source.maps) tried_.insert(map.path);
}

void LevelMaps::read(const Origins& origins, content::Source& source, std::vector<Finding>& findings) {
    if (tried_.empty() && !source.maps.empty()) adopt(origins, source);
    FileReader reader(*this, source, findings);
    for (const std::vector<Use>& uses : uses_by_file(origins, source.root)) reader.read(origins, uses);
}

void LevelMaps::name_object(Finding& finding) const {
    const auto file = subjects_.find(finding.file);
    // A reader's own findings have their subjects, and may be about something that is no object.
    if (file == subjects_.end() || finding.code == "bad_map") return;
    const auto after = file->second.upper_bound({finding.line, finding.column});
    if (after != file->second.begin()) finding.message = std::prev(after)->second + ": " + finding.message;
}

}  // namespace mobwright::load
