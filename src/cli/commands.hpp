// The commands. To add one: declare it here, write it in NAME_command.cpp, and give it its flags in arguments.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "cli/reply.hpp"
#include "mobwright/events.hpp"
#include "mobwright/result.hpp"

namespace mobwright::cli {

struct NewOptions {
    std::filesystem::path folder{};
};
Result<Reply> execute(const NewOptions& options, Format format);

struct CheckOptions {
    std::filesystem::path game{};
};
Result<Reply> execute(const CheckOptions& options, Format format);

/// A path or name that is empty was not given.
struct RunOptions {
    std::filesystem::path game{};
    Tick ticks = 1000;
    std::optional<std::uint64_t> seed{};
    std::string difficulty{};
    std::string level{};
    std::optional<std::size_t> bots{};
    std::filesystem::path load{};
    std::filesystem::path save{};
    std::filesystem::path events{};
    EventTypes event_types = EventTypes::all();
};
Result<Reply> execute(const RunOptions& options, Format format);

struct InspectOptions {
    std::filesystem::path save{};
};
Result<Reply> execute(const InspectOptions& options, Format format);

struct PackOptions {
    std::filesystem::path game{};
    std::filesystem::path output{};
};
Result<Reply> execute(const PackOptions& options, Format format);

struct ImportStendhalOptions {
    std::filesystem::path data{};
    std::filesystem::path output{};
    bool force = false;
};
Result<Reply> execute(const ImportStendhalOptions& options, Format format);

}  // namespace mobwright::cli
