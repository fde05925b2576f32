#include "play/catalogue.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "content/held.hpp"
#include "load/files.hpp"

namespace mobwright::play {
namespace {

using content::Hook;

constexpr std::array hooks_to_show{Hook::chat, Hook::interact, Hook::touch, Hook::cross,
                                   Hook::land, Hook::see,      Hook::hear};

void write_tags(Writer& json, const content::Game& game, const content::Traits& traits) {
    json.list("tags", traits.tags, [&](Writer& out, Name tag) { out.value(game.names(tag)); });
}

void write_kind(Writer& json, const content::Game& game, const content::Kind& kind) {
    json.open_object().field("name", game.names(kind.name)).field("abstract", kind.abstract);
    write_tags(json, game, kind.traits);
    json.field("vital", game.names(kind.vital));
    json.list("effects", kind.effects, [&](Writer& out, EffectId effect) { out.value(game.names(effect)); });
    json.list("hooks", content::hook_specs, [&](Writer& out, const content::HookSpec& spec) {
        if (content::has(hooks_to_show, spec.hook) && kind.traits.hooks_into(spec.hook)) out.value(spec.name);
    });
    json.list("phrases", kind.traits.hooks, [&](Writer& out, const content::HookScript& hook) {
        if (hook.hook == Hook::chat && hook.key) out.value(base::trimmed(game.names(hook.key)));
    });
    json.close_object();
}

void write_plan(Writer& json, const content::FloorPlan& plan) {
    const auto side = [](std::uint16_t sector) { return sector == content::no_sector ? -1 : int{sector}; };
    json.key("plan").open_object().list("lines", plan.lines, [&](Writer& out, const content::Edge& line) {
        out.open_list().value(line.x1).value(line.y1).value(line.x2).value(line.y2);
        out.value(side(line.front)).value(side(line.back)).value(unsigned{line.flags}).close_list();
    });
    json.list("sectors", plan.sectors, [](Writer& out, const content::Sector& sector) {
        out.open_list().value(sector.floor).value(sector.ceiling).close_list();
    });
    json.close_object();
}

void write_art(Message& message, const Art& art) {
    Writer& json = message.json;
    json.key("art").open_object().field("tileWidth", art.tile_width).field("tileHeight", art.tile_height);
    json.list("tilesets", art.tilesets, [](Writer& out, const Art::Tileset& set) {
        out.open_object().field("firstGid", set.first_gid).field("image", load::to_text(set.image));
        out.field("tileWidth", set.tile_width).field("tileHeight", set.tile_height);
        out.field("margin", set.margin).field("spacing", set.spacing).close_object();
    });
    json.list("layers", art.layers, [&](Writer& out, const Art::Layer& layer) {
        out.open_object().field("name", layer.name).field("opacity", layer.opacity);
        message.attach("gids", std::as_bytes(std::span(layer.gids)));
        out.close_object();
    });
    json.close_object();
}

}  // namespace

Bytes game_message(const Content& content, std::string_view role, std::span<const std::string> scenarios) {
    const content::Game& game = content::game_of(content);
    const GameInfo& info = content.info();
    const bool by_radius = game.settings.sleep == content::SleepMode::by_radius;
    Message message("game");
    Writer& json = message.json;
    json.field("role", role).field("name", info.name).field("tickSeconds", info.tick_seconds);
    json.field("reach", game.settings.reach).field("sleepRadius", by_radius ? game.settings.sleep_radius : Number());
    json.list("words", game.symbols.all(), [](Writer& out, const content::Symbol& word) { out.value(word.text); });
    json.list("kinds", game.kinds, [&](Writer& out, const content::Kind& kind) { write_kind(out, game, kind); });
    json.list("effects", game.effects, [&](Writer& out, const content::Effect& effect) {
        if (effect.abstract) return;
        write_tags(out.open_object().field("name", game.names(effect.name)), game, effect.traits);
        out.close_object();
    });
    json.list("levels", game.levels, [&](Writer& out, const content::Level& own) { out.value(game.names(own.name)); });
    json.list("items", info.items).list("difficulties", info.difficulties).list("scenarios", scenarios);
    return std::move(message).finish();
}

Bytes level_message(const Content& content, const std::string& level, const Art& art) {
    const content::Game& game = content::game_of(content);
    const content::Level& own = game[game[game.symbols.find(level)].level];
    Message message("level");
    Writer& json = message.json;
    json.field("name", level).key("start").open_list().value(own.start.x).value(own.start.y).close_list();
    if (!own.cells.empty()) {
        json.key("grid").open_object().field("width", own.width).field("height", own.height);
        message.attach("cells", std::as_bytes(std::span(own.cells)));
        json.close_object();
    }
    if (!own.plan.empty()) write_plan(json, own.plan);
    if (std::ranges::any_of(art.tilesets, [](const Art::Tileset& set) { return !set.image.empty(); }))
        write_art(message, art);
    return std::move(message).finish();
}

}  // namespace mobwright::play
