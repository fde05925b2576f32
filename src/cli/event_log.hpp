// Events as a file with one JSON object on each line.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>

#include "cli/json.hpp"
#include "mobwright/content.hpp"
#include "mobwright/events.hpp"
#include "mobwright/result.hpp"

namespace mobwright::cli {

class EventLog {
public:
    /// Empties the file. Events of other types than these will be passed over.
    static Result<EventLog> open(const std::filesystem::path& path, const Content& content, EventTypes types);

    Result<> write(std::span<const Event> events);

    /// Only its success says that every line was written.
    Result<> close();

private:
    struct Close {
        void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
    };
    using File = std::unique_ptr<std::FILE, Close>;

    EventLog(File file, std::filesystem::path path, Content content, EventTypes types);
    Result<> flush();

    File file_;
    std::filesystem::path path_;
    Content content_;
    EventTypes types_;
    Json lines_;
};

}  // namespace mobwright::cli
