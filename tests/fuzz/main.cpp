// What libFuzzer calls. It leaves alone the flags that begin with two dashes, which are ours:
//   --list            prints the fuzzers' names
//   --fuzzer=NAME     chooses one
//   --prepare=FOLDER  writes its seeds and its dictionary there, instead of running it
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "fuzz/fuzzer.hpp"

namespace mobwright::fuzz {
namespace {

/// Content may use up its budgets, and that is no finding. Such inputs are not bred from, or they would take over.
constexpr std::chrono::milliseconds slowest_kept{500};

const Fuzzer* chosen = nullptr;

void prepare(const Fuzzer& fuzzer, const std::filesystem::path& folder) {
    std::filesystem::remove_all(folder / "seeds");
    std::filesystem::create_directories(folder / "seeds");
    std::size_t count = 0;
    for (const std::string& seed : fuzzer.seeds())
        std::ofstream(folder / "seeds" / std::to_string(++count), std::ios::binary) << seed;
    std::ofstream dictionary(folder / "dictionary");
    dictionary << "# libFuzzer refuses an empty file.\n";
    for (const std::string& word : fuzzer.dictionary()) {
        if (word.empty()) continue;
        dictionary << '"';
        for (const char each : word) dictionary << fmt::format("\\x{:02x}", static_cast<unsigned char>(each));
        dictionary << "\"\n";
    }
}

void read_flags(std::span<char*> flags) {
    const auto value_of = [&](std::string_view name) {
        const auto flag = std::ranges::find_if(flags, [&](std::string_view each) { return each.starts_with(name); });
        return flag == flags.end() ? nullptr : *flag + name.size();
    };
    const char* name = value_of("--fuzzer=");
    for (const Fuzzer& fuzzer : fuzzers()) {
        if (name != nullptr && fuzzer.name == name) chosen = &fuzzer;
    }
    if (chosen == nullptr) {
        const bool asked = value_of("--list") != nullptr;
        if (!asked) fmt::print("give --fuzzer=NAME, with one of:\n");
        for (const Fuzzer& fuzzer : fuzzers()) fmt::print("{}\n", fuzzer.name);
        std::exit(asked ? 0 : 2);
    }
    if (const char* folder = value_of("--prepare=")) {
        prepare(*chosen, folder);
        std::exit(0);
    }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    read_flags({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const auto start = std::chrono::steady_clock::now();
    chosen->run({data, size});
    return std::chrono::steady_clock::now() - start > slowest_kept ? -1 : 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    if (chosen->change == nullptr || seed % 3 == 0) return LLVMFuzzerMutate(data, size, most);
    const std::string changed = chosen->change({reinterpret_cast<const char*>(data), size}, seed);
    if (changed.size() > most) return LLVMFuzzerMutate(data, size, most);
    std::ranges::copy(changed, reinterpret_cast<char*>(data));
    return changed.size();
}

}  // namespace mobwright::fuzz
