#include <fmt/core.h>

#include <cstddef>
#include <vector>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/wording.hpp"
#include "mobwright/load.hpp"
#include "server/interrupts.hpp"

namespace mobwright::cli {

Result<Reply> execute(const PackOptions& options, Format format) {
    if (const Result<> output = check_output({"-o", options.output}, game_files(options.game, options.mods)); !output) {
        return output.error();
    }
    const Result<Content> content = load_game(options.game, {options.mods});
    if (!content) return content.error();
    const std::vector<std::byte> pack = content->pack();
    server::defer_interrupts();
    if (const Result<> written = write_file(options.output, pack); !written) return written.error();

    Reply reply{.findings = content->warnings()};
    if (format == Format::json) {
        Json json;
        json.open_object().field("file", options.output.string()).field("bytes", pack.size()).close_object();
        reply.output = json.end_line().take();
    } else {
        reply.output = fmt::format("Wrote {} ({}).\n", options.output.string(), counted(pack.size(), "byte"));
    }
    return reply;
}

}  // namespace mobwright::cli
