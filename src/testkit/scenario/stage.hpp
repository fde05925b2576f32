// One play of a scenario: its world, its variables and all that has happened.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "content/script.hpp"
#include "mobwright/world.hpp"
#include "record/actor.hpp"
#include "testkit/network/network.hpp"
#include "testkit/scenario/scenario.hpp"

namespace mobwright::testkit {

using Answer = std::array<Word, content::place_width>;

/// Why a play cannot go on.
struct Trouble {
    std::string code{};
    std::string message{};
    std::string hint{};
    const Line* line = nullptr;  ///< If it is not the line in hand that is to blame.
    std::string evidence{};
};

class Stage {
public:
    /// A watched world checks its invariants, and is recorded.
    Stage(const Production& production, std::uint64_t seed, bool watched);

    /// Another play from this point on, which is not watched. A play with peers cannot be forked.
    [[nodiscard]] Stage fork() const;

    void step();
    void step_to(Tick tick);

    /// Saves, plays a game on the other difficulty if one is given, and loads. With peers, it restarts the server.
    void reload(const std::string& via = {});

    /// Runs a `given` or a `when`.
    void act(const Line& line);
    void let(std::size_t probe);

    /// Changes nothing. A question that goes wrong is trouble, and gives zeros.
    Answer ask(std::size_t probe);

    [[nodiscard]] const World& world() const { return network_ ? network_->server().world() : *world_; }
    /// Null in a play without peers.
    [[nodiscard]] Network* network() const { return network_.get(); }
    [[nodiscard]] const Production& production() const { return *production_; }
    [[nodiscard]] const std::vector<Event>& history() const { return history_; }

    /// Its name in the story, or else its kind and id.
    [[nodiscard]] std::string name_of(ActorId actor) const;

    std::optional<Trouble> trouble;
    /// Called after every tick and every action.
    std::function<void(bool ticked)> on_change;

private:
    struct Variable {
        std::size_t probe = 0;
        Answer value{};
    };

    explicit Stage(const Production& production) : production_(&production) {}

    void cast(const Member& member, std::size_t position);
    World& ledger() { return network_ ? network_->server().world() : *world_; }
    void share(std::uint64_t seed);
    void upset(const Line& line);
    void await_owners();
    void take_events();
    void remember(Event event);
    void fail(Trouble found);
    /// The cast are followed through their lives.
    std::vector<record::Var> arguments();

    const Production* production_;
    std::optional<World> world_;
    std::unique_ptr<Network> network_;  ///< In place of the world, in a play with peers.
    std::vector<Name> peers_;
    bool watched_ = false;
    bool expects_faults_ = false;
    std::vector<Variable> variables_;
    record::Spot viewpoint_;
    std::vector<Event> history_;
    std::shared_ptr<std::deque<std::string>> texts_ = std::make_shared<std::deque<std::string>>();
};

}  // namespace mobwright::testkit
