// An input is a DeHackEd patch, which is applied and checked for loops.
#include <algorithm>
#include <array>

#include "fuzz/fuzzer.hpp"
#include "fuzz/promises.hpp"
#include "import/doom/loops.hpp"

namespace mobwright::fuzz {
namespace {

namespace doom = import::doom;

/// Searching all of Doom's things takes nearly all the time, whatever the patch. These are the player, the arch-vile,
/// the imp and the demon.
doom::Tables few_things() {
    doom::Tables tables = doom::stock_tables();
    std::erase_if(tables.things, [](const auto& thing) {
        return thing.first != 1 && thing.first != 4 && thing.first != 12 && thing.first != 13;
    });
    return tables;
}

bool run_patch(std::string_view input) {
    static const doom::Tables stock = few_things();
    doom::Tables tables = stock;
    const std::array patches{doom::Patch{.text = input, .file = "fuzz.deh"}};
    std::vector<Finding> findings = doom::apply_patches(patches, tables);
    const bool read = std::ranges::find(findings, Severity::error, &Finding::severity) == findings.end();
    for (const doom::Loop& loop : doom::find_loops(tables)) findings.push_back(doom::to_finding(loop, tables, patches));
    check_findings(findings);
    return read;
}

Texts patch_seeds() {
    const std::string things =
        "Patch File for DeHackEd v3.0\nDoom version = 21\nPatch format = 6\n\nThing 12 (Imp)\nID # = 7\n"
        "Hit points = 0x10\nBits = SOLID | friend+4\nInitial frame = 442\nFirst moving frame = 444\n";
    const std::string new_frames =
        "Doom version = 2021\nThing 200\nInitial frame = 5000\nMBF21 Bits = RIP\nFrame 5000\nDuration = 1\n"
        "Next frame = 5001\nArgs1 = 5000\nMBF21 Bits = SKILL5FAST\nFrame 5001\nDuration = 2\nNext frame = 5000\n"
        "Unknown 1 = 5000\nUnknown 2 = 128\n[CODEPTR]\nFrame 5000 = JumpIfHealthBelow\nFrame 5001 = RandomJump\n";
    const std::string weapon_jumps =
        "Doom version = 2021\nFrame 13\nDuration = 0\nArgs1 = 14\nArgs2 = 1\n[CODEPTR]\nFrame 13 = CheckAmmo\n"
        "Frame 14 = GunFlashTo\nFrame 15 = ConsumeAmmo\nFrame 16 = RefireTo\nFrame 17 = WeaponJump\n";
    return {
        things,
        new_frames,
        weapon_jumps,
        "Frame 453\nDuration = 0\nNext frame = 454\nSprite number = 3\nSprite subnumber = 32769\nUnknown 1 = 5\n",
        "Weapon 2\nDeselect frame = 19\nShooting frame = 21\nFiring frame = 30\nAmmo type = 1\nAmmo 1\nMax ammo = 9\n",
        "[CODEPTR]\nFrame 444 = Fall\nFRAME 445 = NULL\nPointer 9 (Frame 453)\nCodep Frame = 444\n",
        "Text 2 3\r\nabc\r\nd\r\nMisc 0\r\nMax Health = 9\r\nCheat 0\r\nChainsaw = saw\r\nSound 1\r\nValue = 2\r\n\x1A",
        "[STRINGS]\nGOTCLIP = a \\\n  b\n[PARS]\npar 1 30\npar 1 2 30\n[HELPER]\nType = 12\n[SPRITES]\nTROO = ABCD\n",
    };
}

Texts patch_words() {
    Texts words{"\nThing ",
                "\nFrame ",
                "\nWeapon ",
                "\nPointer ",
                "\nText ",
                "\nINCLUDE ",
                "\n[CODEPTR]\n",
                "\n[SOUNDS]\n",
                "\nDuration = 0\n",
                "\nDuration = -1\n",
                "\nNext frame = ",
                "\nArgs2 = ",
                "\nSpeed = ",
                "\nInjury frame = ",
                "\nDeath frame = ",
                "\nRespawn frame = ",
                "\nFar attack frame = ",
                "\nClose attack frame = ",
                "\nExploding frame = ",
                "\nBobbing frame = ",
                "\nSelect frame = ",
                "\nAmmo per shot = ",
                "\nDropped item = ",
                "\nPain chance = ",
                "2147483647",
                "-2147483648",
                "0xFFFFFFFF",
                "\xC2\xA0",
                "\xEF\xBB\xBF",
                "HealChase",
                "SpawnObject",
                "JumpIfTargetInSight",
                "JumpIfTracerCloser",
                "JumpIfFlagsSet",
                "MonsterProjectile",
                "Spawn"};
    for (const auto& [number, state] : doom::stock_tables().states) words.emplace_back(state.action);
    std::ranges::sort(words);
    words.erase(std::ranges::unique(words).begin(), words.end());
    return words;
}

}  // namespace

Fuzzer patches() { return {"patches", run_patch, patch_seeds, patch_words}; }

}  // namespace mobwright::fuzz
