#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <thread>

#include "cli/commands.hpp"
#include "cli/snapshot.hpp"
#include "server/playhouse.hpp"
#include "server/store.hpp"

#ifdef __APPLE__
extern char** environ;
#endif

namespace mobwright::cli {
namespace {

/// It is no error if there is no browser, since the URL has been printed.
void open_in_browser(std::string url) {
#ifdef __APPLE__
    std::string opener = "open";
#else
    std::string opener = "xdg-open";
#endif
    const std::array<char*, 3> words{opener.data(), url.data(), nullptr};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    // A browser that starts now must neither hold the port nor end at the terminal's Ctrl-C.
    constexpr int most_files = 64;
    for (int file = STDERR_FILENO + 1; file < most_files; ++file) fcntl(file, F_SETFD, FD_CLOEXEC);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    if (posix_spawnp(&child, opener.c_str(), &files, &attributes, words.data(), environ) == 0)
        std::thread([child] { waitpid(child, nullptr, 0); }).detach();
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
}

}  // namespace

Result<Reply> execute(const PlayOptions& options, Format format) {
    // The studio opens a recording itself, with its past.
    const Result<Snapshot> served = server::is_database(options.load) ? read_snapshot(options.load) : Snapshot{};
    if (!served) return served.error();
    Result<play::Studio> studio = play::Studio::open({.game = options.game,
                                                      .mods = options.mods,
                                                      .seed = options.seed,
                                                      .difficulty = options.difficulty,
                                                      .level = options.level,
                                                      .kind = options.kind,
                                                      .open = options.load,
                                                      .save = served->bytes,
                                                      .scenario = options.scenario,
                                                      .paused = options.paused,
                                                      .drop_unknown = options.drop_unknown});
    if (!studio) return studio.error();
    const Result<> hosted = server::host_studio(*studio, options.port, [&](const std::string& url) {
        Json json;
        fmt::print("{}\n", format == Format::json ? json.open_object().field("url", url).close_object().text() : url);
        static_cast<void>(std::fflush(stdout));
        fmt::print(stderr, "Open that in a browser to play. Ctrl-C stops.\n");
        if (!options.no_open) open_in_browser(url);
    });
    if (!hosted) return hosted.error();
    return Reply{};
}

}  // namespace mobwright::cli
