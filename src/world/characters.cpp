#include "world/characters.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "record/leaves.hpp"
#include "rules/birth.hpp"
#include "rules/commands.hpp"
#include "rules/death.hpp"
#include "world/border.hpp"
#include "world/migration.hpp"
#include "world/write_save.hpp"

namespace mobwright::world {
namespace {

struct Member {
    record::Actor actor;
    Mending mending;
    LevelId level;  ///< That it left; none if this game lacks it.
};

/// Gives the party its new ids and the new world's time. Anyone else's id would mean a stranger there.
void naturalise(record::Actor& actor, const std::map<ActorId, ActorId>& ids, Tick shift) {
    const auto renewed = [&](Ref ref) {
        const auto found = ids.find(ref.id());
        return found == ids.end() ? Ref{} : Ref::to(found->second, ref.life());
    };
    record::Overloaded visit{[&](Ref& ref) { ref = renewed(ref); },
                             [&](record::Moment& moment) {
                                 if (moment.tick != 0)
                                     moment.tick = std::clamp<Tick>(moment.tick + shift, 0, record::last_tick);
                             },
                             [&](record::Deadline& deadline) {
                                 if (!deadline.runs()) return;
                                 deadline = record::Deadline::at(
                                     std::clamp<Tick>(deadline.tick() + shift, 0, record::last_tick), deadline.order());
                             },
                             [&](record::Var& var) {
                                 if (var.type == Scalar::actor) var.value = renewed(var.value.ref());
                                 if (var.type == Scalar::time && base::abs(var.value.number()) != base::largest)
                                     var.value = var.value.number() + shift;
                             }};
    record::for_each_leaf(actor, visit);
    record::Detail& detail = actor.detail;
    std::erase(detail.minions, Ref{});
    std::erase_if(detail.threats, [](const record::Threat& each) { return !each.who; });
    if (!detail.corpse_of) detail.was = {};
    detail.key = 0;
}

}  // namespace

std::vector<Found> party_of(const State& state, const Found& leader) {
    std::multimap<ActorId, Found> followers;
    state.for_each_level([&](sim::Level& level) {
        const sim::Scene scene = state.scene(level);
        for (const sim::SlotOfId& each : level.actors.by_id()) {
            const record::Detail& detail = scene.detail(each.slot);
            if (detail.master && !detail.fixing) followers.emplace(detail.master.id(), Found{&level, each.slot});
        }
    });
    std::vector<Found> party{leader};
    std::set<ActorId> members{leader.core().ref.id()};
    for (std::size_t at = 0; at < party.size(); ++at) {
        const Found master = party[at];
        const auto [first, last] = followers.equal_range(master.core().ref.id());
        for (auto each = first; each != last; ++each) {
            const record::Core& core = each->second.core();
            const bool bound = content::has(master.level->actors.extra(master.slot).detail.minions, core.ref);
            // A player whom it has raised is nobody's pet.
            const content::Kind& kind = state.game[core.kind];
            const bool pet = kind.vital && !content::has(kind.traits.tags, content::words::player);
            if ((bound || pet) && members.insert(core.ref.id()).second) party.push_back(each->second);
        }
    }
    return party;
}

Result<std::vector<std::byte>> character_of(const State& state, ActorId actor) {
    const Found leader = state.find(actor);
    if (!leader) return gone(actor);
    if (leader.level->actors.extra(leader.slot).detail.fixing) return refused(rules::Refusal::fixed);
    const std::vector<Found> party = party_of(state, leader);
    if (std::ranges::any_of(party, is_copy)) return refused(rules::Refusal::not_owner);
    return write_character(state, party);
}

Result<ActorId> leave(State& state, ActorId actor) {
    const Found leader = state.find(actor);
    if (!leader) return gone(actor);
    std::vector<ActorId> ids;
    for (const Found& each : party_of(state, leader)) ids.push_back(each.core().ref.id());
    for (const ActorId id : ids) {
        const Found member = state.find(id);
        if (!member) continue;
        rules::remove(state.scene(*member.level), member.slot);
        rules::drain(state.scene(*member.level));
        state.rest(*member.level);
    }
    state.pause();
    return ActorId{};
}

Result<ActorId> enter(State& state, const Input& input) {
    const Result<SaveFile> file = SaveFile::open(input.bytes, character_format);
    if (!file) return file.error();
    Migration migration(*file, state.game, input.flag);
    std::vector<Member> party;
    LevelId from;
    const Result<> read = file->read({
        .world = [](const record::World&) {},
        .level =
            [&](const record::Level& own) { from = migration.names.find(Sort::level, migration.text(own.name)).level; },
        .actor = [&](record::Actor actor, bool /*plain*/) -> std::string_view {
            if (actor.detail.fixing) return "it is part of a map";
            if (party.size() > state.game.settings.most_actors) return {};
            const std::optional<Mending> mending = migration.translate(actor);
            if (mending)
                party.insert(actor.core.ref.id() == file->character ? party.begin() : party.end(),
                             {actor, *mending, from});
            return {};
        },
    });
    if (!read) return read.error();
    if (migration.report.refused()) return migration.report.error();
    if (party.empty() || party.front().actor.core.ref.id() != file->character) {
        return Error{{{.code = "unknown_name",
                       .message = "this game does not have the character's own kind",
                       .hint = "declare a new name for it under [saves]"}}};
    }

    const LevelId left = party.front().level;
    const LevelId name = input.spot.level                   ? input.spot.level
                         : left && state.levels[left.index] ? left
                                                            : *state.level_named({});
    sim::Level* level = state.levels[name.index].get();
    if (level == nullptr) return refused(rules::Refusal::no_level);
    if (level->record.serial + party.size() > std::size_t{base::last_serial} / 4 * 3)
        return refused(rules::Refusal::limit);

    std::map<ActorId, ActorId> ids;
    for (const Member& each : party)
        ids.emplace(each.actor.core.ref.id(), rules::future_ref(state.scene(*level), ids.size()).id());
    level->record.serial += static_cast<std::uint32_t>(party.size());
    const bool returns = name == left && !input.placed;
    const Point at = input.placed ? input.spot.at : returns ? party.front().actor.body.at : state.game[name].start;
    std::vector<Newcomer> newcomers;
    for (Member& each : party) {
        naturalise(each.actor, ids, state.now - file->tick);
        if (!returns || each.level != name) each.actor.body.at = at;
        each.mending.who = each.actor.core.ref;
        newcomers.push_back({std::move(each.actor), each.mending});
    }
    migration.bring_in(state, *level, newcomers, EventType::spawned);
    state.pause();
    state.changes = migration.report.changes();
    return ids[file->character];
}

}  // namespace mobwright::world
