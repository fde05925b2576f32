#include "import/doom/vocabulary.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "import/doom/words.hpp"

namespace mobwright::import::doom {
namespace {

constexpr std::string_view older_actions =
    "BFGSpray BFGsound BabyMetal BetaSkullAttack BossDeath BrainAwake BrainDie BrainExplode BrainPain BrainScream "
    "BrainSpit BruisAttack BspiAttack CPosAttack CPosRefire Chase CheckReload CloseShotgun2 CyberAttack Detonate Die "
    "Explode Face FaceTarget Fall FatAttack1 FatAttack2 FatAttack3 FatRaise Fire FireBFG FireCGun FireCrackle "
    "FireMissile FireOldBFG FirePistol FirePlasma FireShotgun FireShotgun2 GunFlash HeadAttack Hoof KeenDie Light0 "
    "Light1 Light2 LineEffect LoadShotgun2 Look Lower Metal Mushroom OpenShotgun2 Pain PainAttack PainDie PlaySound "
    "PlayerScream PosAttack Punch Raise RandomJump ReFire SPosAttack SargAttack Saw Scratch Scream SkelFist "
    "SkelMissile SkelWhoosh SkullAttack Spawn SpawnFly SpawnSound SpidRefire StartFire Stop Tracer TroopAttack Turn "
    "VileAttack VileChase VileStart VileTarget WeaponReady XScream";

constexpr std::string_view mbf21_actions =
    "SpawnObject MonsterProjectile MonsterBulletAttack MonsterMeleeAttack RadiusDamage NoiseAlert HealChase SeekTracer "
    "FindTracer ClearTracer JumpIfHealthBelow JumpIfTargetInSight JumpIfTargetCloser JumpIfTracerInSight "
    "JumpIfTracerCloser JumpIfFlagsSet AddFlags RemoveFlags WeaponProjectile WeaponBulletAttack WeaponMeleeAttack "
    "WeaponSound WeaponJump ConsumeAmmo CheckAmmo RefireTo GunFlashTo WeaponAlert";

/// From the lowest bit up. A slash separates the names of one bit.
std::string_view flag_names(Meaning meaning) {
    switch (meaning) {
        case Meaning::thing_bits:
            return "SPECIAL SOLID SHOOTABLE NOSECTOR NOBLOCKMAP AMBUSH JUSTHIT JUSTATTACKED SPAWNCEILING NOGRAVITY "
                   "DROPOFF PICKUP NOCLIP SLIDE FLOAT TELEPORT MISSILE DROPPED SHADOW NOBLOOD CORPSE INFLOAT COUNTKILL "
                   "COUNTITEM SKULLFLY NOTDMATCH TRANSLATION/TRANSLATION1 TRANSLATION2/UNUSED1 TOUCHY/UNUSED2 "
                   "BOUNCES/UNUSED3 FRIEND/UNUSED4 TRANSLUCENT";
        case Meaning::mbf21_thing_bits:
            return "LOGRAV SHORTMRANGE DMGIGNORED NORADIUSDMG FORCERADIUSDMG HIGHERMPROB RANGEHALF NOTHRESHOLD "
                   "LONGMELEE BOSS MAP07BOSS1 MAP07BOSS2 E1M8BOSS E2M8BOSS E3M8BOSS E4M6BOSS E4M8BOSS RIP "
                   "FULLVOLSOUNDS";
        case Meaning::state_bits: return "SKILL5FAST";
        case Meaning::weapon_bits: return "NOTHRUST SILENT NOAUTOFIRE FLEEMELEE AUTOSWITCHFROM NOAUTOSWITCHTO";
        default: return {};
    }
}

std::string_view setting_keys(std::string_view block) {
    if (block == "AMMO") return "Max ammo,Per ammo";
    if (block == "SPRITE") return "Offset";
    if (block == "[HELPER]") return "Type";
    if (block == "SOUND") return "Offset,Zero/One,Value,Zero 1,Zero 2,Zero 3,Zero 4,Neg. One 1,Neg. One 2";
    if (block == "MISC") {
        return "Initial Health,Initial Bullets,Max Health,Max Armor,Green Armor Class,Blue Armor Class,Max "
               "Soulsphere,Soulsphere Health,Megasphere Health,God Mode Health,IDFA Armor,IDFA Armor Class,IDKFA "
               "Armor,IDKFA Armor Class,BFG Cells/Shot,Monsters Infight";
    }
    if (block == "CHEAT") {
        return "Change music,Chainsaw,God mode,Ammo & Keys,Ammo,No Clipping 1,No Clipping "
               "2,Invincibility,Berserk,Invisibility,Radiation Suit,Auto-map,Lite-amp Goggles,BEHOLD menu,Level "
               "Warp,Player Position,Map cheat";
    }
    return {};
}

std::optional<std::string_view> find_name(std::string_view names, std::string_view separator, std::string_view name) {
    const std::string wanted = folded(name);
    for (const std::string_view candidate : words_of(names, separator)) {
        if (candidate.size() >= wanted.size() && folded(candidate) == wanted) return candidate;
    }
    return std::nullopt;
}

/// The names are already folded.
Field pick(std::string_view key, std::initializer_list<std::pair<std::string_view, Field>> fields) {
    const std::string wanted = folded(key);
    for (const auto& [name, field] : fields) {
        if (name == wanted) return field;
    }
    return {};
}

Field entry(Entry& into) { return {.value = &into.state, .meaning = Meaning::state, .changed = &into.changed}; }

Field mbf21(std::int32_t& value, Meaning meaning = Meaning::number) {
    return {.value = &value, .meaning = meaning, .mbf21 = true};
}

}  // namespace

Field field_of(State& state, std::string_view key) {
    if (const std::string name = folded(key); name.size() == 5 && name >= "ARGS1" && name <= "ARGS8") {
        return mbf21(state.args.at(static_cast<std::size_t>(name.back() - '1')));
    }
    return pick(key, {{"SPRITENUMBER", {&state.sprite, Meaning::picture}},
                      {"SPRITESUBNUMBER", {&state.frame, Meaning::picture}},
                      {"DURATION", {&state.tics}},
                      {"NEXTFRAME", {&state.next, Meaning::state}},
                      {"UNKNOWN1", {&state.misc1}},
                      {"UNKNOWN2", {&state.misc2}},
                      {"MBF21BITS", mbf21(state.flags, Meaning::state_bits)}});
}

Field field_of(Thing& thing, std::string_view key) {
    return pick(key, {{"ID#", {&thing.editor_number}},
                      {"HITPOINTS", {&thing.health}},
                      {"SPEED", {&thing.speed}},
                      {"WIDTH", {&thing.radius}},
                      {"HEIGHT", {&thing.height}},
                      {"MASS", {&thing.mass}},
                      {"PAINCHANCE", {&thing.pain_chance}},
                      {"REACTIONTIME", {&thing.reaction_time}},
                      {"MISSILEDAMAGE", {&thing.damage}},
                      {"BITS", {&thing.flags, Meaning::thing_bits}},
                      {"DROPPEDITEM", {&thing.dropped_item}},
                      {"ALERTSOUND", {&thing.see_sound}},
                      {"ATTACKSOUND", {&thing.attack_sound}},
                      {"PAINSOUND", {&thing.pain_sound}},
                      {"DEATHSOUND", {&thing.death_sound}},
                      {"ACTIONSOUND", {&thing.active_sound}},
                      {"INITIALFRAME", entry(thing.spawn)},
                      {"FIRSTMOVINGFRAME", entry(thing.see)},
                      {"INJURYFRAME", entry(thing.pain)},
                      {"CLOSEATTACKFRAME", entry(thing.melee)},
                      {"FARATTACKFRAME", entry(thing.missile)},
                      {"DEATHFRAME", entry(thing.death)},
                      {"EXPLODINGFRAME", entry(thing.gib)},
                      {"RESPAWNFRAME", entry(thing.raise)},
                      {"MBF21BITS", mbf21(thing.mbf21_flags, Meaning::mbf21_thing_bits)},
                      {"FASTSPEED", mbf21(thing.fast_speed)},
                      {"MELEERANGE", mbf21(thing.melee_range)},
                      {"RIPSOUND", mbf21(thing.rip_sound)},
                      {"INFIGHTINGGROUP", mbf21(thing.infighting_group)},
                      {"PROJECTILEGROUP", mbf21(thing.projectile_group)},
                      {"SPLASHGROUP", mbf21(thing.splash_group)}});
}

Field field_of(Weapon& weapon, std::string_view key) {
    // DeHackEd has "select" and "deselect" the wrong way round.
    return pick(key, {{"AMMOTYPE", {&weapon.ammo}},
                      {"DESELECTFRAME", entry(weapon.up)},
                      {"SELECTFRAME", entry(weapon.down)},
                      {"BOBBINGFRAME", entry(weapon.ready)},
                      {"SHOOTINGFRAME", entry(weapon.attack)},
                      {"FIRINGFRAME", entry(weapon.flash)},
                      {"AMMOPERSHOT", mbf21(weapon.ammo_per_shot)},
                      {"MBF21BITS", mbf21(weapon.flags, Meaning::weapon_bits)}});
}

bool is_setting(std::string_view block, std::string_view key) {
    const bool any_key = block == "[STRINGS]" || block == "[SPRITES]" || block == "[SOUNDS]" || block == "[MUSIC]";
    return any_key || find_name(setting_keys(block), ",", key);
}

std::optional<std::int32_t> flag_named(Meaning meaning, std::string_view name) {
    std::uint32_t bit = 1;
    for (const std::string_view names : words_of(flag_names(meaning))) {
        if (find_name(names, "/", name)) return static_cast<std::int32_t>(bit);
        bit <<= 1U;
    }
    return std::nullopt;
}

std::optional<Action> action_named(std::string_view name) {
    if (folded(name).starts_with("A_")) name.remove_prefix(name.find('_') + 1);
    if (folded(name) == "NULL") return Action{};
    if (const auto found = find_name(older_actions, " ", name)) return Action{.name = *found};
    if (const auto found = find_name(mbf21_actions, " ", name)) return Action{.name = *found, .mbf21 = true};
    return std::nullopt;
}

}  // namespace mobwright::import::doom
