#include <fmt/core.h>

#include <cstdlib>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/wording.hpp"
#include "mobwright/load.hpp"
#include "server/interrupts.hpp"
#include "server/tokens.hpp"
#include "server/troupe.hpp"

namespace mobwright::cli {
namespace {

/// Tokens are never on the command line, which other users can read, nor in a message.
Result<std::vector<std::string>> read_tokens(const std::filesystem::path& file) {
    const char* const variable = std::getenv("MOBWRIGHT_TOKEN");
    std::string text = variable != nullptr ? variable : "";
    if (!file.empty()) {
        const Result<std::vector<std::byte>> bytes = read_file(file);
        if (!bytes) return bytes.error();
        text.assign(reinterpret_cast<const char*>(bytes->data()), bytes->size());
    }
    // A shell on Windows may have written it as UTF-16, or with a byte-order mark.
    std::erase_if(text,
                  [](char sign) { return sign == '\0' || sign == '\r' || static_cast<unsigned char>(sign) > 0x7F; });
    std::vector<std::string> tokens;
    for (const std::string_view line : base::split(text, '\n')) {
        if (!server::looks_like_a_token(tokens.emplace_back(base::ascii_lower_case(line)))) {
            return file_error(file, "bad_token", fmt::format("token {} is not 64 hexadecimal digits", tokens.size()),
                              "give them as `mobwright token` prints them, one to a line");
        }
    }
    if (!tokens.empty()) return tokens;
    return file_error(
        file, "bad_token", "a bot needs a token",
        "make one with `mobwright token WORLD NAME > FILE`, and give --tokens FILE or set MOBWRIGHT_TOKEN");
}

Result<server::TroupeOptions> troupe_options(const BotOptions& options) {
    const Result<server::Url> url = server::parse_url(options.url);
    if (!url) return url.error();
    Result<std::vector<std::string>> tokens = read_tokens(options.tokens);
    if (!tokens) return tokens.error();
    const std::size_t needed = options.bots.value_or(options.replay.empty() ? 1 : 2);
    if (tokens->size() < needed || (!options.replay.empty() && needed < 2)) {
        return file_error(
            options.tokens, "bad_token",
            fmt::format("this needs {}, one for each bot", counted(std::max<std::size_t>(needed, 2), "token")),
            options.replay.empty() ? "make them with `mobwright token WORLD NAME --count N`"
                                   : "the first plays the part, and the others watch that it arrives");
    }
    if (options.bots) tokens->resize(*options.bots);
    server::TroupeOptions troupe{
        .destination = {*url, options.authorities}, .tokens = *tokens, .seed = options.seed, .player_tag = options.tag};
    if (options.seconds) troupe.seconds = static_cast<double>(*options.seconds);
    if (options.replay.empty()) return troupe;
    const Result<std::vector<std::byte>> recording = read_file(options.replay);
    if (!recording) return recording.error();
    const Result<server::Part> part = server::read_part(*recording, options.actor);
    if (!part) return naming(options.replay, part.error());
    troupe.part = *part;
    return troupe;
}

}  // namespace

Result<Reply> execute(const BotOptions& options, Format format) {
    const Result<server::TroupeOptions> troupe = troupe_options(options);
    if (!troupe) return troupe.error();
    Progress progress("Playing");
    progress.count_down(options.seconds.value_or(0));
    const Result<server::Performance> done = server::perform(*troupe);
    if (!done && done.error().code() == "timeout" && server::interrupted())
        return interruption("interrupted before every bot had joined");
    if (!done) return done.error();
    if (format == Format::json) {
        Json json;
        json.open_object().field("bots", done->joined).field("ticks", done->ticks).field("calls", done->calls);
        json.field("events", done->events)
            .field("received_bytes", done->bytes)
            .field("reconnections", done->reconnections);
        if (troupe->part)
            json.field("actor", done->actor)
                .field("kind", done->kind)
                .field("actions", done->gestures)
                .field("arrived", done->arrived);
        return Reply{json.close_object().end_line().take()};
    }
    if (troupe->part) {
        return Reply{fmt::format("Played {} on {} {}. Every watcher's copy received at least {}.\n",
                                 counted(done->gestures, "action"), printable(done->kind), to_string(done->actor),
                                 done->arrived)};
    }
    return Reply{fmt::format("{} played {}, made {} and saw {}.\n", counted(done->joined, "bot"),
                             counted(static_cast<std::uint64_t>(done->ticks), "tick"), counted(done->calls, "move"),
                             counted(done->events, "event"))};
}

}  // namespace mobwright::cli
