#include "import/doom/cycles.hpp"

#include <algorithm>
#include <cstdint>

namespace mobwright::import::doom {

// Tarjan's algorithm, with a stack of its own, since a patch can make a chain of any length.
std::vector<std::vector<std::size_t>> cycles_in(const Graph& graph) {
    struct Visit {
        std::size_t node = 0;
        std::size_t depth = 0;  ///< Its place in `open`, from 1.
        std::size_t edge = 0;
    };
    constexpr std::size_t closed = SIZE_MAX;
    std::vector<std::vector<std::size_t>> cycles;
    std::vector<std::size_t> lowest(graph.size(), 0);
    std::vector<std::size_t> open;
    std::vector<Visit> path;
    const auto enter = [&](std::size_t node) {
        open.push_back(node);
        lowest[node] = open.size();
        path.push_back({.node = node, .depth = open.size()});
    };
    const auto close = [&](const Visit& root) {
        std::vector<std::size_t> members(open.begin() + static_cast<std::ptrdiff_t>(root.depth) - 1, open.end());
        open.resize(root.depth - 1);
        for (const std::size_t member : members) lowest[member] = closed;
        std::ranges::sort(members);
        if (members.size() > 1 || std::ranges::count(graph[root.node], root.node) > 0)
            cycles.push_back(std::move(members));
    };
    for (std::size_t start = 0; start < graph.size(); ++start) {
        if (lowest[start] == 0) enter(start);
        while (!path.empty()) {
            Visit& visit = path.back();
            if (visit.edge == graph[visit.node].size()) {
                if (lowest[visit.node] == visit.depth) close(visit);
                path.pop_back();
            } else if (const std::size_t to = graph[visit.node][visit.edge]; lowest[to] == 0) {
                enter(to);
            } else {
                lowest[visit.node] = std::min(lowest[visit.node], lowest[to]);
                ++visit.edge;
            }
        }
    }
    return cycles;
}

}  // namespace mobwright::import::doom
