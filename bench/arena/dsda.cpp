#include "arena/dsda.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "arena/files.hpp"
#include "harness/benchmark.hpp"
#include "mobwright/load.hpp"

namespace mobwright::bench::arena {
namespace {

namespace fs = std::filesystem;

constexpr const char* iwad = "/usr/share/games/doom/freedoom2.wad";

struct Finished {
    std::string output;
    double processor_us = 0;
};

/// The folder is its home too, so the user's own settings are neither read nor changed.
[[noreturn]] void become(const fs::path& folder, std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    for (const char* name : {"HOME", "XDG_DATA_HOME"}) setenv(name, folder.c_str(), 1);
    for (const char* name : {"SDL_VIDEODRIVER", "SDL_AUDIODRIVER"}) setenv(name, "dummy", 1);
    const int output = creat((folder / "output").c_str(), S_IRUSR | S_IWUSR);
    if (dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 && chdir(folder.c_str()) == 0) {
        execvp(pointers.front(), pointers.data());
    }
    std::perror(pointers.front());
    _exit(1);
}

/// Its exit status is not judged: dsda-doom ends even a timed demo that went well as an error.
Finished run(const fs::path& folder, std::vector<std::string> words) {
    const pid_t child = fork();
    require(child >= 0, "cannot start a process");
    if (child == 0) become(folder, words);
    rusage usage{};
    require(wait4(child, nullptr, 0, &usage) == child, "cannot wait for " + words.front());
    const auto microseconds = [](timeval time) { return static_cast<double>(time.tv_sec * 1'000'000 + time.tv_usec); };
    const std::vector<std::byte> output = must(read_file(folder / "output"));
    return {{reinterpret_cast<const char*>(output.data()), output.size()},
            microseconds(usage.ru_utime) + microseconds(usage.ru_stime)};
}

}  // namespace

Dsda::Dsda(const fs::path& wad) : folder_(wad.parent_path()) {
    const Finished built = run(folder_, {"zdbsp", "--empty-reject", "--output=nodes.wad", wad.filename().string()});
    require(fs::exists(folder_ / "nodes.wad"), "zdbsp built no nodes. It said:\n" + built.output);
}

double Dsda::microseconds_for(std::size_t tics) const {
    must(write_file(folder_ / "demo.lmp", make_demo(tics)));
    const Finished played = run(
        folder_, {"dsda-doom", "-iwad", iwad, "-file", "nodes.wad", "-nosound", "-nodraw", "-fastdemo", "demo.lmp"});
    require(played.output.find(fmt::format("Timed {} gametics", tics)) != std::string::npos,
            "dsda-doom did not play the demo. It said:\n" + played.output);
    return played.processor_us;
}

}  // namespace mobwright::bench::arena
