#include "import/doom.hpp"
#include "import/doom/loops.hpp"
#include "import/doom/sources.hpp"
#include "load/files.hpp"

namespace mobwright::import::doom {

bool is_patch_or_wad(const std::filesystem::path& path) {
    if (std::error_code problem; std::filesystem::is_directory(path, problem)) return false;
    return load::has_extension(path, ".deh") || load::has_extension(path, ".bex") || load::has_extension(path, ".wad");
}

Verdict check(std::string_view bytes, const std::string& file) {
    Sources sources;
    if (const Result<> added = sources.add_patches(bytes, file); !added) return {.findings = added.error().findings};
    const std::span<const Patch> patches = sources.patches();
    Tables tables = stock_tables();
    Verdict verdict{.patches = patches.size(), .findings = apply_patches(patches, tables)};
    for (const Loop& loop : find_loops(tables)) verdict.findings.push_back(to_finding(loop, tables, patches));
    return verdict;
}

Verdict check_file(const std::filesystem::path& path) {
    Sources sources;
    const Result<std::string_view> bytes = sources.read(path);
    return bytes ? check(*bytes, load::to_text(path)) : Verdict{.findings = bytes.error().findings};
}

}  // namespace mobwright::import::doom
