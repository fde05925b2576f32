// Stats and vars that were meant to do something, and do nothing.
#pragma once

#include "content/builder.hpp"

namespace mobwright::content {

/// Every script must have been compiled, and none tightened.
void check_values(Builder& builder);

}  // namespace mobwright::content
