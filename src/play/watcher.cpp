#include "play/watcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <thread>
#include <utility>

#include "load/files.hpp"

namespace mobwright::play {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr double seconds_between_looks = 0.2;
/// An editor may write a file in several goes.
constexpr auto time_to_settle = 50ms;
constexpr std::size_t most_entries = 200'000;

constexpr std::array endings{".toml", ".tmx", ".tmj",           ".tsx", ".tsj", ".tx",   ".tj",  ".ldtk", ".ldtkl",
                             ".json", ".xml", ".tiled-project", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp"};

std::uint64_t stamp_of_file(const fs::path& file) {
    std::error_code unknown;
    const auto time = static_cast<std::int64_t>(fs::last_write_time(file, unknown).time_since_epoch().count());
    return std::hash<std::string>()(fmt::format("{} {} {}", load::to_text(file), fs::file_size(file, unknown), time));
}

std::uint64_t stamp_of_folder(const fs::path& folder) {
    std::error_code failure;
    std::error_code unknown;
    if (!fs::is_directory(folder, unknown)) return stamp_of_file(folder);
    std::uint64_t stamp = 0;
    std::size_t entries = 0;
    std::set<fs::path> entered;
    constexpr auto options =
        fs::directory_options::follow_directory_symlink | fs::directory_options::skip_permission_denied;
    for (fs::recursive_directory_iterator entry(folder, options, failure), end;
         !failure && entry != end && ++entries <= most_entries; entry.increment(failure)) {
        const fs::path& path = entry->path();
        const bool hidden = load::to_text(path.filename()).starts_with('.');
        if (entry->is_directory(unknown)) {
            if (hidden || !entered.insert(fs::canonical(path, unknown)).second) entry.disable_recursion_pending();
        } else if (!hidden &&
                   std::ranges::any_of(endings, [&](const char* each) { return load::has_extension(path, each); })) {
            stamp += stamp_of_file(path);
        }
    }
    return stamp;
}

std::uint64_t stamp_of(const fs::path& game, const GameOptions& options) {
    std::uint64_t stamp = stamp_of_folder(game);
    for (const fs::path& mod : options.mods) stamp += stamp_of_folder(mod);
    return stamp;
}

}  // namespace

Watcher::Watcher(fs::path game, GameOptions options)
    : game_(std::move(game)), options_(std::move(options)), stamp_(stamp_of(game_, options_)) {}

Watcher::Reading Watcher::read_if_changed(const fs::path& game, const GameOptions& options, std::uint64_t known) {
    const std::uint64_t stamp = stamp_of(game, options);
    if (stamp == known) return {known};
    std::this_thread::sleep_for(time_to_settle);
    if (stamp_of(game, options) != stamp) return {known};
    return {stamp, load_game(game, options)};
}

std::optional<Result<Content>> Watcher::poll() {
    if (!reading_.valid()) {
        if (idle_.seconds() >= seconds_between_looks)
            reading_ = std::async(std::launch::async, read_if_changed, game_, options_, stamp_);
        return std::nullopt;
    }
    if (reading_.wait_for(0s) != std::future_status::ready) return std::nullopt;
    Reading reading = reading_.get();
    stamp_ = reading.stamp;
    idle_ = {};
    return std::move(reading.content);
}

}  // namespace mobwright::play
