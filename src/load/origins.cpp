#include "load/origins.hpp"

#include <algorithm>
#include <system_error>

#include "base/text.hpp"
#include "content/from_mods.hpp"
#include "load/files.hpp"

namespace mobwright::load {

namespace fs = std::filesystem;

std::string Origin::name_of(std::string_view file) const {
    return mod.empty() ? std::string{file} : base::join({content::mod_prefix, mod, "/", file});
}

Origin Origins::add_mod(const fs::path& folder) {
    std::error_code unknown;
    std::string name = to_text(fs::canonical(folder, unknown).filename());
    if (name.empty()) name = "mod";
    while (std::ranges::find(all_, name, &Origin::mod) != all_.end()) name += "+";
    all_.push_back({folder, std::move(name)});
    return all_.back();
}

const Origin* Origins::holder_of(const fs::path& file) const {
    std::error_code unknown;
    // Every folder would seem to have a file with a full path.
    for (std::size_t left = file.is_absolute() ? 1 : all_.size(); left > 0; --left) {
        if (fs::is_regular_file(all_[left - 1].folder / file, unknown)) return &all_[left - 1];
    }
    return nullptr;
}

fs::path Origins::path_of(std::string_view name) const {
    for (const Origin& origin : all().subspan(1)) {
        if (const std::string prefix = origin.name_of({}); name.starts_with(prefix))
            return origin.folder / to_path(name.substr(prefix.size()));
    }
    return game().folder / to_path(name);
}

}  // namespace mobwright::load
