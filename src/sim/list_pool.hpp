// Many short linked lists in one array. A list is the index of its first node, which its owner keeps.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/table.hpp"

namespace mobwright::sim {

inline constexpr std::uint32_t no_node = 0xFFFF'FFFF;

/// References to nodes last until the next append. Values with the same `sort()` are kept near each other.
template <class Value>
class ListPool {
public:
    /// Deriving lets the link use the padding at the value's end.
    struct alignas(32) Node : Value {
        std::uint32_t next = no_node;
    };

    template <class Nodes>
    class Range {
    public:
        using value_type = Value;

        Range(Nodes* nodes, std::uint32_t at) : nodes_(nodes), at_(at) {}

        [[nodiscard]] bool empty() const { return at_ == no_node; }
        [[nodiscard]] std::size_t size() const {
            std::size_t count = 0;
            for (Range rest = *this; !rest.empty(); ++rest) ++count;
            return count;
        }

        [[nodiscard]] Range begin() const { return *this; }
        [[nodiscard]] Range end() const { return {nodes_, no_node}; }
        auto& operator*() const { return (*nodes_)[at_]; }
        void operator++() { at_ = (*nodes_)[at_].next; }
        bool operator==(const Range& other) const { return at_ == other.at_; }

    private:
        Nodes* nodes_;
        std::uint32_t at_;
    };

    Range<base::Table<Node>> list(std::uint32_t head) { return {&nodes_, head}; }
    [[nodiscard]] Range<const base::Table<Node>> list(std::uint32_t head) const { return {&nodes_, head}; }
    const Node& operator[](std::uint32_t index) const { return nodes_[index]; }

    Value& append(std::uint32_t& head, const Value& value) {
        const std::uint32_t index = take(value.sort());
        static_cast<Value&>(nodes_[index]) = value;
        nodes_[index].next = no_node;
        std::uint32_t* link = &head;
        while (*link != no_node) link = &nodes_[*link].next;
        *link = index;
        return nodes_[index];
    }

    template <class Test>
    void erase_if(std::uint32_t& head, Test test) {
        for (std::uint32_t* link = &head; *link != no_node;) {
            const std::uint32_t index = *link;
            if (test(nodes_[index])) {
                *link = nodes_[index].next;
                nodes_[index].next = std::exchange(free_[nodes_[index].sort()], index);
            } else {
                link = &nodes_[index].next;
            }
        }
    }

    void clear(std::uint32_t& head) {
        erase_if(head, [](const Value&) { return true; });
    }

private:
    /// A sort gets its nodes in runs, up to a page of memory. Those that are due often then share few pages.
    std::uint32_t take(std::size_t sort) {
        if (sort >= free_.size()) free_.resize(sort + 1, no_node);
        std::uint32_t& first = free_[sort];
        if (first == no_node) {
            first = nodes_.add();
            for (std::uint32_t last = first, more = std::min(first / 64, 127U); more > 0; --more) {
                const std::uint32_t next = nodes_.add();
                nodes_[std::exchange(last, next)].next = next;
            }
        }
        return std::exchange(first, nodes_[first].next);
    }

    base::Table<Node> nodes_;
    std::vector<std::uint32_t> free_;  ///< By sort.
};

}  // namespace mobwright::sim
