#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/snapshot.hpp"
#include "cli/wording.hpp"
#include "mobwright/inspect.hpp"

namespace mobwright::cli {
namespace {

std::string_view status_word(Status status) {
    switch (status) {
        case Status::alive: return "alive";
        case Status::down: return "down";
        case Status::dead: return "dead";
        case Status::inert: break;
    }
    return "inert";
}

void write_value(Json& json, const Place& place) {
    if (place.level.empty()) {
        json.value(std::nullopt);
    } else {
        json.open_object().field("level", place.level).field("position", place.at).close_object();
    }
}

void write_value(Json& json, const auto& plain) { json.value(plain); }

void write_settings(Json& json, std::string_view key, const std::vector<Setting>& settings) {
    json.key(key).open_object();
    for (const Setting& setting : settings) {
        std::visit([&](const auto& value) { write_value(json.key(setting.name), value); }, setting.value);
    }
    json.close_object();
}

void write_effect(Json& json, const EffectInfo& effect) {
    json.open_object().field("name", effect.name).field("source", effect.source);
    json.field("ticks_left", effect.ticks_left).field("paused", effect.paused);
    write_settings(json, "vars", effect.vars);
    json.close_object();
}

void write_timer(Json& json, const TimerInfo& timer) {
    json.open_object().field("message", timer.message).field("ticks_left", timer.ticks_left);
    write_settings(json, "arguments", timer.arguments);
    json.close_object();
}

void write_item(Json& json, const ItemInfo& item) {
    json.open_object().field("name", item.name).field("count", item.count).field("worn", item.worn).close_object();
}

void write_actor(Json& json, const ActorInfo& actor) {
    json.open_object()
        .field("id", actor.id)
        .field("life", actor.life)
        .field("kind", actor.kind)
        .list("tags", actor.tags)
        .field("status", status_word(actor.status))
        .field("level", actor.level)
        .field("position", actor.position)
        .field("facing", actor.facing)
        .field("state", actor.state)
        .field("awake", actor.awake)
        .field("target", actor.target)
        .field("master", actor.master)
        .field("corpse_of", actor.corpse_of)
        .list("effects", actor.effects, write_effect)
        .list("timers", actor.timers, write_timer)
        .list("items", actor.items, write_item);
    write_settings(json, "vars", actor.vars);
    json.close_object();
}

void write_player(Json& json, const server::StoredPlayer& player) {
    json.open_object().field("name", player.name).field("character", player.character).close_object();
}

std::string as_json(const SaveInfo& save, const Snapshot& snapshot) {
    return Json{}
        .open_object()
        .field("format", save.format)
        .field("game", save.game)
        .field("tick", save.tick)
        .field("hash", hash_text(save.hash))
        .field("fingerprint", hash_text(save.fingerprint))
        .field("character", save.character)
        .field("seed", std::to_string(save.seed))
        .field("difficulty", save.difficulty)
        .list("players", snapshot.players, write_player)
        .list("actors", save.actors, write_actor)
        .close_object()
        .end_line()
        .take();
}

std::string words_for(const Point& at) { return fmt::format("({:.1f}, {:.1f})", at.x.to_double(), at.y.to_double()); }

std::string words_for(const Setting& var) { return var.name + " = " + to_string(var.value); }

std::string words_for(const EffectInfo& effect) {
    return effect.name + (effect.ticks_left ? fmt::format(" for {} ticks", *effect.ticks_left) : "") +
           (effect.paused ? " (paused)" : "");
}

std::string words_for(const TimerInfo& timer) { return fmt::format("{} in {} ticks", timer.message, timer.ticks_left); }

std::string words_for(const ItemInfo& item) {
    return fmt::format("{} {}{}", item.count, item.name, item.worn ? " (worn)" : "");
}

/// An indented line, or nothing if there are no members.
std::string detail(std::string_view label, const auto& members) {
    std::string list;
    for (const auto& member : members) list += (list.empty() ? "" : ", ") + words_for(member);
    return list.empty() ? "" : fmt::format("{:12}{}: {}\n", "", label, printable(list));
}

std::string paragraph(const ActorInfo& actor) {
    std::string facts = fmt::format("{} at {}", actor.kind, words_for(actor.position));
    if (actor.status == Status::down || actor.status == Status::dead) {
        facts += fmt::format(", {}", status_word(actor.status));
    }
    if (actor.life > 1) facts += fmt::format(", life {}", actor.life);
    if (!actor.state.empty()) facts += ", state " + actor.state;
    if (!actor.awake) facts += ", asleep";
    if (actor.target) facts += ", target " + to_string(actor.target);
    if (actor.master) facts += ", master " + to_string(actor.master);
    if (actor.corpse_of) facts += ", corpse of " + to_string(actor.corpse_of);
    return fmt::format("  {:<7} {}\n", to_string(actor.id), printable(facts)) + detail("vars", actor.vars) +
           detail("effects", actor.effects) + detail("timers", actor.timers) + detail("items", actor.items);
}

std::string heading(const SaveInfo& save) {
    const std::string game = save.game.empty() ? "A game" : printable(save.game);
    const std::string fingerprint = hash_text(save.fingerprint);
    if (save.character) {
        return fmt::format("{} at tick {}: the character {}, with {}\ndifficulty '{}', content {}\n", game, save.tick,
                           to_string(save.character),
                           counted(std::max<std::size_t>(save.actors.size(), 1) - 1, "follower"),
                           printable(save.difficulty), fingerprint);
    }
    return fmt::format("{} at tick {}: {} ({} awake)\ndifficulty '{}', seed {}, hash {}, content {}\n", game, save.tick,
                       counted(save.actors.size(), "actor"), std::ranges::count(save.actors, true, &ActorInfo::awake),
                       printable(save.difficulty), save.seed, hash_text(save.hash), fingerprint);
}

std::string as_text(const SaveInfo& save, const Snapshot& snapshot) {
    std::string text = heading(save);
    for (const auto& [name, character] : snapshot.players)
        text += fmt::format("player '{}': {}\n", printable(name), character ? to_string(character) : "away");
    const std::string* level = nullptr;
    for (const ActorInfo& actor : save.actors) {
        if (level == nullptr || *level != actor.level) text += fmt::format("\n{}\n", printable(actor.level));
        level = &actor.level;
        text += paragraph(actor);
    }
    return text;
}

}  // namespace

Result<Reply> execute(const InspectOptions& options, Format format) {
    const Progress progress("Reading");
    const Result<Snapshot> snapshot = read_snapshot(options.save);
    if (!snapshot) return snapshot.error();
    const Result<SaveInfo> save = inspect(snapshot->bytes);
    if (!save) return naming(options.save, save.error());
    return Reply{.output = format == Format::json ? as_json(*save, *snapshot) : as_text(*save, *snapshot),
                 .findings = snapshot->warnings};
}

}  // namespace mobwright::cli
