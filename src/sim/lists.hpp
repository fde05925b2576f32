// The effects and timers of a level's actors. Each actor holds one itself, and the rest are in pools.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "base/hints.hpp"
#include "base/prefetch.hpp"
#include "base/table.hpp"
#include "sim/parts.hpp"

namespace mobwright::sim {

/// Values with the same `sort()` are kept near each other.
template <class Value>
class Pool {
public:
    Node<Value>& operator[](std::uint32_t index) { return nodes_[index - 1]; }
    const Node<Value>& operator[](std::uint32_t index) const { return nodes_[index - 1]; }

    [[nodiscard]] std::size_t size() const { return nodes_.size(); }

    void prefetch(std::uint32_t index) const {
        base::prefetch(&(*this)[index]);
        base::prefetch(&(*this)[std::min(index + 2, nodes_.size())]);
    }

    /// A sort gets its nodes in runs, up to a page of memory. Those that are due often then share few pages.
    MOBWRIGHT_APART std::uint32_t take(std::size_t sort) {
        if (sort >= free_.size()) free_.resize(sort + 1, no_node);
        std::uint32_t& first = free_[sort];
        if (first == no_node) {
            first = nodes_.add() + 1;
            for (std::uint32_t last = first, more = std::min(first / 64, 127U); more > 0; --more) {
                const std::uint32_t next = nodes_.add() + 1;
                (*this)[std::exchange(last, next)].next = next;
            }
        }
        return std::exchange(first, (*this)[first].next);
    }

    void give_back(std::uint32_t index) { (*this)[index].next = std::exchange(free_[(*this)[index].sort()], index); }

private:
    base::Table<Node<Value>> nodes_;
    std::vector<std::uint32_t> free_;  ///< By sort.
};

class Lists {
    using Effect = record::Effect;
    using Timer = record::Timer;

public:
    /// Its owner is a Lists and its actor a Hot, both perhaps const.
    template <class Value, class Owner, class Actor>
    class Range {
    public:
        using value_type = Value;
        struct End {};

        Range(Owner& lists, Actor& hot, Link at) : lists_(&lists), hot_(&hot), at_(at) {}

        [[nodiscard]] bool empty() const { return !leads_to<Value>(at_); }
        [[nodiscard]] std::size_t size() const {
            std::size_t count = 0;
            for (Range rest = *this; !rest.empty(); ++rest) ++count;
            return count;
        }

        [[nodiscard]] Range begin() const { return *this; }
        [[nodiscard]] End end() const { return {}; }
        auto& operator*() const { return node<Value>(*lists_, *hot_, at_); }
        void operator++() { at_ = (**this).next; }
        bool operator==(End /*any*/) const { return empty(); }

    private:
        Owner* lists_;
        Actor* hot_;
        Link at_;
    };

    template <class Value>
    Range<Value, Lists, Hot> of(Hot& hot) {
        return {*this, hot, head<Value>(*this, hot)};
    }
    template <class Value>
    [[nodiscard]] Range<Value, const Lists, const Hot> of(const Hot& hot) const {
        return {*this, hot, head<Value>(*this, hot)};
    }

    /// Visits its effects, and then its timers.
    template <class Visit>
    MOBWRIGHT_INLINE void for_each(const Hot& hot, Visit visit) const {
        if (!hot.is(mark::spilt)) [[likely]] {
            if (hot.first == own_link<Effect>) return visit(hot.effect);
            if (hot.first == own_link<Timer>) visit(hot.timer);
            return;
        }
        visit_from<Timer>(visit_from<Effect>(hot.first, hot, visit), hot, visit);
    }

    template <class Value>
    MOBWRIGHT_INLINE Value& append(Hot& hot, const Value& value) {
        if (hot.first != no_node) return append_another(hot, value);
        hot.first = own_link<Value>;
        return *std::construct_at(&own<Value>(hot), Node<Value>{value});
    }

    /// Null if it has none with that serial.
    template <class Value>
    MOBWRIGHT_INLINE Value* find(Hot& hot, record::Serial serial) {
        if (!hot.is(mark::spilt)) [[likely]]
            return hot.first == own_link<Value> && own<Value>(hot).serial == serial ? &own<Value>(hot) : nullptr;
        // Where it is cannot be foreseen, so to look at them all costs less than a branch.
        Value* found = nullptr;
        for (Value& each : of<Value>(hot)) found = each.serial == serial ? &each : found;
        return found;
    }

    template <class Value, class Test>
    MOBWRIGHT_INLINE void erase_if(Hot& hot, Test test) {
        if (hot.is(mark::spilt)) return erase_spilt<Value>(hot, test);
        if (hot.first == own_link<Value> && test(own<Value>(hot))) hot.first = no_node;
    }

    [[nodiscard]] bool have_spilt() const { return effects_.size() + timers_.size() > 0; }

    /// The first of its nodes that is in a pool, and those that lie next. It must have one.
    void prefetch(const Hot& hot) const {
        const Link link = hot.first == own_link<Effect>  ? hot.effect.next
                          : hot.first == own_link<Timer> ? hot.timer.next
                                                         : hot.first;
        leads_to<Effect>(link) ? effects_.prefetch(link) : timers_.prefetch(link ^ timer_bit);
    }

private:
    template <class Value>
    static constexpr bool is_effect = std::same_as<Value, Effect>;
    template <class Value>
    static constexpr Link own_link = is_effect<Value> ? own_effect : own_timer;

    /// A link to a timer ends the effects.
    template <class Value>
    static bool leads_to(Link link) {
        return is_effect<Value> ? link < timer_bit : link != no_node;
    }

    template <class Value>
    static auto& own(auto& hot) {
        if constexpr (is_effect<Value>) {
            return hot.effect;
        } else {
            return hot.timer;
        }
    }

    template <class Value>
    static auto& pool(auto& lists) {
        if constexpr (is_effect<Value>) {
            return lists.effects_;
        } else {
            return lists.timers_;
        }
    }

    template <class Value>
    MOBWRIGHT_INLINE static auto& node(auto& lists, auto& hot, Link link) {
        return link == own_link<Value> ? own<Value>(hot) : pool<Value>(lists)[link ^ own_link<Value>];
    }

    /// The link to its first of that type.
    template <class Value>
    static auto& head(auto& lists, auto& hot) {
        auto* link = &hot.first;
        while (!is_effect<Value> && leads_to<Effect>(*link)) link = &node<Effect>(lists, hot, *link).next;
        return *link;
    }

    /// Gives the link that follows the last of that type.
    template <class Value, class Visit>
    MOBWRIGHT_INLINE Link visit_from(Link link, const Hot& hot, Visit& visit) const {
        while (leads_to<Value>(link)) {
            const Node<Value>& each = node<Value>(*this, hot, link);
            link = each.next;
            visit(each);
        }
        return link;
    }

    [[nodiscard]] bool uses_own_node(const Hot& hot) const {
        bool used = false;
        for_each(hot, [&](const auto& each) { used = used || static_cast<const void*>(&each) == &hot.effect; });
        return used;
    }

    template <class Value>
    MOBWRIGHT_APART Value& append_another(Hot& hot, const Value value) {
        const Link fresh = own_link<Value> | (uses_own_node(hot) ? pool<Value>(*this).take(value.sort()) : 0);
        hot.set(mark::spilt, true);
        Link* link = &head<Value>(*this, hot);
        while (leads_to<Value>(*link)) link = &node<Value>(*this, hot, *link).next;
        return *std::construct_at(&node<Value>(*this, hot, fresh), Node<Value>{value, std::exchange(*link, fresh)});
    }

    template <class Value, class Test>
    MOBWRIGHT_APART void erase_spilt(Hot& hot, Test test) {
        for (Link* link = &head<Value>(*this, hot); leads_to<Value>(*link);) {
            Node<Value>& each = node<Value>(*this, hot, *link);
            if (!test(each)) {
                link = &each.next;
            } else if (const Link gone = std::exchange(*link, each.next); gone != own_link<Value>) {
                pool<Value>(*this).give_back(gone ^ own_link<Value>);
            }
        }
        const bool alone = (hot.first == own_link<Effect> && hot.effect.next == no_node) ||
                           (hot.first == own_link<Timer> && hot.timer.next == no_node);
        hot.set(mark::spilt, hot.first != no_node && !alone);
    }

    Pool<Effect> effects_;
    Pool<Timer> timers_;
};

}  // namespace mobwright::sim
