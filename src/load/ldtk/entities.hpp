// Entities and their fields.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "load/ldtk/layers.hpp"
#include "load/ldtk/part.hpp"
#include "load/maps/ids.hpp"
#include "load/maps/spelling.hpp"

namespace mobwright::load::ldtk {

/// Reads the entities of one project, which may refer to each other across its levels.
class EntityReader {
public:
    EntityReader(const Part& definitions, const maps::Spelling& spelling);

    maps::Layer read(const Part& layer, const Frame& frame);

private:
    class Fields;

    /// The id of the entity with this iid, whether or not it has been read yet.
    std::uint32_t id_of(const std::string& iid);
    void read_entity(const Part& unnamed, const Frame& frame, std::vector<maps::Object>& objects);

    const maps::Spelling* spelling_;
    std::set<std::string> loops_;  ///< The uids of the fields whose points the editor draws as a closed path.
    std::map<std::string, std::uint32_t> ids_;
    std::set<std::uint32_t> read_;
    maps::Ids derived_;
};

}  // namespace mobwright::load::ldtk
