// A save into a world whose content has changed since.
#pragma once

#include <memory>

#include "world/save_file.hpp"

namespace mobwright::world {

using Loaded = std::unique_ptr<Internals::Held<World>>;

/// The file's names must be unbound.
Result<Loaded> load_adapted(const Content& content, SaveFile& file, const LoadOptions& options);

}  // namespace mobwright::world
