// Plays the golden game's pack with the core alone, and compares its hashes with a file of them, or writes that file.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "base/events.hpp"
#include "mobwright/events.hpp"
#include "play.hpp"
#include "world/state.hpp"

namespace mobwright::golden {
namespace {

using Lines = std::vector<std::string>;

/// What the game's scripts emit. Hashes of a play in which these never happened would prove little.
constexpr std::string_view signals =
    "area arithmetic pebble spied tripped blast channel charge confusion control crowd door geometry hearing homing "
    "loot maths path pierce "
    "poison portal "
    "queue raise reaction refill reward saturation sight threat trace trade";

std::string contents_of(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

Lines never_happened(const std::set<std::string>& happened) {
    std::istringstream words{std::string(signals)};
    Lines wanted{std::istream_iterator<std::string>(words), {}};
    for (unsigned index = 0; index < event_type_count; ++index) {
        if (const auto type = static_cast<EventType>(index); type != EventType::emitted)
            wanted.emplace_back(to_string(type));
    }
    std::erase_if(wanted, [&](const std::string& each) { return happened.contains(each); });
    return wanted;
}

/// Gives the file of hashes, as this build would write it.
Result<Lines> play_all(const Content& content) {
    Lines lines{"rules version " + std::to_string(world::rules_version)};
    std::set<std::string> happened;
    std::uint64_t seed = 0xFEDC'BA98'7654'3210;
    for (const std::string& difficulty : content.info().difficulties) {
        const Result<Outcome> plain = play(content, difficulty, ++seed, false);
        if (!plain) return plain.error();
        const Result<Outcome> reloaded = play(content, difficulty, seed, true);
        if (!reloaded) return reloaded.error();
        if (const auto [one, other] = std::ranges::mismatch(plain->hashes, reloaded->hashes);
            one != plain->hashes.end())
            return Error{{{.message = "saves or threads changed '" + *one + "' to '" + *other + "'"}}};
        lines.insert(lines.end(), plain->hashes.begin(), plain->hashes.end());
        happened.insert(plain->happened.begin(), plain->happened.end());
    }
    Error error;
    for (const std::string& missing : never_happened(happened))
        error.findings.push_back(
            {.message = "'" + missing + "' never happened", .hint = "make the game or play reach it"});
    if (!error.findings.empty()) return error;
    return lines;
}

bool compare(const Lines& found, const std::string& path) {
    std::ifstream file(path);
    Lines expected;
    for (std::string line; std::getline(file, line);) expected.push_back(line.substr(0, line.find('\r')));
    if (found == expected) return true;
    const auto [ours, theirs] = std::ranges::mismatch(found, expected);
    std::cerr << path << ':' << ours - found.begin() + 1 << ": error: the hashes differ\n"
              << "    in the file:   " << (theirs == expected.end() ? "nothing" : *theirs) << '\n'
              << "    in this build: " << (ours == found.end() ? "nothing" : *ours) << '\n'
              << "If the rules were meant to change, see \"Golden hashes\" in docs/development.md.\n";
    return false;
}

bool write(const Lines& lines, const std::string& path) {
    std::ofstream file(path, std::ios::binary);
    for (const std::string& line : lines) file << line << '\n';
    if (!file.flush()) std::cerr << path << ": error: it could not be written\n";
    return file.good();
}

bool run(bool writes, const std::string& pack_path, const std::string& hashes_path) {
    const std::string pack = contents_of(pack_path);
    const Result<Content> content = read_pack(std::as_bytes(std::span(pack)));
    const Result<Lines> lines = content ? play_all(*content) : content.error();
    if (lines) return writes ? write(*lines, hashes_path) : compare(*lines, hashes_path);
    std::cerr << pack_path << ":\n" << to_string(lines.error());
    return false;
}

}  // namespace
}  // namespace mobwright::golden

int main(int count, char** values) {
    const std::vector<std::string> arguments(values, values + count);
    if (count != 4 || (arguments[1] != "check" && arguments[1] != "write")) {
        std::cerr << "usage: golden check|write PACK HASHES\n";
        return 2;
    }
    return mobwright::golden::run(arguments[1] == "write", arguments[2], arguments[3]) ? 0 : 1;
}
