// Many short linked lists in one array. A list is the index of its first node, which its owner keeps.
#pragma once

#include <cstdint>

#include "base/paged.hpp"

namespace mobwright::sim {

inline constexpr std::uint32_t no_node = 0xFFFF'FFFF;

/// References to nodes last until the next append.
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
        Range(Nodes* nodes, std::uint32_t at) : nodes_(nodes), at_(at) {}

        [[nodiscard]] Range begin() const { return *this; }
        [[nodiscard]] Range end() const { return {nodes_, no_node}; }
        auto& operator*() const { return (*nodes_)[at_]; }
        void operator++() { at_ = (*nodes_)[at_].next; }
        bool operator==(const Range& other) const { return at_ == other.at_; }

    private:
        Nodes* nodes_;
        std::uint32_t at_;
    };

    Range<base::Paged<Node>> list(std::uint32_t head) { return {&nodes_, head}; }
    [[nodiscard]] Range<const base::Paged<Node>> list(std::uint32_t head) const { return {&nodes_, head}; }
    const Node& operator[](std::uint32_t index) const { return nodes_[index]; }

    Value& append(std::uint32_t& head, const Value& value) {
        std::uint32_t index = free_;
        if (index == no_node) {
            index = nodes_.add();
        } else {
            free_ = nodes_[index].next;
        }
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
                nodes_[index].next = free_;
                free_ = index;
            } else {
                link = &nodes_[index].next;
            }
        }
    }

    void clear(std::uint32_t& head) {
        erase_if(head, [](const Value&) { return true; });
    }

private:
    base::Paged<Node> nodes_;
    std::uint32_t free_ = no_node;
};

}  // namespace mobwright::sim
