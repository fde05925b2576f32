// The files that an import or a check reads, and the patches in them.
#pragma once

#include <deque>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/doom/patch.hpp"
#include "import/doom/wad.hpp"
#include "mobwright/result.hpp"

namespace mobwright::import::doom {

class Sources {
public:
    /// The bytes last as long as this does.
    Result<std::string_view> read(const std::filesystem::path& path);

    /// Adds a WAD's DEHACKED lumps.
    void add_lumps(std::span<const Lump> lumps, const std::string& file);

    /// Adds a patch and those that it includes, or the patches of a WAD.
    Result<> add_patches(std::string_view bytes, const std::string& file);

    [[nodiscard]] std::span<const Patch> patches() const { return patches_; }

private:
    void add_includes(std::size_t patch);

    std::deque<std::string> files_;
    std::vector<Patch> patches_;
};

}  // namespace mobwright::import::doom
