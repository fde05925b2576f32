// The cycles of a directed graph.
#pragma once

#include <cstddef>
#include <vector>

namespace mobwright::import::doom {

/// For each node, those that it leads to.
using Graph = std::vector<std::vector<std::size_t>>;

/// The strongly connected components that hold a cycle, each sorted.
std::vector<std::vector<std::size_t>> cycles_in(const Graph& graph);

}  // namespace mobwright::import::doom
