// From a game's source to its content.
#pragma once

#include <functional>
#include <vector>

#include "content/source.hpp"
#include "mobwright/content.hpp"

namespace mobwright::content {

/// Checks and compiles the whole game. `findings` are those that its readers made; they count as its own.
/// `annotate` is given every finding before it is returned, so that a reader can add the folder and the excerpt.
Result<Content> compile(Source source, std::vector<Finding> findings = {},
                        const std::function<void(Finding&)>& annotate = {});

}  // namespace mobwright::content
