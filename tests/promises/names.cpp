// Prints each name that content may use today, one to a line, for `seal`.
#include <iostream>
#include <span>
#include <string_view>

#include "base/events.hpp"
#include "content/builtins.hpp"
#include "content/hooks.hpp"
#include "content/keys.hpp"
#include "rules/refusal.hpp"
#include "testkit/scenario/keys.hpp"

namespace {

using namespace mobwright;

void print_keys(std::string_view table, std::span<const std::string_view> names) {
    for (const std::string_view name : names) std::cout << "key " << table << '.' << name << '\n';
}

void print_every_key() {
    namespace keys = content::keys;
    print_keys("top", keys::top.names);
    print_keys("game", keys::game.names);
    print_keys("sleep", keys::sleep.names);
    print_keys("limits", keys::limits.names);
    print_keys("var", keys::var.names);
    print_keys("kind", keys::kind.names);
    print_keys("body", keys::body.names);
    print_keys("senses", keys::senses.names);
    print_keys("respawn", keys::respawn.names);
    print_keys("down", keys::down.names);
    print_keys("effect", keys::effect.names);
    print_keys("stack", keys::stack.names);
    print_keys("ability", keys::ability.names);
    print_keys("item", keys::item.names);
    print_keys("channel", keys::channel.names);
    print_keys("pool", keys::pool.names);
    print_keys("row", keys::row.names);
    print_keys("difficulty", keys::difficulty.names);
    print_keys("level", keys::level.names);
    print_keys("actor", keys::actor.names);
    print_keys("saves", keys::saves.names);
    print_keys("sorts", keys::sorts.names);
    print_keys("scenario", testkit::own_keys);
    print_keys("link", testkit::link_keys);
}

void print_functions() {
    for (const content::Signature& signature : content::signatures()) {
        std::cout << "function " << signature.name << '\n';
        for (const content::Parameter& parameter : signature.parameters) {
            if (parameter.need >= content::Need::option)
                std::cout << "function " << signature.name << ' ' << parameter.name << ":\n";
        }
    }
}

}  // namespace

int main() {
    print_every_key();
    print_functions();
    for (const content::HookSpec& hook : content::hook_specs)
        std::cout << "hook " << hook.group << '.' << hook.name << '\n';
    for (const content::Field& field : content::fields()) std::cout << "field actor." << field.name << '\n';
    for (const content::Field& field : content::event_fields()) std::cout << "field event." << field.name << '\n';
    for (unsigned type = 0; type < event_type_count; ++type)
        std::cout << "event " << to_string(static_cast<EventType>(type)) << '\n';
    for (const rules::Reason& reason : std::span(rules::reasons).subspan(1))
        std::cout << "refusal " << reason.word << '\n';
}
