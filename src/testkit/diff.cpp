// Compares saves as the text of each field, found from the field lists.
#include "testkit/diff.hpp"

#include <map>
#include <type_traits>

#include "base/text.hpp"
#include "world/save_file.hpp"

namespace mobwright {
namespace {

using Fields = std::map<std::string, std::string>;

class Flattener {
public:
    Flattener(Fields& into, const content::NameLists& names) : into_(into), names_(names) {}

    template <record::HasFields Record>
    void put(const std::string& path, const Record& record) {
        record::for_each_field<Record>([&](const auto& field) {
            if (record.*field.member == record::defaults<Record>().*field.member) return;
            put(base::join({path, path.empty() ? "" : ".", field.name}), record.*field.member);
        });
    }

    template <class Item>
    void put(const std::string& path, const std::vector<Item>& items) {
        for (std::size_t at = 0; at < items.size(); ++at) put(path + "[" + std::to_string(at) + "]", items[at]);
    }

    void put(const std::string& path, const std::vector<record::Var>& vars) {
        for (const record::Var& var : vars) {
            const std::string owner = var.owner == 0 ? "" : " (of serial " + std::to_string(var.owner) + ")";
            into_[base::join({path, ".", names_(var.name), owner})] =
                var.type == Scalar::name    ? text(var.value.name())
                : var.type == Scalar::actor ? text(var.value.ref())
                : var.type == Scalar::flag  ? text(var.value.flag())
                                            : text(var.value.number());
        }
    }

    template <class Leaf>
        requires(!record::HasFields<Leaf>)
    void put(const std::string& path, const Leaf& leaf) {
        into_[path] = text(leaf);
    }

private:
    template <std::integral Whole>
    static std::string text(Whole whole) {
        return std::to_string(whole);
    }

    template <base::Family family>
    [[nodiscard]] std::string text(base::Id<family> id) const {
        return base::quoted(names_(id));
    }

    [[nodiscard]] std::string text(Name name) const { return base::quoted(names_(name)); }
    static std::string text(bool flag) { return flag ? "true" : "false"; }
    static std::string text(Number number) { return to_string(number); }
    static std::string text(Ref ref) {
        return ref ? to_string(ref.id()) + " in life " + std::to_string(ref.life()) : "none";
    }
    static std::string text(const Point& at) {
        return base::join({to_string(at.x), ", ", to_string(at.y), ", ", to_string(at.z)});
    }
    static std::string text(record::Moment moment) { return "tick " + std::to_string(moment.tick); }
    static std::string text(Status status) {
        return std::array{"inert", "alive", "down", "dead"}[static_cast<unsigned>(status)];
    }
    static std::string text(record::Wakefulness sleep) {
        return std::array{"awake", "held awake", "asleep", "held asleep"}[static_cast<unsigned>(sleep)];
    }

    static std::string text(content::Part part) {
        return std::array{"none", "floor", "ceiling", "line"}[static_cast<unsigned>(part)];
    }

    static std::string text(record::Deadline deadline) {
        if (deadline.paused()) return "paused with " + std::to_string(deadline.tick()) + " ticks left";
        return "tick " + std::to_string(deadline.tick()) +
               (deadline.order() == 0 ? "" : ", in place " + std::to_string(deadline.order() + 1));
    }

    Fields& into_;
    const content::NameLists& names_;
};

struct Flat {
    std::string kind;
    Fields fields;
};

/// The world and its levels are under the id of nobody.
Result<std::map<ActorId, Flat>> flatten(std::span<const std::byte> save) {
    const Result<world::SaveFile> file = world::SaveFile::open_save_or_character(save);
    if (!file) return file.error();
    const content::NameLists& names = file->names.names;
    std::map<ActorId, Flat> all;
    Flattener shared(all[{}].fields, names);
    shared.put("tick", file->tick);
    LevelId level;
    const Result<> read = file->read({
        .world = [&](const record::World& own) { shared.put("", own); },
        .level =
            [&](const record::Level& own) {
                level = own.name;
                shared.put(base::join({"level.", names(level)}), own);
            },
        .actor =
            [&](const record::Actor& actor, bool /*plain*/) {
                Flat& flat = all[actor.core.ref.id()];
                flat.kind = names(actor.core.kind);
                Flattener own(flat.fields, names);
                own.put("level", level);
                own.put("", actor);
                return std::string_view();
            },
    });
    if (!read) return read.error();
    return all;
}

}  // namespace

Result<std::vector<Difference>> diff(std::span<const std::byte> first, std::span<const std::byte> second) {
    auto a = flatten(first);
    if (!a) return a.error();
    auto b = flatten(second);
    if (!b) return b.error();
    for (const auto& entry : *b) a->try_emplace(entry.first);
    std::vector<Difference> differences;
    for (auto& [id, mine] : *a) {
        Flat& theirs = (*b)[id];
        if (mine.kind.empty() != theirs.kind.empty()) {
            differences.push_back({id, mine.kind + theirs.kind, "", mine.kind.empty() ? "" : "present",
                                   theirs.kind.empty() ? "" : "present"});
            continue;
        }
        for (const auto& entry : theirs.fields) mine.fields.try_emplace(entry.first);
        for (const auto& [field, value] : mine.fields) {
            if (const std::string& other = theirs.fields[field]; other != value)
                differences.push_back({id, mine.kind, field, value, other});
        }
    }
    return differences;
}

}  // namespace mobwright
