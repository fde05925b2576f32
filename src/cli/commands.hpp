// The commands. To add one: declare it here, write it in NAME_command.cpp, and give it its flags in grammar.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/reply.hpp"
#include "mobwright/events.hpp"
#include "mobwright/inspect.hpp"
#include "mobwright/result.hpp"

namespace mobwright::cli {

using Paths = std::vector<std::filesystem::path>;

struct NewOptions {
    std::filesystem::path folder{};
};
Result<Reply> execute(const NewOptions& options, Format format);

struct CheckOptions {
    std::filesystem::path game{};
    Paths mods{};
    Paths against{};
    bool drop_unknown = false;
};
Result<Reply> execute(const CheckOptions& options, Format format);

struct Export {
    std::string actor{};
    std::filesystem::path file{};
};

/// A path or name that is empty was not given.
struct RunOptions {
    std::filesystem::path game{};
    Paths mods{};
    Tick ticks = 1000;
    std::optional<std::uint64_t> seed{};
    std::string difficulty{};
    std::string level{};
    std::optional<std::size_t> bots{};
    std::filesystem::path load{};
    std::filesystem::path save{};
    std::filesystem::path events{};
    EventTypes event_types = EventTypes::all();
    std::filesystem::path record{};
    Tick hash_every = 0;
    unsigned threads = 1;
    bool profile = false;
    bool invariants = false;
    bool drop_unknown = false;
    Paths imports{};
    std::vector<Export> exports{};
    bool leave = false;
};
Result<Reply> execute(const RunOptions& options, Format format);

struct TestCommandOptions {
    std::filesystem::path game{};
    Paths mods{};
    std::string filter{};
    std::optional<std::uint64_t> seed{};
    std::optional<std::uint32_t> seeds{};
    std::filesystem::path junit{};
    std::filesystem::path recordings{};
};
Result<Reply> execute(const TestCommandOptions& options, Format format);

struct SoakCommandOptions {
    std::filesystem::path game{};
    Paths mods{};
    std::uint32_t runs = 20;
    std::uint32_t peers = 0;
    std::uint64_t seed = 0;
    std::filesystem::path recordings{};
};
Result<Reply> execute(const SoakCommandOptions& options, Format format);

struct ReplayCommandOptions {
    std::filesystem::path recording{};
    std::optional<Tick> until{};
    std::filesystem::path save{};
    std::filesystem::path events{};
    EventTypes event_types = EventTypes::all();
    bool invariants = false;
};
Result<Reply> execute(const ReplayCommandOptions& options, Format format);

struct DiffOptions {
    std::filesystem::path first{};
    std::filesystem::path second{};
};
Result<Reply> execute(const DiffOptions& options, Format format);

struct WhyOptions {
    std::filesystem::path game{};
    Paths mods{};
    std::filesystem::path save{};
    std::string actor{};
    Question question = Question::stat;
    std::string name{};
    std::string other{};
};
Result<Reply> execute(const WhyOptions& options, Format format);

struct InspectOptions {
    std::filesystem::path save{};
};
Result<Reply> execute(const InspectOptions& options, Format format);

struct PackOptions {
    std::filesystem::path game{};
    Paths mods{};
    std::filesystem::path output{};
};
Result<Reply> execute(const PackOptions& options, Format format);

struct PlayOptions {
    std::filesystem::path game{};
    Paths mods{};
    std::uint64_t seed = 0;
    std::string difficulty{};
    std::string level{};
    std::string kind{};
    std::filesystem::path load{};
    std::string scenario{};
    bool paused = false;
    bool drop_unknown = false;
    std::uint16_t port = 7351;
    bool no_open = false;
};
Result<Reply> execute(const PlayOptions& options, Format format);

struct ServeOptions {
    std::filesystem::path game{};
    Paths mods{};
    std::filesystem::path world{};
    std::optional<std::uint64_t> seed{};
    std::string difficulty{};
    std::string level{};
    bool drop_unknown = false;
    bool coop = false;
    bool spread = false;
    std::string kind{};
    std::optional<std::uint32_t> view_range{};
    std::uint32_t linger = 10;
    std::string address = "127.0.0.1";
    std::uint16_t port = 7350;
    std::filesystem::path certificate{};
    std::filesystem::path key{};
    std::vector<std::string> hostnames{};
    std::vector<std::string> origins{};
    std::size_t max_connections = 1000;
    std::size_t max_backlog = std::size_t{1} << 20;
    std::optional<unsigned> threads{};
    std::optional<Tick> ticks{};
};
Result<Reply> execute(const ServeOptions& options, Format format);

struct TokenOptions {
    std::filesystem::path world{};
    std::string name{};
    std::optional<std::size_t> count{};
    bool viewer = false;
    bool revoke = false;
};
Result<Reply> execute(const TokenOptions& options, Format format);

struct BotOptions {
    std::string url{};
    std::filesystem::path tokens{};
    std::filesystem::path authorities{};
    std::optional<std::size_t> bots{};
    std::optional<std::uint32_t> seconds{};
    std::uint64_t seed = 0;
    std::filesystem::path replay{};
    std::string actor{};
    std::string tag{};
};
Result<Reply> execute(const BotOptions& options, Format format);

struct ImportStendhalOptions {
    std::filesystem::path data{};
    std::filesystem::path output{};
    bool force = false;
};
Result<Reply> execute(const ImportStendhalOptions& options, Format format);

struct ImportDoomOptions {
    Paths wads{};
    Paths patches{};
    std::filesystem::path output{};
    bool force = false;
};
Result<Reply> execute(const ImportDoomOptions& options, Format format);

}  // namespace mobwright::cli
