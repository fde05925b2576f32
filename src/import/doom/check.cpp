#include <fstream>
#include <sstream>

#include "import/doom.hpp"
#include "import/doom/loops.hpp"
#include "import/doom/patch.hpp"
#include "import/doom/wad.hpp"
#include "load/files.hpp"

namespace mobwright::import::doom {
namespace {

Result<std::vector<Patch>> patches_in(std::string_view bytes, const std::string& file) {
    std::vector<Patch> patches;
    if (!starts_as_wad(bytes) && !load::has_extension(load::to_path(file), ".wad")) {
        patches.push_back({.text = bytes, .file = file});
        return patches;
    }
    const Result<std::vector<Lump>> lumps = read_wad(bytes, file);
    if (!lumps) return lumps.error();
    for (const Lump& lump : *lumps) {
        if (lump.name == "DEHACKED") patches.push_back({.text = lump.bytes, .file = file, .lump = describe(lump)});
    }
    return patches;
}

}  // namespace

bool is_patch_or_wad(const std::filesystem::path& path) {
    if (std::error_code problem; std::filesystem::is_directory(path, problem)) return false;
    return load::has_extension(path, ".deh") || load::has_extension(path, ".bex") || load::has_extension(path, ".wad");
}

Verdict check(std::string_view bytes, const std::string& file) {
    const Result<std::vector<Patch>> patches = patches_in(bytes, file);
    if (!patches) return {.findings = patches.error().findings};
    Tables tables = stock_tables();
    Verdict verdict{.patches = patches->size(), .findings = apply_patches(*patches, tables)};
    for (const Loop& loop : find_loops(tables)) verdict.findings.push_back(to_finding(loop, tables, *patches));
    return verdict;
}

Verdict check_file(const std::filesystem::path& path) {
    const std::string file = load::to_text(path);
    std::ifstream stream;
    if (std::error_code problem; std::filesystem::is_regular_file(path, problem)) stream.open(path, std::ios::binary);
    if (!stream.is_open()) {
        return {.findings = {{.code = "unreadable",
                              .message = "there is no such file, or it cannot be read",
                              .hint = "check its name and its permissions",
                              .file = file}}};
    }
    std::ostringstream bytes;
    bytes << stream.rdbuf();
    return check(bytes.view(), file);
}

}  // namespace mobwright::import::doom
