// The C++ API's values as C structs.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "capi/handles.hpp"
#include "capi/owned.hpp"

namespace mobwright::capi {

inline mw_point to_c(const Point& point) { return {point.x.to_double(), point.y.to_double(), point.z.to_double()}; }

/// Its text points into `value`.
mw_value lend(const Value& value);

template <class Item>
mw_list lend(const std::vector<Item>& items) {
    return {items.data(), items.size(), sizeof(Item)};
}

inline const char* to_c(Store& store, const std::string& text) { return store.text(text); }
inline mw_actor to_c(Store& /*store*/, ActorId id) { return id.value; }
inline mw_world to_c(Store& /*store*/, World&& world) { return {std::make_shared<Home>(std::move(world))}; }
mw_bytes to_c(Store& store, const std::vector<std::byte>& bytes);
mw_content to_c(Store& store, const Content& content);
mw_finding to_c(Store& store, const Finding& finding);
mw_error to_c(Store& store, const Error& error);
mw_setting to_c(Store& store, const Setting& setting);
mw_level_info to_c(Store& store, const LevelInfo& level);
mw_effect_info to_c(Store& store, const EffectInfo& effect);
mw_timer_info to_c(Store& store, const TimerInfo& timer);
mw_item_info to_c(Store& store, const ItemInfo& item);
mw_actor_info to_c(Store& store, const ActorInfo& actor);
mw_save_info to_c(Store& store, const SaveInfo& save);
mw_explanation to_c(Store& store, const Explanation& explanation);

/// One more handle on a home, for the caller to own.
template <class Handle>
Handle* give_handle(const std::shared_ptr<Home>& home) {
    return give([&](Store& /*store*/) { return Handle{home}; });
}

template <class Items, class Convert>
mw_list list_of(Store& store, const Items& items, Convert convert) {
    using Item = decltype(convert(*items.begin()));
    void* first = store.room(items.size() * sizeof(Item));
    auto* next = static_cast<Item*>(first);
    for (const auto& item : items) std::construct_at(next++, convert(item));
    return {first, items.size(), sizeof(Item)};
}

template <class Item>
mw_list to_c(Store& store, std::span<const Item> items) {
    return list_of(store, items, [&](const Item& item) { return to_c(store, item); });
}

template <class Item>
mw_list to_c(Store& store, const std::vector<Item>& items) {
    return to_c(store, std::span<const Item>{items});
}

}  // namespace mobwright::capi
