#include <algorithm>

#include "base/text.hpp"
#include "content/digest.hpp"
#include "content/from_mods.hpp"
#include "content/level_objects.hpp"
#include "content/named_actors.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

constexpr std::size_t unplaced = SIZE_MAX;

/// Every map counts its ids from 1, so those of a map that a mod has chosen must not pass for another's.
std::uint32_t mark_by_id(const Source& source, const Node& level, std::uint32_t id) {
    const Node* map = level.find("map");
    return (map != nullptr && is_from_a_mod(source, *map) ? Digest().text(map->text) : Digest()).whole(id).small();
}

std::uint32_t mark_by_name(std::string_view name) { return Digest().text(name).small(); }

class PlacementReader {
public:
    PlacementReader(Builder& builder, const Definition& definition)
        : builder_(builder),
          game_(builder.game),
          definition_(definition),
          level_(game_.levels[definition.index]),
          objects_(objects_of(builder, definition)) {}

    void run() {
        for (const LevelObject& object : objects_) {
            if (object.id != 0) by_id_.emplace(object.id, positions_.size());
            if (!object.name.empty()) by_name_.emplace(object.name, positions_.size());
            positions_.push_back(add(object));
        }
        for (std::size_t at = 0; at < objects_.size(); ++at) {
            if (positions_[at] == unplaced) continue;
            for (const Node* var : objects_[at].vars) read_preset(level_.placements[positions_[at]], *var);
        }
        const std::optional<Point> given = read_point(builder_, level_, definition_.node->find("start"));
        const auto middle = [](std::int32_t tiles) { return tiles == 0 ? Number() : tiles / 2 + base::half(1); };
        level_.start = given.value_or(
            marked_start_.value_or(first_spawn_.value_or(Point{middle(level_.width), middle(level_.height)})));
    }

private:
    std::size_t add(const LevelObject& object) {
        const Name name = builder_.intern(object.kind);
        if (!name || !builder_.expect(name, Expect::kind, object.span)) return unplaced;
        const Point& at = object.at;
        if (level_.width > 0 && (at.x < 0 || at.y < 0 || at.x > level_.width || at.y > level_.height)) {
            builder_.error(object.span, "out_of_range",
                           base::join({"this '", object.kind, "' is outside the map, at ", to_string(at.x), ", ",
                                       to_string(at.y)}),
                           "move it inside");
        }
        if (object.part != Part::none && !fixed_.emplace(object.part, object.part_name).second) {
            builder_.error(object.span, "duplicate",
                           "another actor is already that part of " + base::quoted(builder_.text(object.part_name)),
                           "let one kind do both jobs");
        }
        Placement placement{game_[name].kind, at, object.heading, {}, {}, object.part, object.part_name};
        if (placement.kind == game_.settings.player && object.id != 0) {
            marked_start_ = marked_start_.value_or(at);
            return unplaced;
        }
        if (!first_spawn_ && has(game_[placement.kind].traits.tags, words::spawn_point)) first_spawn_ = at;
        if (object.facing != nullptr) placement.facing = constant(*object.facing, Type::number)[0].number();
        for (const std::string_view tag : object.tags) placement.tags.push_back(builder_.intern(tag));
        placement.mark = mark_of(object);
        level_.placements.push_back(std::move(placement));
        return level_.placements.size() - 1;
    }

    [[nodiscard]] std::uint32_t mark_of(const LevelObject& object) const {
        if (object.id != 0) return mark_by_id(builder_.source, *definition_.node, object.id);
        if (!object.name.empty()) return mark_by_name(object.name);
        if (object.part == Part::none) return 0;
        return Digest().whole(static_cast<unsigned>(object.part)).text(builder_.text(object.part_name)).small();
    }

    std::array<Word, place_width> constant(const Node& node, Type type) {
        return compile_value(builder_, node, {"a level's " + base::quoted(node.key), Access::constant}, type).constant;
    }

    /// The object that a property refers to, by its id or by its name.
    std::optional<std::size_t> referent(const Node& node) {
        if (node.type == NodeType::object) {
            if (const auto found = by_id_.find(base::floor_whole(node.number)); found != by_id_.end())
                return found->second;
            if (node.number != 0)
                builder_.error(node.span, "unknown_name",
                               base::quoted(node.key) + " refers to an object that is not on the map",
                               "choose another");
        } else if (builder_.is(&node, NodeType::text) && !node.text.empty() && node.text != "none") {
            if (const auto found = by_name_.find(node.text); found != by_name_.end()) return found->second;
            base::Suggestion suggestion(node.text);
            for (const auto& entry : by_name_) suggestion.consider(entry.first);
            builder_.error(node.span, "unknown_name", "this level has no object " + base::quoted(node.text),
                           suggestion.hint("give that name to one of its actors"));
        }
        return std::nullopt;
    }

    bool has_var(KindId kind, const Node& node) {
        const Name name = builder_.intern(node.key);
        const Definition& owner = builder_.kinds.all[kind.index];
        if (builder_.vars.contains(name) && (builder_.game_values.contains(name) || owner.values.contains(name)))
            return true;
        base::Suggestion suggestion(node.key);
        for (const Name each : owner.values) {
            if (each != name) suggestion.consider(builder_.text(each));
        }
        builder_.error(node.key_span, "unknown_name",
                       base::join({"'", builder_.text(owner.name), "' has no var '", node.key, "'"}),
                       builder_.stats.contains(name) ? "a stat cannot be set; let its formula read a var"
                                                     : suggestion.hint("declare it under the kind's 'vars'"));
        return false;
    }

    void read_link(Placement& placement, VarId var, const Node& node) {
        const auto object = referent(node);
        if (object && positions_[*object] == unplaced) {
            builder_.error(node.span, "wrong_type", base::quoted(node.key) + " refers to an object that is no actor",
                           "give that object a kind");
        } else if (object) {
            placement.presets.push_back({var, Word::raw(positions_[*object]), true});
        }
    }

    void read_preset(Placement& placement, const Node& node) {
        if (node.key == "target") return read_link(placement, vars::target, node);
        if (!has_var(placement.kind, node)) return;
        const Name name = builder_.intern(node.key);
        const Type type = type_of(builder_, name, false);
        const VarId var = game_[name].var;
        if (type == Type::actor) return read_link(placement, var, node);
        std::array<Word, place_width> value{};
        if (type == Type::place && node.type == NodeType::object) {
            const auto object = referent(node);
            if (object)
                value = {definition_.name, objects_[*object].at.x, objects_[*object].at.y, objects_[*object].at.z};
        } else if (type == Type::name && node.type == NodeType::text) {
            // The quotes that a script would need are welcome here too.
            std::string_view text = node.text;
            if (text.size() >= 2 && text.front() == '\'' && text.back() == '\'') text = text.substr(1, text.size() - 2);
            value[0] = builder_.intern(text);
            builder_.given_words.insert(value[0].name());
            builder_.assigned_words.push_back({value[0].name(), node.span, name});
        } else {
            value = constant(node, type);
        }
        for (unsigned part = 0; part < width_of(type); ++part)
            placement.presets.push_back({part_of(var, part), value[part]});
    }

    Builder& builder_;
    Game& game_;
    const Definition& definition_;
    Level& level_;
    std::vector<LevelObject> objects_;
    std::vector<std::size_t> positions_;  ///< Of each object among the placements.
    std::map<std::int64_t, std::size_t> by_id_;
    std::map<std::string_view, std::size_t> by_name_;
    std::set<std::pair<Part, Name>> fixed_;

    std::optional<Point> marked_start_;
    std::optional<Point> first_spawn_;
};

}  // namespace

std::vector<NamedActor> named_actors(const Source& source, std::string_view level) {
    std::vector<NamedActor> found;
    const Node* node = child(source.root.find("level"), level);
    const Node* path = child(node, "map");
    const Node* player = child(source.root.find("game"), "player");
    for (const Map& map : source.maps) {
        if (path == nullptr || map.path != path->text) continue;
        for (const MapObject& object : map.objects) {
            const bool only_marks = object.kind.empty() || (player != nullptr && object.kind == player->text);
            if (!object.name.empty() && !only_marks)
                found.push_back({object.name, mark_by_id(source, *node, object.id), object.span});
        }
    }
    if (const Node* actors = child(node, "actors")) {
        for (const Node& actor : actors->children) {
            if (const Node* name = actor.find("name"); name != nullptr && actor.find("kind") != nullptr)
                found.push_back({name->text, mark_by_name(name->text), name->span});
        }
    }
    return found;
}

void read_placements(Builder& builder) {
    for (const Definition& each : builder.levels.all) PlacementReader(builder, each).run();
}

}  // namespace mobwright::content
