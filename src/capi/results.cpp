#include "capi/results.hpp"

#include <algorithm>
#include <variant>

namespace mobwright::capi {

mw_value lend(const Value& value) {
    mw_value lent{};
    lent.text = "";
    if (const auto* number = std::get_if<Number>(&value)) {
        lent.type = MW_VALUE_NUMBER;
        lent.number = number->to_double();
    } else if (const auto* truth = std::get_if<bool>(&value)) {
        lent.type = MW_VALUE_BOOL;
        lent.truth = *truth;
    } else if (const auto* actor = std::get_if<ActorId>(&value)) {
        lent.type = MW_VALUE_ACTOR;
        lent.actor = actor->value;
    } else if (const auto* text = std::get_if<std::string>(&value)) {
        lent.type = MW_VALUE_TEXT;
        lent.text = text->c_str();
    } else if (const auto* place = std::get_if<Place>(&value)) {
        lent.type = MW_VALUE_PLACE;
        lent.text = place->level.c_str();
        lent.at = to_c(place->at);
    }
    return lent;
}

mw_bytes to_c(Store& store, const std::vector<std::byte>& bytes) {
    auto* copy = static_cast<std::byte*>(store.room(bytes.size()));
    std::ranges::copy(bytes, copy);
    return {copy, bytes.size()};
}

mw_content to_c(Store& store, const Content& content) {
    std::vector<const char*> texts{""};
    for (Name name{1}; !content.text(name).empty(); ++name.index) texts.push_back(store.text(content.text(name)));
    const GameInfo& game = content.info();
    return {.content = content,
            .info = {.size = sizeof(mw_game_info),
                     .name = store.text(game.name),
                     .player = store.text(game.player),
                     .bot = store.text(game.bot),
                     .tick_seconds = game.tick_seconds,
                     .fingerprint = content.fingerprint(),
                     .kinds = to_c(store, game.kinds),
                     .items = to_c(store, game.items),
                     .difficulties = to_c(store, game.difficulties),
                     .levels = to_c(store, game.levels),
                     .warnings = to_c(store, content.warnings())},
            .texts = std::move(texts)};
}

mw_finding to_c(Store& store, const Finding& finding) {
    return {.severity = static_cast<std::int32_t>(finding.severity),
            .line = finding.line,
            .column = finding.column,
            .width = finding.width,
            .code = store.text(finding.code),
            .message = store.text(finding.message),
            .hint = store.text(finding.hint),
            .file = store.text(finding.file),
            .excerpt = store.text(finding.excerpt),
            .printed = store.text(to_string(finding)),
            .states = to_c(store, finding.states),
            .difficulties = to_c(store, finding.difficulties)};
}

mw_error to_c(Store& store, const Error& error) {
    return {sizeof(mw_error), store.text(error.code()), store.text(to_string(error)), to_c(store, error.findings)};
}

mw_setting to_c(Store& store, const Setting& setting) {
    mw_value value = lend(setting.value);
    value.text = store.text(value.text);
    return {store.text(setting.name), value};
}

mw_level_info to_c(Store& store, const LevelInfo& level) { return {store.text(level.name), level.width, level.height}; }

mw_effect_info to_c(Store& store, const EffectInfo& effect) {
    return {store.text(effect.name), effect.source.value, effect.ticks_left.value_or(-1), effect.paused,
            to_c(store, effect.vars)};
}

mw_timer_info to_c(Store& store, const TimerInfo& timer) {
    return {store.text(timer.message), timer.ticks_left, to_c(store, timer.arguments)};
}

mw_item_info to_c(Store& store, const ItemInfo& item) { return {store.text(item.name), item.count, item.worn}; }

mw_actor_info to_c(Store& store, const ActorInfo& actor) {
    return {.size = sizeof(mw_actor_info),
            .id = actor.id.value,
            .target = actor.target.value,
            .master = actor.master.value,
            .corpse_of = actor.corpse_of.value,
            .key = actor.key,
            .life = actor.life,
            .status = static_cast<std::uint8_t>(actor.status),
            .awake = actor.awake,
            .kind = store.text(actor.kind),
            .level = store.text(actor.level),
            .state = store.text(actor.state),
            .frame = store.text(actor.frame),
            .position = to_c(actor.position),
            .facing = actor.facing.to_double(),
            .tags = to_c(store, actor.tags),
            .effects = to_c(store, actor.effects),
            .timers = to_c(store, actor.timers),
            .items = to_c(store, actor.items),
            .vars = to_c(store, actor.vars)};
}

mw_save_info to_c(Store& store, const SaveInfo& save) {
    return {.size = sizeof(mw_save_info),
            .format = save.format,
            .game = store.text(save.game),
            .difficulty = store.text(save.difficulty),
            .tick = save.tick,
            .hash = save.hash,
            .seed = save.seed,
            .fingerprint = save.fingerprint,
            .character = save.character.value,
            .actors = to_c(store, save.actors)};
}

mw_explanation to_c(Store& store, const Explanation& explanation) {
    return {sizeof(mw_explanation), store.text(explanation.answer), to_c(store, explanation.reasons)};
}

}  // namespace mobwright::capi
