// Actors as a command line names them.
#pragma once

#include <string>

#include "mobwright/inspect.hpp"
#include "mobwright/result.hpp"

namespace mobwright::cli {

/// An id, or a kind that just one actor has. The id of one who has died stands for its corpse.
Result<ActorId> find_actor(const SaveInfo& save, const std::string& word);

}  // namespace mobwright::cli
