#include "capi/call.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <new>

namespace mobwright::capi {
namespace {

/// The length of the character that `text` begins with, or 0 if that is not well-formed UTF-8.
std::size_t character_length(std::string_view text) {
    constexpr std::array<std::uint32_t, 5> least_of_length{0, 0, 0x80, 0x800, 0x10000};
    const std::uint32_t lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return 1;
    const std::size_t length = lead < 0xC0 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF8 ? 4 : 0;
    if (length == 0 || length > text.size()) return 0;
    std::uint32_t code = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        const std::uint32_t bits = static_cast<unsigned char>(byte);
        if ((bits & 0xC0U) != 0x80U) return 0;
        code = code << 6U | (bits & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least_of_length[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

/// An error that needs no memory.
constexpr mw_finding fixed_finding(const char* code, const char* message, const char* printed) {
    return {MW_SEVERITY_ERROR, 0, 0, 0, code, message, "", "", "", printed, {}, {}};
}

constexpr mw_error fixed_error(const mw_finding& finding) {
    return {sizeof(mw_error), finding.code, finding.printed, {&finding, 1, sizeof finding}};
}

constexpr mw_finding cut_short_finding =
    fixed_finding("out_of_memory", "the call was cut short, most likely by a lack of memory",
                  "error: the call was cut short, most likely by a lack of memory\n");
constexpr mw_error cut_short = fixed_error(cut_short_finding);

}  // namespace

void Call::fail(const char* code, const char* name, std::string_view problem, const char* hint) {
    error_.findings.push_back({.code = code, .message = "'" + (name + ("' " + std::string(problem))), .hint = hint});
}

bool Call::present(const void* pointer, const char* name) {
    if (pointer == nullptr) fail("null", name, "is null", "");
    return pointer != nullptr;
}

Home& Call::enter(Home& home, const char* name, const char* remedy) {
    if (home.broken) fail("broken", name, "was left in the middle of a call", remedy);
    home_ = &home;
    return home;
}

const World* Call::world(const mw_world* handle) {
    return present(handle, "world") ? enter(*handle->home, "world", "free it, and load a save").world() : nullptr;
}

World* Call::world(mw_world* handle) {
    return world(static_cast<const mw_world*>(handle)) != nullptr ? handle->home->world() : nullptr;
}

Server* Call::server(const mw_server* handle) {
    if (!present(handle, "server")) return nullptr;
    return std::get_if<Server>(&enter(*handle->home, "server", "free it, and restore one from its pages").held);
}

Peer* Call::peer(const mw_peer* handle) {
    if (!present(handle, "peer")) return nullptr;
    return std::get_if<Peer>(&enter(*handle->home, "peer", "free it, and join with another").held);
}

const Content* Call::content(const mw_content* handle) {
    return present(handle, "content") ? &handle->content : nullptr;
}

std::string_view Call::text(const char* given, const char* name) {
    return present(given, name) ? optional_text(given, name) : std::string_view();
}

std::string_view Call::optional_text(const char* given, const char* name) {
    const std::string_view whole = given != nullptr ? given : "";
    for (std::size_t at = 0; at < whole.size();) {
        const std::size_t length = character_length(whole.substr(at));
        if (length == 0) {
            fail("encoding", name, "is not valid UTF-8 at byte " + std::to_string(at),
                 "give whole characters, in UTF-8, and no zero among them");
            return {};
        }
        at += length;
    }
    return whole;
}

Number Call::number(double given, const char* name) {
    if (std::isfinite(given)) return given;
    fail("not_finite", name, std::isnan(given) ? "holds a NaN" : "holds an infinity", "give a finite number");
    return {};
}

Point Call::point(const mw_point& given, const char* name) {
    return {number(given.x, name), number(given.y, name), number(given.z, name)};
}

std::optional<Point> Call::optional_point(const mw_point* given, const char* name) {
    return given != nullptr ? std::optional{point(*given, name)} : std::nullopt;
}

std::span<const std::byte> Call::bytes(const void* data, std::size_t size, const char* name) {
    if (size == 0 || !present(data, name)) return {};
    if (size > std::size_t{std::numeric_limits<std::ptrdiff_t>::max()}) {
        fail("out_of_range", name, "has an impossible size", "a negative length may have been given");
        return {};
    }
    return {static_cast<const std::byte*>(data), size};
}

Value Call::value(const mw_value* given) {
    if (!present(given, "value") || !in_range(given->type, MW_VALUE_NUMBER, MW_VALUE_PLACE, "value.type")) return {};
    switch (given->type) {
        case MW_VALUE_NUMBER: return number(given->number, "value.number");
        case MW_VALUE_BOOL: return given->truth;
        case MW_VALUE_ACTOR: return ActorId{given->actor};
        case MW_VALUE_TEXT: return std::string(text(given->text, "value.text"));
        default: return Place{std::string(optional_text(given->text, "value.text")), point(given->at, "value.at")};
    }
}

std::vector<Setting> Call::settings(const mw_list& list, const char* name) {
    std::vector<Setting> all;
    for (const mw_setting& setting : items<mw_setting>(list, name))
        all.push_back({std::string(text(setting.name, "setting.name")), value(&setting.value)});
    return all;
}

bool Call::in_range(std::int64_t given, std::int64_t least, std::int64_t most, const char* name) {
    if (given >= least && given <= most) return true;
    const std::string bound = given < least ? "least " + std::to_string(least) : "most " + std::to_string(most);
    fail("out_of_range", name, "is " + std::to_string(given) + ", but must be at " + bound, "");
    return false;
}

// No struct has grown yet. When one does, its earlier sizes must be taken too, with zero for what they lack.
// A new field starts at the old sizeof: in the old padding it would leave `size` as it was, and read a caller's litter.
bool Call::has_size(std::size_t given, std::size_t expected, const char* field, const char* name) {
    if (given == expected) return true;
    fail("bad_size", name,
         "has a " + (field + (" of " + std::to_string(given))) + ", where " + std::to_string(expected) + " is expected",
         given < expected ? "set it with sizeof" : "set it with sizeof, and use a library as new as the header");
    return false;
}

const mw_error* Call::report() const {
    thread_local Store last_store;
    thread_local mw_error last{};
    Store store;
    last = to_c(store, error_);
    last_store = std::move(store);
    return &last;
}

const mw_error* Call::abandon() const noexcept {
    if (home_ != nullptr) home_->broken = true;
    return &cut_short;
}

EventTypes event_types(std::uint64_t bits) {
    if (bits == MW_ALL_EVENTS) return EventTypes::all();
    EventTypes types;
    for (unsigned type = 0; type <= MW_EVENT_ASKED; ++type) {
        if ((bits >> type & 1U) != 0) types.add(static_cast<EventType>(type));
    }
    return types;
}

LoadOptions load_options(const mw_load_options& given) {
    return {.events = event_types(~given.unwanted_events),
            .invariants = given.invariants,
            .drop_unknown = given.drop_unknown};
}

}  // namespace mobwright::capi
