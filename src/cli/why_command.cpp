#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "cli/actors.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/snapshot.hpp"
#include "cli/wording.hpp"
#include "mobwright/load.hpp"
#include "mobwright/world.hpp"

namespace mobwright::cli {
namespace {

Result<> check_usage(const WhyOptions& options) {
    const bool takes_name = options.question == Question::stat || options.question == Question::use;
    if (takes_name && options.name.empty()) {
        return usage_error("this question needs a NAME", "ask as in 'stat speed' or 'use fireball'");
    }
    if (!takes_name && !options.name.empty()) return usage_error("only 'stat' and 'use' take a NAME", "leave it out");
    if (options.question != Question::use && !options.other.empty()) {
        return usage_error("only 'use' takes --other", "leave it out");
    }
    return {};
}

std::string as_json(const ActorInfo& actor, const Explanation& why) {
    Json json;
    json.open_object().field("actor", actor.id).field("kind", actor.kind).field("answer", why.answer);
    return json.list("reasons", why.reasons).close_object().end_line().take();
}

std::string as_text(const ActorInfo& actor, const Explanation& why) {
    std::string text = printable(fmt::format("{} {}: {}", actor.kind, to_string(actor.id), why.answer)) + "\n";
    for (const std::string& reason : why.reasons) text += fmt::format("    {}\n", printable(reason));
    return text;
}

Result<Reply> answer(const Content& content, const WhyOptions& options, Format format) {
    const Result<Snapshot> snapshot = read_snapshot(options.save);
    if (!snapshot) return snapshot.error();
    const Result<SaveInfo> save = inspect(snapshot->bytes);
    if (!save) return save.error();
    if (save->character) {
        return file_error({}, "wrong_format", "this is a character, and an answer needs the world around it",
                          "bring it into one with 'mobwright run GAME --import FILE --ticks 0 --save SAVE'");
    }
    const Result<World> world = World::load(content, snapshot->bytes);
    if (!world) return world.error();
    const Result<ActorId> actor = find_actor(*save, options.actor);
    if (!actor) return actor.error();
    const Result<ActorId> other = options.other.empty() ? ActorId{} : find_actor(*save, options.other);
    if (!other) return other.error();
    const Result<Explanation> why = world->why(*actor, options.question, options.name, *other);
    if (!why) return why.error();
    const ActorInfo& info = *std::ranges::find(save->actors, *actor, &ActorInfo::id);
    return Reply{.output = format == Format::json ? as_json(info, *why) : as_text(info, *why),
                 .findings = snapshot->warnings};
}

}  // namespace

Result<Reply> execute(const WhyOptions& options, Format format) {
    if (const Result<> usage = check_usage(options); !usage) return usage.error();
    const Progress progress("Reading");
    const Result<Content> content = load_game(options.game, {options.mods});
    if (!content) return content.error();
    Result<Reply> reply = answer(*content, options, format);
    if (!reply) return naming(options.save, reply.error());
    return reply;
}

}  // namespace mobwright::cli
