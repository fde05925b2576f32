// The pictures and the letters, so that the example needs no other file or library.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

struct Sprite {
    std::string_view kind;
    int layer = 0;  ///< 0 lies on the floor, 1 stands and 2 flies.
    std::vector<std::string_view> rows;
};

inline const std::map<char, std::uint32_t> palette{
    {'b', 0x4f8fe8ff}, {'d', 0x55507aff}, {'e', 0x9fdc6aff}, {'E', 0x5c9e48ff}, {'g', 0xaab0c0ff},
    {'k', 0x12101aff}, {'n', 0x96603aff}, {'N', 0xc8925aff}, {'o', 0x6e4428ff}, {'p', 0xf0a0b0ff},
    {'r', 0xe8443aff}, {'s', 0xf5c9a0ff}, {'v', 0x9a5ad0ff}, {'w', 0xf4f0e6ff}, {'y', 0xffd35aff}};

// clang-format off
inline const std::vector<Sprite> sprites{
    {"hole", 0, {"..dddddd..",
                 ".dkkkkkkd.",
                 "dkkkkkkkkd",
                 "dkkkkkkkkd",
                 "dkkkkkkkkd",
                 ".dkkkkkkd.",
                 "..dddddd.."}},
    {"bones", 0, {".www.....",
                  "wwwww...w",
                  "wkwkw..ww",
                  "wwwww.w..",
                  ".w.w.ww.."}},
    {"barrel", 1, {"..ooooo..",
                   ".oNNNNNo.",
                   ".nooooon.",
                   "nnonnonnn",
                   "ggggggggg",
                   "nonnonnon",
                   "nonnonnon",
                   "ggggggggg",
                   ".nonnonn.",
                   "..nnnnn.."}},
    {"hero", 1, {"...rr......",
                 "..gggg...w.",
                 ".gggggg..w.",
                 ".ggsksk..w.",
                 ".ggssss..w.",
                 "..bbbb..yyy",
                 ".bbbbbbbss.",
                 ".sbyybb..y.",
                 "..bbbb.....",
                 "..g..g.....",
                 "..nn.nn...."}},
    {"rat", 1, {".......p...",
                "...ggg.gg..",
                "p.ggggggrg.",
                "p.ggggggggp",
                ".pgggggg...",
                "...p..p...."}},
    {"witch", 1, {"...vv.....",
                  "....vv....",
                  "...vvvv..e",
                  "..vyyyyv.n",
                  "vvvvvvvvvn",
                  "..wekek..n",
                  "..weeee..n",
                  "..vvvvvven",
                  ".vvvvvv..n",
                  ".vvvvvv..n",
                  "vvvvvvvv.n"}},
    {"ogre", 1, {"...EEEE...oo.",
                 "..EEEEEE.oooo",
                 "..EErErE.oooo",
                 "..EEEEEE..oo.",
                 "..EEwkwE..nn.",
                 ".EEEEEEEE.nn.",
                 "EEEeeeeEEEEE.",
                 "EEEeeeeEE.nn.",
                 "EE.nnnnn.....",
                 "..nnnnnnn....",
                 "..EE...EE....",
                 "..EEE..EEE..."}},
    {"bolt", 2, {".yy.",
                 "ywwy",
                 "ywwy",
                 ".yy."}},
    {"venom", 2, {".EE.",
                  "EeeE",
                  "EeeE",
                  ".EE."}},
};
// clang-format on

inline constexpr std::string_view letters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ+!";

/// One for each of the letters. Each octal digit is a row of three dots.
inline constexpr std::array glyphs{075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717,
                                   025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
                                   055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222,
                                   055557, 055552, 055775, 055255, 055222, 071247, 002720, 022202};
