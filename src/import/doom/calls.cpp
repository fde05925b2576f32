#include "import/doom/calls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "import/doom/vocabulary.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::doom {
namespace {

constexpr std::int32_t vile_heal_state = 266;

/// Those that take no figures. A sound is a cue for the host.
const std::map<std::string_view, std::string_view>& plain_scripts() {
    static const std::map<std::string_view, std::string_view> scripts{
        {"", ""},
        {"Look", "look()"},
        {"FaceTarget", "face_target()"},
        {"Pain", "emit('pain')"},
        {"Scream", "emit('scream')"},
        {"PlayerScream", "emit('scream')"},
        {"XScream", "emit('splatter')"},
        {"Fall", "fall()"},
        {"Explode", "explode(128, 128)"},
        {"PosAttack", "shoot(1, 22.5, 3, 5)"},
        {"CPosAttack", "shoot(1, 22.5, 3, 5)"},
        {"SPosAttack", "shoot(3, 22.5, 3, 5)"},
        {"CPosRefire", "refire(40 / 256)"},
        {"SpidRefire", "refire(10 / 256)"},
        {"SargAttack", "strike(4, 10, melee_range)"},
        {"TroopAttack", "strike_or_fire(3, 8, 'imp fireball')"},
        {"HeadAttack", "strike_or_fire(10, 6, 'cacodemon fireball')"},
        {"BruisAttack", "strike_or_fire(10, 8, 'baron fireball')"},
        {"BspiAttack", "fire('arachnotron plasma', 0)"},
        {"CyberAttack", "fire('rocket', 0)"},
        {"SkelWhoosh", "face_target(); emit('attack')"},
        {"SkelFist", "strike(6, 10, melee_range)"},
        {"SkelMissile", "fire_from('revenant missile', 0, 0, 0, 16)"},
        {"Tracer", "home_in()"},
        {"FatRaise", "face_target(); emit('attack')"},
        {"FatAttack1", "for turn in [0, 11.25]: fire('mancubus fireball', turn)"},
        {"FatAttack2", "for turn in [0, -22.5]: fire('mancubus fireball', turn)"},
        {"FatAttack3", "for turn in [-5.625, 5.625]: fire('mancubus fireball', turn)"},
        {"SkullAttack", "charge()"},
        {"PainAttack", "if target: face_target(); spit_soul(0)"},
        {"PainDie", "fall()\nfor turn in [90, 180, 270]: spit_soul(turn)"},
        {"VileStart", "emit('attack')"},
        {"VileTarget", "kindle()"},
        {"VileAttack", "immolate()"},
        {"Fire", "follow_victim()"},
        {"StartFire", "emit('flame'); follow_victim()"},
        {"FireCrackle", "emit('flame'); follow_victim()"},
        {"BFGSpray", "tell(owner, 'spray', { way = facing })"},
        {"BossDeath", "boss_death()"},
        {"KeenDie", "keen_death()"},
        {"BrainAwake", "emit('see')"},
        {"BrainPain", "emit('pain')"},
        {"BrainScream", "emit('scream')"},
        {"BrainExplode", "emit('explosion')"},
        {"BrainDie", "brain_death()"},
        {"BrainSpit", "spit_cube()"},
        {"Detonate", "explode(power, power)"},
        {"Die", "die()"},
        {"Stop", "pace = 0; rise = 0; halt()"},
        {"BetaSkullAttack", "if target and target.kind != kind: face_target(); hurt(target, roll(power, 8), 'melee')"},
        {"NoiseAlert", "raise_alarm()"},
        {"ClearTracer", "tracer = none"},
    };
    return scripts;
}

/// The flags that a state can change, and the vars that hold them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> flag_vars{{{"SOLID", "solid"},
                                                                                  {"SHOOTABLE", "shootable"},
                                                                                  {"AMBUSH", "ambush"},
                                                                                  {"JUSTHIT", "just_hit"},
                                                                                  {"NOGRAVITY", "weightless"},
                                                                                  {"SHADOW", "shadow"}}};

class Translator {
public:
    Translator(const State& state, const Sort& sort, Job& job)
        : state_(state), action_(state.action), args_(state.args), sort_(sort), job_(job) {}

    Call call() {
        if (const auto found = plain_scripts().find(action_); found != plain_scripts().end()) {
            Call call{.script = std::string{found->second}};
            if (action_ == "Look" || action_.ends_with("Refire")) call.entries = {"run"};
            call.flies = action_ == "SkullAttack";
            call.reshapes = call.script.starts_with("fall()") || action_ == "KeenDie";
            return call;
        }
        if (action_.ends_with("Chase") || action_.ends_with("Metal") || action_ == "Hoof") return chase();
        if (action_ == "AddFlags" || action_ == "RemoveFlags") return change_flags();
        if (action_ == "RandomJump")
            return jump(fmt::format("chance({} / 256)", std::clamp(state_.misc2, 0, 256)), state_.misc1);
        if (action_.starts_with("JumpIf")) return jump(condition(), args_[0]);
        return {.script = script()};
    }

private:
    static Call jump(const std::string& condition, std::int32_t to) {
        return {.script = fmt::format("if {}: goto @", condition), .jump = to};
    }

    static std::int32_t or_else(std::int32_t figure, std::int32_t usual) { return figure != 0 ? figure : usual; }
    static std::string arc(std::int32_t figure) { return from_fixed(or_else(figure, 360 * fixed_one)); }
    [[nodiscard]] std::string fixed(std::size_t arg) const { return from_fixed(args_.at(arg)); }

    [[nodiscard]] Call chase() const {
        Call call{.script = "chase()", .entries = {"idle", "melee", "missile"}};
        if (sort_.has("FLOAT")) call.script.insert(0, fmt::format("hover({}); ", std::max(state_.tics, 1)));
        if (!action_.ends_with("Chase")) call.script.insert(0, "emit('footstep'); ");
        if (action_ == "VileChase" || action_ == "HealChase") {
            call.heals = true;
            call.jump = action_ == "VileChase" ? vile_heal_state : args_[0];
            call.script = "if raise_corpse(): goto @\n" + call.script;
        }
        return call;
    }

    Call change_flags() {
        Call call{.reshapes = true};
        std::int32_t rest = args_[0];
        for (const auto& [flag, var] : flag_vars) {
            const std::int32_t bit = flag_named(Meaning::thing_bits, flag).value();
            if ((rest & bit) == 0 || (flag == "SHOOTABLE" && !sort_.is_creature())) continue;
            rest &= ~bit;
            call.script += fmt::format("{}{} = {}", call.script.empty() ? "" : "; ", var, action_ == "AddFlags");
        }
        if (rest != 0 || args_[1] != 0) {
            job_.left_out.add(
                {"changes of flags", "a state can change only SOLID, SHOOTABLE, AMBUSH, JUSTHIT, NOGRAVITY and SHADOW"},
                sort_.kind());
        }
        return call;
    }

    [[nodiscard]] std::string flags_are_set() const {
        std::string condition;
        std::int32_t rest = args_[0];
        for (const auto& [flag, var] : flag_vars) {
            const std::int32_t bit = flag_named(Meaning::thing_bits, flag).value();
            if ((rest & bit) == 0) continue;
            rest &= ~bit;
            condition += fmt::format("{}{}", condition.empty() ? "" : " and ", var);
        }
        if ((sort_.thing.flags & rest) != rest || (sort_.mbf21_flags() & args_[1]) != args_[1]) return "false";
        return condition.empty() ? "true" : condition;
    }

    [[nodiscard]] std::string condition() const {
        if (action_ == "JumpIfFlagsSet") return flags_are_set();
        if (action_ == "JumpIfHealthBelow") return fmt::format("health_below({})", args_[1]);
        const std::string_view whom = action_.starts_with("JumpIfTracer") ? "tracer"
                                      : sort_.is_missile()                ? "owner"
                                                                          : "target";
        if (action_.ends_with("Closer")) return fmt::format("distance({}) < {}", whom, fixed(1));
        return fmt::format("sees({}, arc: {})", whom, arc(args_[1]));
    }

    /// A call whose first argument is the kind of a thing. It is empty if there is no such thing.
    std::string with_thing(std::string_view rule, std::int32_t number, const std::string& rest) {
        if (const auto found = job_.tables.things.find(number); found != job_.tables.things.end()) {
            return fmt::format("{}({}, {})", rule, script_quote(Sort{number, found->second}.kind()), rest);
        }
        if (number != 0)
            job_.left_out.add({"spawns of undefined things", "no patch defines them"}, fmt::format("Thing {}", number));
        return {};
    }

    void list_figure(bool given, std::string_view figure) {
        if (given)
            job_.left_out.add({"figures of actions", "the action runs without them"},
                              fmt::format("{}: {}", action_, figure));
    }

    std::string spawn_object() {
        if (const auto made = job_.tables.things.find(args_[0]); made != job_.tables.things.end()) {
            list_figure(args_[7] != 0 && !Sort{made->first, made->second}.is_missile(),
                        "upward speed, but for a missile");
        }
        const double drift = std::atan2(args_[6], args_[5]) * 180 / std::numbers::pi;
        return with_thing("spawn_object", args_[0],
                          fmt::format("{}, {}, {}, {}, {}, {}, {}", fixed(1), fixed(2), fixed(3), fixed(4),
                                      from_fixed(std::llround(drift * fixed_one)),
                                      from_fixed(std::llround(std::hypot(args_[5], args_[6]))), fixed(7)));
    }

    std::string script() {
        const std::int32_t misc = state_.misc1;
        list_figure(action_ == "MonsterBulletAttack" && args_[1] != 0, "vertical spread");
        list_figure(action_ == "Mushroom" && state_.misc2 != 0, "speed");
        if (action_ == "SpawnFly") return fmt::format("fly_cube({})", std::max(state_.tics, 1));
        if (action_ == "SpawnSound") return fmt::format("emit('whoosh'); fly_cube({})", std::max(state_.tics, 1));
        if (action_ == "Turn") return fmt::format("facing += {}", misc);
        if (action_ == "Face") return fmt::format("facing = {}", misc);
        if (action_ == "PlaySound") return fmt::format("emit('sound', {})", misc);
        if (action_ == "Scratch") return fmt::format("strike({}, 1, melee_range)", misc);
        if (action_ == "Spawn")
            return with_thing("spawn_object", misc, fmt::format("0, 0, 0, {}, 0, 0, 0", state_.misc2));
        if (action_ == "Mushroom") return fmt::format("mushroom({})", from_fixed(or_else(misc, 4 * fixed_one)));
        if (action_ == "SpawnObject") return spawn_object();
        if (action_ == "MonsterProjectile") {
            return with_thing("fire_from", args_[0],
                              fmt::format("{}, {}, {}, {}", fixed(1), fixed(2), fixed(3), fixed(4)));
        }
        if (action_ == "MonsterBulletAttack") {
            return fmt::format("shoot({}, {}, {}, {})", or_else(args_[2], 1), fixed(0), or_else(args_[3], 3),
                               or_else(args_[4], 5));
        }
        if (action_ == "MonsterMeleeAttack") {
            return fmt::format("strike({}, {}, {})", or_else(args_[0], 3), or_else(args_[1], 8),
                               args_[3] != 0 ? fixed(3) : "melee_range");
        }
        if (action_ == "RadiusDamage") return fmt::format("explode({}, {})", args_[0], args_[1]);
        if (action_ == "SeekTracer") return fmt::format("seek_tracer({}, {})", fixed(0), fixed(1));
        if (action_ == "FindTracer") {
            return fmt::format("find_tracer({}, {})", arc(args_[0]), std::int64_t{or_else(args_[1], 10)} * 128);
        }
        job_.left_out.add({"actions", "they are for weapons, or set off lines"}, action_);
        return {};
    }

    const State& state_;
    std::string_view action_;
    const std::array<std::int32_t, 8>& args_;
    const Sort& sort_;
    Job& job_;
};

}  // namespace

Call call_for(const State& state, const Sort& sort, Job& job) { return Translator{state, sort, job}.call(); }

}  // namespace mobwright::import::doom
