// The moments at which content may run a script.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mobwright::content {

/// A server stores the numbers of the `on` hooks with unread mail, so a new one goes after `end`.
enum class Hook : std::uint8_t {
    spawn,
    die,
    down,
    rise,
    sleep,
    wake,
    hurt,
    dealt,
    kill,
    see,
    hear,
    chat,
    told,
    interact,
    touch,
    cross,
    land,
    arrive,
    lose,
    start,
    tick,
    end,
    before_hurt,
    before_heal,
    before_move,
    before_use,
    before_effect,
    before_take,
};

static_assert(static_cast<unsigned>(Hook::end) == 21);

constexpr std::uint32_t bit_of(Hook hook) { return 1U << static_cast<unsigned>(hook); }

/// The words that a script may use because of where it stands.
namespace offers {
enum : std::uint16_t {
    other = 1U << 0,
    amount = 1U << 1,
    new_amount = 1U << 2,  ///< `amount` may be assigned.
    cause = 1U << 3,
    attacker = 1U << 4,
    corpse = 1U << 5,  ///< It arrives in the register of `cause`.
    cancel = 1U << 6,
    it = 1U << 7,      ///< It arrives in the register of `other`.
    events = 1U << 8,  ///< It is a scenario's question, which has no actor of its own.
    ended = 1U << 9,  ///< The life of `other` has ended. Its values are arguments, and its kind is in place of `cause`.
};
}  // namespace offers

struct HookSpec {
    Hook hook;
    std::string_view group;
    std::string_view name;
    unsigned offers = 0;
    bool effects_only = false;
};

inline constexpr std::array hook_specs{
    HookSpec{Hook::spawn, "on", "spawn", offers::other},
    HookSpec{Hook::die, "on", "die", offers::other | offers::corpse},
    HookSpec{Hook::down, "on", "down", offers::other},
    HookSpec{Hook::rise, "on", "rise"},
    HookSpec{Hook::sleep, "on", "sleep"},
    HookSpec{Hook::wake, "on", "wake"},
    HookSpec{Hook::hurt, "on", "hurt", offers::other | offers::amount | offers::cause | offers::attacker},
    HookSpec{Hook::dealt, "on", "dealt", offers::other | offers::amount | offers::cause},
    HookSpec{Hook::kill, "on", "kill", offers::other | offers::ended},
    HookSpec{Hook::see, "on", "see", offers::other},
    HookSpec{Hook::hear, "on", "hear", offers::other},
    HookSpec{Hook::chat, "on", "chat", offers::other},
    HookSpec{Hook::told, "on", "told", offers::other},
    HookSpec{Hook::interact, "on", "interact", offers::other},
    HookSpec{Hook::touch, "on", "touch", offers::other},
    HookSpec{Hook::cross, "on", "cross", offers::other | offers::cause},
    HookSpec{Hook::land, "on", "land", offers::other},
    HookSpec{Hook::arrive, "on", "arrive"},
    HookSpec{Hook::lose, "on", "lose", offers::other | offers::ended},
    HookSpec{Hook::start, "on", "start", offers::other, true},
    HookSpec{Hook::tick, "on", "tick", offers::other, true},
    HookSpec{Hook::end, "on", "end", offers::other, true},
    HookSpec{Hook::before_hurt, "before", "hurt",
             offers::other | offers::amount | offers::new_amount | offers::cause | offers::attacker | offers::cancel},
    HookSpec{Hook::before_heal, "before", "heal", offers::other | offers::amount | offers::new_amount | offers::cancel},
    HookSpec{Hook::before_move, "before", "move", offers::cause | offers::cancel},
    HookSpec{Hook::before_use, "before", "use", offers::other | offers::cause | offers::cancel},
    HookSpec{Hook::before_effect, "before", "effect",
             offers::other | offers::amount | offers::new_amount | offers::cause | offers::cancel},
    HookSpec{Hook::before_take, "before", "take", offers::other | offers::cancel},
};

}  // namespace mobwright::content
