#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/wording.hpp"
#include "server/interrupts.hpp"
#include "server/store.hpp"
#include "server/tokens.hpp"

namespace mobwright::cli {
namespace {

constexpr std::size_t longest_name = 190;

std::vector<std::string> names_in(const TokenOptions& options) {
    if (!options.count) return {options.name};
    std::vector<std::string> names;
    for (std::size_t number = 1; number <= *options.count; ++number)
        names.push_back(fmt::format("{}{}", options.name, number));
    return names;
}

Result<Reply> revoke(server::Store& store, const TokenOptions& options, Format format) {
    const std::vector<std::string> names = names_in(options);
    for (const std::string& name : names) {
        const Result<bool> had = store.revoke(name);
        if (!had) return had.error();
        if (!*had)
            return file_error(options.world, "unknown_name", base::quoted(name) + " has no token", "check the name");
    }
    return Reply{format == Format::json ? Json().open_object().list("revoked", names).close_object().end_line().take()
                                        : fmt::format("Revoked {}.\n", counted(names.size(), "token"))};
}

}  // namespace

Result<Reply> execute(const TokenOptions& options, Format format) {
    if (options.name.size() > longest_name || !base::is_utf8(options.name) || printable(options.name) != options.name)
        return usage_error("a name is at most 190 bytes of UTF-8, with no control characters");
    if (const Result<> free = check_output({"WORLD", options.world}, {}); !free) return free.error();
    std::error_code unknown;
    Reply reply;
    if (!std::filesystem::exists(options.world, unknown)) {
        if (options.revoke) return file_error(options.world, "no_file", "there is no such world", "check the path");
        reply.findings = file_error(options.world, "new_file", "there was no such world, so this file is new",
                                    "give it to 'serve' with --world")
                             .findings;
        reply.findings.front().severity = Severity::warning;
    }
    server::defer_interrupts();
    Result<server::Store> store = server::Store::open(options.world);
    if (!store) return store.error();
    if (options.revoke) return revoke(*store, options, format);

    std::vector<std::pair<std::string, server::Pass>> passes;
    std::string text;
    Json json;
    json.open_object().key("tokens").open_list();
    for (const std::string& name : names_in(options)) {
        const Result<std::string> token = server::new_token();
        if (!token) return token.error();
        passes.emplace_back(server::hash_of_token(*token), server::Pass{name, options.viewer});
        text += *token + "\n";
        json.open_object().field("name", name).field("token", *token).close_object();
    }
    if (const Result<> added = store->add_tokens(passes); !added) return added.error();
    reply.output = format == Format::json ? json.close_list().close_object().end_line().take() : text;
    return reply;
}

}  // namespace mobwright::cli
