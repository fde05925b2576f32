#include "cli/event_log.hpp"

#include <cerrno>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "cli/outputs.hpp"

namespace mobwright::cli {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{64} * 1024;

/// What a type calls the general members of Event. Those without a key are not written.
struct Keys {
    std::string_view name{};
    std::string_view other{};
    std::string_view amount{};
    std::string_view text{};
};

Keys keys_of(const Event& event) {
    switch (event.type) {
        case EventType::spawned: return {.name = "level", .other = event.other ? "corpse_of" : ""};
        case EventType::damaged:
        case EventType::healed: return {.name = "effect", .other = "source", .amount = "amount"};
        case EventType::died: return {.other = "killer"};
        case EventType::fell: return {.other = "source"};
        case EventType::effect_applied: return {.name = "effect", .other = "source"};
        case EventType::effect_ended: return {.name = "effect"};
        case EventType::state_entered: return {.name = "state", .amount = "ticks"};
        case EventType::target_changed: return {.other = "target"};
        case EventType::cast_started: return {.name = "what", .other = "target", .amount = "ticks"};
        case EventType::cast_stopped: return {.name = "what"};
        case EventType::used: return {.name = "what", .other = "target"};
        case EventType::item_gained: return {.name = "item", .other = "from", .amount = "count"};
        case EventType::item_lost: return {.name = "item", .other = "to", .amount = "count"};
        case EventType::wore:
        case EventType::took_off: return {.name = "item"};
        case EventType::said: return {.text = "text"};
        case EventType::arrived: return {.name = "level"};
        case EventType::emitted: return {.name = "name", .amount = "amount"};
        case EventType::refused: return {.name = "what", .text = "reason"};
        case EventType::fault: return {.text = "message"};
        case EventType::asked: return {.other = "other", .amount = "number", .text = "intent"};
        case EventType::removed:
        case EventType::rose:
        case EventType::slept:
        case EventType::woke: break;
    }
    return {};
}

void write_line(Json& json, const Content& content, const Event& event) {
    json.open_object()
        .field("tick", event.tick)
        .field("type", to_string(event.type))
        .field("actor", event.actor)
        .field("life", event.life)
        .field("kind", content.text(event.kind));
    const Keys keys = keys_of(event);
    const bool for_ever = event.type == EventType::state_entered && event.amount < 0;
    if (!keys.name.empty() && event.name) json.field(keys.name, content.text(event.name));
    if (!keys.other.empty()) json.field(keys.other, event.other);
    if (!keys.amount.empty()) json.field(keys.amount, for_ever ? std::nullopt : std::optional{event.amount});
    if (!keys.text.empty()) json.field(keys.text, event.text);
    json.close_object().end_line();
}

}  // namespace

EventLog::EventLog(File file, std::filesystem::path path, Content content, EventTypes types)
    : file_(std::move(file)), path_(std::move(path)), content_(std::move(content)), types_(types) {}

Result<EventLog> EventLog::open(const std::filesystem::path& path, const Content& content, EventTypes types) {
    File file{std::fopen(path.string().c_str(), "wb")};
    if (!file) return unwritable(path, errno);
    return EventLog{std::move(file), path, content, types};
}

Result<> EventLog::write(std::span<const Event> events) {
    for (const Event& event : events) {
        if (types_.has(event.type)) write_line(lines_, content_, event);
        if (lines_.text().size() < buffer_bytes) continue;
        if (Result<> flushed = flush(); !flushed) return flushed;
    }
    return {};
}

Result<> EventLog::close() {
    if (Result<> flushed = flush(); !flushed) return flushed;
    if (std::fclose(file_.release()) != 0) return unwritable(path_, errno);
    return {};
}

Result<> EventLog::flush() {
    const std::string_view text = lines_.text();
    if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) return unwritable(path_, errno);
    lines_.clear();
    return {};
}

}  // namespace mobwright::cli
