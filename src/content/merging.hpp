// For readers that put a source together from tables of their own.
#pragma once

#include <vector>

#include "content/source.hpp"

namespace mobwright::content {

/// As merge(), but into a table that is not yet the source's.
void merge_into(const Source& source, Node& into, Node table, std::vector<Finding>& findings);

/// Whether overlay() goes into this value key by key, instead of replacing it.
bool combines(const Node& value, const Node& patch);

}  // namespace mobwright::content
