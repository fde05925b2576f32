// A creature's AI profiles, as the stats and tags that rules/creature.toml reads.
#pragma once

#include <string>
#include <vector>

#include "import/stendhal/job.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::stendhal_data {

struct Behaviour {
    Pairs stats{};
    std::vector<std::string> tags{};
};

Behaviour behaviour_of(Job& job, const Element& ai);

}  // namespace mobwright::import::stendhal_data
