#include "play/session.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "world/values.hpp"

namespace mobwright::play {
namespace {

using world::Act;
using world::Input;

Error cannot_change() {
    return base::error("fixed", "a scenario with peers can be watched, and not changed",
                       "edit its file, or restart the game");
}

std::optional<Act> act_by_hand(std::string_view verb) {
    if (verb == "spawn") return Act::spawn;
    if (verb == "apply") return Act::apply;
    if (verb == "give") return Act::give;
    if (verb == "place") return Act::place;
    return verb == "remove" ? std::optional(Act::remove) : std::nullopt;
}

Result<Input> input_by_hand(const Request& request, Act act, const world::State& state, ActorId player) {
    Input input{act, request.actor("actor")};
    if (!input.actor && act != Act::spawn) input.actor = player;
    if (act == Act::give) input.amount = std::max<std::int64_t>(1, request.whole("count").value_or(1));
    if (act == Act::spawn || act == Act::place) {
        const Result<LevelId> level = state.level_named(request.text("level"));
        if (!level) return level.error();
        input.spot = {*level, request.spot("at").value_or(state.game[*level].start)};
    }
    if (act == Act::place || act == Act::remove) return input;
    const char* const key = act == Act::spawn ? "kind" : act == Act::apply ? "effect" : "item";
    const Result<Name> name = world::resolve(state.game, request.text(key), world::name_expected_by(act));
    if (!name) return name.error();
    input.name = *name;
    return input;
}

}  // namespace

bool is_recording(std::span<const std::byte> file) {
    const Bytes opening = base::begin_file({world::recording_format.noun, 0}).take();
    const std::size_t before_version = opening.size() - 1;
    return file.size() > before_version &&
           std::ranges::equal(file.first(before_version), std::span(opening).first(before_version));
}

void Session::begin(Timeline timeline, Source source) {
    timeline_ = std::move(timeline);
    timeline_->events();
    rehearsal_.reset();
    source_ = std::move(source);
    pilot_.forget();
    player_ = {};
    find_player();
}

void Session::find_player() {
    if (world::state_of(world()).find(player_)) return;
    const std::string& kind = options_.kind.empty() ? world().content().info().player : options_.kind;
    if (kind.empty()) return;
    // Bots may extend the player's kind, and so have its tag.
    for (const ActorId actor : world().actors(kind)) {
        const world::State& state = world::state_of(world());
        if (state.game.names(state.find(actor).core().kind) != kind) continue;
        player_ = actor;
        return;
    }
}

Result<> Session::spawn_player(World& world, const std::string& level) const {
    const std::string& kind = options_.kind.empty() ? world.content().info().player : options_.kind;
    if (kind.empty()) {
        const Result<LevelId> known = world::state_of(world).level_named(level);
        return known ? Result<>{} : known.error();
    }
    const Result<ActorId> player = world.spawn(kind, {.level = level});
    if (player) return {};
    Error error = player.error();
    error.findings.front().message.insert(0, "cannot place the player: ");
    return error;
}

Result<> Session::restart(const std::string& difficulty, const std::string& level, std::optional<std::uint64_t> seed) {
    StudioOptions next = options_;
    if (!difficulty.empty()) next.difficulty = difficulty;
    if (!level.empty()) next.level = level;
    next.seed = seed.value_or(next.seed);
    // A recording that was opened by itself brought its game along.
    const Content content = latest_ ? *latest_ : world().content();
    Result<World> world = World::create(content, {.seed = next.seed, .difficulty = next.difficulty});
    if (!world) return world.error();
    if (Result<> spawned = spawn_player(*world, next.level); !spawned) return spawned;
    options_ = std::move(next);
    begin(Timeline(std::move(*world)), {.name = content.info().name, .level = options_.level});
    return {};
}

Result<> Session::open(const std::string& name, std::span<const std::byte> file) {
    const auto naming = [&](std::vector<Finding> findings) {
        for (Finding& finding : findings) finding.file = finding.file.empty() ? name : finding.file;
        return findings;
    };
    if (is_recording(file)) {
        std::vector<Finding> findings;
        Result<Timeline> timeline = Timeline::of_recording(file, findings);
        if (!timeline) return Error{naming(timeline.error().findings)};
        begin(std::move(*timeline), {Source::What::recording, name, naming(findings)});
        return {};
    }
    Result<World> loaded =
        World::load(latest_ ? *latest_ : world().content(), file, {.drop_unknown = options_.drop_unknown});
    if (!loaded) return Error{naming(loaded.error().findings)};
    const std::vector<Finding> changes(loaded->changes().begin(), loaded->changes().end());
    begin(Timeline(std::move(*loaded)), {Source::What::save, name, naming(changes)});
    return {};
}

Result<> Session::open_scenario(const std::string& name) {
    Result<OpenedScenario> opened = play::open_scenario(options_.game, {options_.mods}, name);
    if (!opened) return opened.error();
    Source source{Source::What::scenario, name, opened->failures, opened->evidence, opened->level};
    if (opened->rehearsal) {
        rehearsal_ = std::move(opened->rehearsal);
        timeline_.reset();
        source_ = std::move(source);
        player_ = {};
    } else {
        Result<Timeline> timeline = Timeline::of_recording(opened->recording, source.findings);
        if (!timeline) return timeline.error();
        begin(std::move(*timeline), std::move(source));
    }
    return seek(source_.findings.empty() ? first() : last());
}

Result<std::vector<Finding>> Session::reload(const Content& content) {
    latest_ = content;
    std::vector<Finding> findings = content.warnings();
    if (source_.what == Source::What::scenario) {
        if (const Result<> opened = open_scenario(std::string(source_.name)); !opened) return opened.error();
    } else if (source_.follows_files()) {
        if (const Result<> done = timeline_->reload(content, {options_.drop_unknown}); !done) return done.error();
        if (pilot_.order().what) pilot_.forget();
        findings.insert(findings.begin(), world().changes().begin(), world().changes().end());
    }
    return findings;
}

Perform Session::performer() {
    return [this](const Input& input) { return timeline_->perform(input); };
}

std::span<const Event> Session::step() {
    if (rehearsal_) return rehearsed_ = rehearsal_->seek(world().tick() + 1);
    pilot_.steer(world(), player_, performer());
    timeline_->step();
    return timeline_->events();
}

Result<> Session::seek(Tick tick) {
    pilot_.forget();
    if (rehearsal_) {
        rehearsal_->seek(tick);
        return {};
    }
    Result<> sought = timeline_->seek(tick);
    find_player();
    return sought;
}

Result<> Session::branch() {
    if (rehearsal_) return cannot_change();
    if (!timeline_->is_past()) return {};
    timeline_->branch();
    // The past may lie before a reload. If it cannot take the new content, it goes on with its own.
    if (latest_ && source_.follows_files() && &content::game_of(*latest_) != &content::game_of(world().content()))
        static_cast<void>(timeline_->reload(*latest_, {options_.drop_unknown}));
    return {};
}

Result<> Session::change(const Request& request) {
    const bool is_act = Pilot::is_an_act(request);
    if (!is_act && !act_by_hand(request.verb()) && request.verb() != "possess")
        return base::error("malformed", "there is no request " + base::quoted(request.verb()), "reload the page");
    if (rehearsal_) return cannot_change();
    // A key that is let go after a seek must not cost the future.
    if (request.verb() == "stop" && timeline_->is_past()) return {};
    if (!is_act) return change_by_hand(request);
    if (world::state_of(world()).find(player_)) static_cast<void>(branch());
    return pilot_.take(request, world(), player_, performer());
}

Result<> Session::change_by_hand(const Request& request) {
    if (request.verb() == "possess") {
        if (!world::state_of(world()).find(request.actor("actor"))) return world::gone(request.actor("actor"));
        player_ = request.actor("actor");
        pilot_.forget();
        return {};
    }
    const auto input = [&] {
        return input_by_hand(request, *act_by_hand(request.verb()), world::state_of(world()), player_);
    };
    // A mistake keeps the future. Branching may bring other content, so the names are looked up again after it.
    if (input()) static_cast<void>(branch());
    const Result<Input> call = input();
    const Result<ActorId> done = call ? timeline_->perform(*call) : call.error();
    find_player();
    return done ? Result<>{} : done.error();
}

Shot Session::shot() const {
    Shot shot{.ends = {{"", &world()}}, .level = source_.level, .player = player_, .order = pilot_.order()};
    if (rehearsal_) rehearsal_->describe(shot);
    if (timeline_) shot.chronicle = &timeline_->chronicle();
    return shot;
}

}  // namespace mobwright::play
