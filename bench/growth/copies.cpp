#include "growth/copies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "harness/benchmark.hpp"

namespace mobwright::bench {
namespace {

namespace fs = std::filesystem;
using Edit = std::function<void(std::string& line)>;

void copy_folder(const fs::path& from, const fs::path& to, const Edit& edit) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
        if (entry.path().extension() != ".toml" && entry.path().extension() != ".tmx") continue;
        const fs::path target = to / entry.path().lexically_relative(from);
        fs::create_directories(target.parent_path());
        std::ifstream in{entry.path()};
        std::ofstream out{target};
        for (std::string line; std::getline(in, line);) {
            edit(line);
            out << line << '\n';
        }
        require(out.flush().good(), "cannot write " + target.string());
    }
}

/// The importer writes a heading as [kind.rat], [kind."giant rat"] or [kind.rat.stats]. Gives the old name.
std::string rename_heading(std::string& line, std::string_view suffix) {
    const std::size_t dot = line.find('.') + 1;
    const bool quoted = line[dot] == '"';
    const std::size_t begin = dot + (quoted ? 1 : 0);
    const std::size_t end = line.find_first_of(quoted ? "\"" : ".]", begin);
    std::string name = line.substr(begin, end - begin);
    line.insert(end, suffix);
    return name;
}

void add_copy(const fs::path& game, int number) {
    const std::string suffix = fmt::format("-{}", number);
    std::set<std::string> kinds;
    const Edit edit_table = [&](std::string& line) {
        if (line.starts_with('[')) {
            std::string name = rename_heading(line, suffix);
            if (line.starts_with("[kind.")) kinds.insert(std::move(name));
        } else if (line.starts_with("loot ") && line.ends_with(" loot\"")) {
            line.insert(line.size() - 1, suffix);
        } else if (line.starts_with("map ")) {
            line.insert(line.find('/'), suffix);
        }
    };
    for (const std::string folder : {"creatures", "items", "levels"})
        copy_folder(game / folder, game / (folder + suffix), edit_table);

    copy_folder(game / "maps", game / ("maps" + suffix), [&](std::string& line) {
        constexpr std::string_view opening = R"(name="what" value=")";
        const std::size_t found = line.find(opening);
        if (found == std::string::npos) return;
        const std::size_t begin = found + opening.size();
        const std::size_t end = line.find('"', begin);
        if (kinds.contains(line.substr(begin, end - begin))) line.insert(end, suffix);
    });
}

}  // namespace

void multiply(const fs::path& game, int times) {
    for (int number = 2; number <= times; ++number) add_copy(game, number);
}

}  // namespace mobwright::bench
