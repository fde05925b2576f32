#include "fuzz/promises.hpp"

#include <stdexcept>
#include <string>

#include "base/text.hpp"
#include "fuzz/host.hpp"
#include "testkit/diff.hpp"

namespace mobwright::fuzz {
namespace {

constexpr unsigned rounds = 6;

void check_invariants(const World& world) {
    if (!world.violations().empty()) require(false, "the invariants hold", to_string(world.violations().front()));
}

void check_same(const World& world, const World& twin, std::string_view promise) {
    if (world.hash() == twin.hash()) return;
    std::string evidence;
    for (const Difference& each : must(diff(world.save(), twin.save()), "a world's saves can be compared"))
        evidence += base::join({to_string(each.actor), " ", each.field, ": ", each.first, " / ", each.second, "\n"});
    require(false, promise, evidence);
}

World reloaded(const World& world) {
    World twin = must(World::load(world.content(), world.save()), "a world's own save loads");
    check_same(world, twin, "a save loads to the same hash");
    return twin;
}

}  // namespace

void require(bool holds, std::string_view promise, std::string_view evidence) {
    if (!holds) throw std::logic_error(base::join({"broken promise: ", promise, "\n", evidence}));
}

void check_findings(std::span<const Finding> findings) {
    for (const Finding& finding : findings) {
        const std::string printed = to_string(finding);
        require(!finding.code.empty() && !finding.message.empty(), "a finding has a code and a message", printed);
        require(base::is_utf8(printed), "a finding is UTF-8", printed);
    }
}

void check_world(World& world, std::string_view focus) {
    check_invariants(world);
    World twin = reloaded(world);
    Host host(world, focus);
    Host twins_host(twin, focus);
    for (unsigned round = 0; round < rounds && !is_runaway(world); ++round) {
        host.play_round();
        check_invariants(world);
        twins_host.play_round();
    }
    check_same(world, twin, "a loaded world has the same future");
    reloaded(world);
    check_same(world, world.clone(), "a clone has the same hash");
    ask_questions(world);
}

void check_content(const Content& content, std::string_view focus) {
    check_findings(content.warnings());
    const std::vector<std::string>& difficulties = content.info().difficulties;
    Result<World> world = World::create(content, {.difficulty = difficulties.back(), .invariants = true});
    if (!accepted(world)) return;
    Host(*world, focus).populate();
    check_world(*world, focus);
}

}  // namespace mobwright::fuzz
