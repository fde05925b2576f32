#include "play/studio.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/error.hpp"
#include "load/base64.hpp"
#include "load/files.hpp"
#include "play/session.hpp"
#include "play/stopwatch.hpp"
#include "play/watcher.hpp"

namespace mobwright::play {
namespace {

namespace fs = std::filesystem;

/// A request may hold a whole save or recording.
constexpr std::size_t longest_request = std::size_t{256} << 20;

/// It steps for no longer than this before it listens to its pages again, and it sleeps for no longer.
constexpr double longest_slice = 0.02;
constexpr double slowest = 0.01;
constexpr double fastest = 1000;

struct Page {
    Screen screen;
    RequestReader reader{longest_request};
    bool greeted = false;
};

Bytes source_message(const Source& source) {
    constexpr std::array<std::string_view, 4> words{"game", "save", "recording", "scenario"};
    Message message("source");
    message.json.field("what", words[static_cast<unsigned>(source.what)]).field("name", source.name);
    message.json.field("evidence", source.evidence);
    message.add_findings(source.findings);
    return std::move(message).finish();
}

Bytes reloaded_message(const Result<std::vector<Finding>>& outcome) {
    Message message("reloaded");
    message.json.field("ok", static_cast<bool>(outcome));
    message.add_findings(outcome ? *outcome : outcome.error().findings);
    return std::move(message).finish();
}

Result<Bytes> answer_to(const Request& request, const World& world) {
    const std::string& word = request.text("question");
    if (word != "stat" && word != "use" && word != "move") return request.lacks("question");
    const Question question = word == "stat" ? Question::stat : word == "use" ? Question::use : Question::move;
    const Result<Explanation> why =
        world.why(request.actor("actor"), question, request.text("name"), request.actor("other"));
    if (!why) return why.error();
    Message message("answer");
    message.json.field("actor", request.actor("actor").value).field("question", word);
    message.json.field("name", request.text("name")).field("answer", why->answer).list("reasons", why->reasons);
    return std::move(message).finish();
}

Bytes saved_message(const World& world) {
    Message message("saved");
    message.json.field("name", fmt::format("{} {}.save", world.content().info().name, world.tick()));
    message.json.field("tick", world.tick());
    message.attach("bytes", world.save());
    return std::move(message).finish();
}

}  // namespace

struct Studio::Held {
    Held(const StudioOptions& options, std::optional<Content> content, std::optional<Watcher> watching)
        : session(options, std::move(content)),
          shelf(options.game, options.mods),
          watcher(std::move(watching)),
          scenarios(scenario_names(shelf.origins())),
          paused(options.paused) {}

    template <class Visit>
    void for_each_screen(Visit visit) {
        for (auto& [id, page] : pages) {
            if (page.greeted) visit(page.screen);
        }
    }

    void note(std::span<const Event> events) {
        for_each_screen([&](Screen& screen) { screen.note(session.world(), events); });
    }

    void show() {
        for_each_screen([&](Screen& screen) {
            if (!screen.wants_frame()) return;
            Shot shot = session.shot();
            shot.time = {paused, speed, session.first(), session.last(), session.is_fixed()};
            shot.era = era;
            shot.scenarios = scenarios;
            screen.show(shot);
        });
    }

    void jump() {
        ++era;
        owed = 0;
        steps = 0;
        for_each_screen([](Screen& screen) { screen.forget_notes(); });
    }

    /// Something else has been opened. What has an end to look at is paused.
    Result<> begin(Result<> opened) {
        if (!opened) return opened;
        jump();
        paused = paused || !session.source().follows_files();
        for_each_screen([&](const Screen& screen) { screen.send(source_message(session.source())); });
        return {};
    }

    void step() {
        if (session.is_fixed() && session.world().tick() >= session.last()) {
            paused = true;
            steps = 0;
            return note({});
        }
        const bool replaying = session.world().tick() < session.last();
        const std::span<const Event> events = session.step();
        const double seconds = session.step_seconds();
        const std::size_t awake = session.world().census().awake;
        note(events);
        for_each_screen([&](Screen& screen) { screen.note_tick(session.world().tick(), seconds, awake); });
        // A recording stops at its end, once.
        if (replaying && session.world().tick() == session.last() && !session.source().follows_files()) paused = true;
    }

    void catch_up() {
        const Stopwatch watch;
        while ((steps > 0 || (!paused && owed >= 1)) && watch.seconds() < longest_slice) {
            if (steps == 0) --owed;
            steps = std::max<Tick>(0, steps - 1);
            step();
        }
        // What a slow world cannot make up is let go.
        owed = paused ? 0 : std::min(owed, 1.0);
    }

    void take_up(const Result<Content>& content) {
        const bool reopens = session.source().what == Source::What::scenario;
        const Result<std::vector<Finding>> outcome = content ? session.reload(*content) : content.error();
        mistakes = outcome ? Bytes() : reloaded_message(outcome);
        if (content) shelf.forget();
        if (outcome) {
            scenarios = scenario_names(shelf.origins());
            if (reopens) static_cast<void>(begin({}));
            note(session.events());
        }
        for_each_screen([&](const Screen& screen) { screen.send(reloaded_message(outcome)); });
    }

    /// False if the request is not about the clock.
    bool set_clock(const Request& request) {
        const std::string& verb = request.verb();
        if (verb == "speed") {
            speed = std::clamp(request.number("speed").value_or(1), slowest, fastest);
        } else if (verb == "pause" || verb == "run" || verb == "step") {
            paused = verb != "run";
            steps = verb == "step" ? steps + std::max<Tick>(0, request.whole("ticks").value_or(1)) : 0;
            steps = std::min<Tick>(steps, record::last_tick);
        } else {
            return false;
        }
        catch_up();
        return true;
    }

    Result<> open_file(const Request& request) {
        const auto file = load::from_base64(request.text("base64"));
        if (!file) return request.lacks("base64");
        return begin(session.open(request.text("name"), std::as_bytes(std::span(*file))));
    }

    Result<> obey(const Request& request, const Screen& screen) {
        const std::string& verb = request.verb();
        if (set_clock(request)) return {};
        if (verb == "branch") return session.branch();
        if (verb == "open") return open_file(request);
        if (verb == "scenario") return begin(session.open_scenario(request.text("name")));
        if (verb == "restart") {
            std::optional<std::uint64_t> seed;
            if (const auto given = request.whole("seed")) seed = static_cast<std::uint64_t>(std::abs(*given));
            return begin(session.restart(request.text("difficulty"), request.text("level"), seed));
        }
        if (verb == "seek") {
            if (!request.whole("tick")) return request.lacks("tick");
            paused = true;
            jump();
            return session.seek(*request.whole("tick"));
        }
        if (verb != "save" && verb != "why") return session.change(request);
        if (session.is_fixed() && (verb == "save" || request.text("question") != "stat"))
            return base::error("fixed", "that needs a save, and a scenario with peers cannot be saved");
        Result<Bytes> reply = verb == "save" ? saved_message(session.world()) : answer_to(request, session.world());
        if (!reply) return reply.error();
        screen.send(std::move(*reply));
        return {};
    }

    void take(const Request& request, Page& page) {
        if (!std::exchange(page.greeted, true)) {
            page.screen.send(source_message(session.source()));
            if (!mistakes.empty()) page.screen.send(mistakes);
        }
        if (request.verb() == "hello" || page.screen.take(request)) return;
        if (const Result<> done = obey(request, page.screen); !done)
            page.screen.send(failure_message(request.verb(), done.error()));
        note(session.events());
    }

    Session session;
    Shelf shelf;
    std::optional<Watcher> watcher;
    std::vector<std::string> scenarios;
    Bytes mistakes;  ///< The message of the last reload, if that failed.
    std::map<PageId, Page> pages;
    PageId last_page = 0;

    bool paused;
    double speed = 1;
    double owed = 0;  ///< Ticks, by the clock.
    Tick steps = 0;   ///< Ticks that were asked for.
    std::uint64_t era = 0;
};

Studio::Studio(std::unique_ptr<Held> held) : held_(std::move(held)) {}
Studio::Studio(Studio&&) noexcept = default;
Studio::~Studio() = default;

Result<Studio> Studio::open(const StudioOptions& options) {
    std::error_code unknown;
    Result<Bytes> file = fs::is_regular_file(options.game, unknown) ? read_file(options.game) : Bytes();
    if (!file) return file.error();
    fs::path first = is_recording(*file) ? options.game : fs::path();
    std::optional<Watcher> watcher;
    std::optional<Content> content;
    if (first.empty()) {
        watcher.emplace(options.game, GameOptions{options.mods});
        const Result<Content> loaded = load_game(options.game, {options.mods});
        if (!loaded) return loaded.error();
        content = *loaded;
        first = options.open;
        if (!first.empty()) file = options.save.empty() ? read_file(first) : options.save;
        if (!file) return file.error();
    }
    auto held = std::make_unique<Held>(options, std::move(content), std::move(watcher));
    Session& session = held->session;
    const Result<> begun = held->begin(!first.empty()              ? session.open(load::to_text(first), *file)
                                       : !options.scenario.empty() ? session.open_scenario(options.scenario)
                                                                   : session.restart({}, {}, {}));
    if (!begun) return begun.error();
    return Studio(std::move(held));
}

Studio::PageId Studio::join(Outlet outlet) {
    held_->pages.emplace(++held_->last_page, Page{Screen(Role::designer, std::move(outlet), held_->shelf)});
    return held_->last_page;
}

Result<> Studio::receive(PageId page, std::span<const std::byte> bytes) {
    Page& own = held_->pages.at(page);
    Result<> read = own.reader.read(bytes, [&](const Request& request) {
        held_->take(request, own);
        return Result<>{};
    });
    if (!read) {
        own.screen.send(failure_message({}, read.error(), true));
        leave(page);
    }
    held_->show();
    return read;
}

void Studio::leave(PageId page) {
    held_->pages.erase(page);
    // A key may have been held down.
    if (held_->pages.empty()) held_->session.forget_orders();
}

void Studio::advance(double seconds) {
    Held& held = *held_;
    if (const auto content = held.watcher ? held.watcher->poll() : std::nullopt) held.take_up(*content);
    if (held.pages.empty()) return;
    // After a stall, a quarter of a second is made up at most.
    held.owed += std::min(seconds, 0.25) * held.speed / held.session.world().content().info().tick_seconds;
    held.catch_up();
    held.show();
}

double Studio::seconds_to_spare() const {
    const Held& held = *held_;
    if (held.pages.empty() || (held.paused && held.steps == 0)) return longest_slice;
    const double tick = held.session.world().content().info().tick_seconds / held.speed;
    return held.steps > 0 ? 0 : std::min((1 - held.owed) * tick, longest_slice);
}

}  // namespace mobwright::play
