// Compiled scripts. The bytecode is private: packs hold scripts as text, and saves hold only a state's step.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/maths.hpp"
#include "base/word.hpp"

namespace mobwright::content {

/// A register, or with the top bit set one of the script's constants. A place takes four in a row. Once the script is
/// tightened, its constants follow its registers in one array, and an operand is a position in that.
using Operand = std::uint16_t;

inline constexpr Operand constant_bit = 0x8000;
inline constexpr Operand no_operand = 0xFFFF;
inline constexpr unsigned place_width = 4;
inline constexpr unsigned most_registers = 2048;

/// Every script starts with these registers filled.
enum : Operand { self_register, other_register, amount_register, cause_register, first_free_register };

enum class Op : std::uint8_t {
    // a = b (op) c. These are pure, and calculate() knows them.
    add,
    subtract,
    multiply,
    divide,
    power,
    mod,
    min,
    max,
    equal,
    unequal,
    less,
    at_most,
    // a = (op) b. Likewise.
    negate,
    invert,
    abs,
    floor,
    ceil,
    round,
    sqrt,
    log,
    sin,
    cos,

    move,            ///< a = b; c is `spent` if nothing reads b again
    own_stat,        ///< a = stat c of self
    own_var,         ///< a = var c of self
    own_target,      ///< a = the target of self
    stat,            ///< a = stat c of actor b
    var,             ///< a = var c of actor b
    effect_var,      ///< a = var c of the running effect
    argument,        ///< a = var c among the arguments, or else b
    roll,            ///< a = b and a throw of a die; after b come its count of faces, and b as an integer
    present,         ///< a = whether actor b is in this level, in that life
    call,            ///< a = built-in b of the operands from c on
    store,           ///< a call of set_var from c on, where var a = b has no further consequence
    remind,          ///< sets a timer of self, with no arguments, for the message c in b ticks
    remind_by_roll,  ///< a roll, and a reminder for the message c in that many ticks
    keep,            ///< appends b to list a, over what was there
    finish,          ///< ends with the value b
    wait,            ///< ends the step; the next is due in b ticks
    go,              ///< ends, asking for state c
    cancel,

    // These may jump to c.
    jump,
    next,         ///< takes a from the front of list b, or jumps if it is empty
    jump_if,      ///< if b; a is `spent` if nothing reads b again
    jump_unless,  ///< Likewise.
    // Only tighten() makes these. Like the two above, they are in pairs of opposites.
    jump_if_equal,  ///< if a == b
    jump_unless_equal,
    jump_if_less,  ///< if a < b
    jump_unless_less,
    jump_if_stat,  ///< if stat a of self
    jump_unless_stat,
    jump_if_var,  ///< if var a of self
    jump_unless_var,
    jump_if_present,  ///< if actor b is
    jump_unless_present,
};

inline constexpr unsigned op_count = static_cast<unsigned>(Op::jump_unless_present) + 1;
inline constexpr std::uint16_t spent = 1;

struct Instruction {
    Op op = Op::finish;
    Operand a = 0;
    Operand b = 0;
    std::uint16_t c = 0;
};

struct ScriptId {
    static constexpr std::uint32_t none = 0xFFFF'FFFF;

    std::uint32_t index = none;

    explicit constexpr operator bool() const { return index != none; }
    friend constexpr bool operator==(ScriptId, ScriptId) = default;
};

struct Line {
    std::uint32_t file = 0;
    std::uint32_t number = 0;
    std::uint32_t site = 0;  ///< Among Script::sites.
};

/// A place where a rule was compiled into a script. The first is the script itself, and each comes after its caller.
struct Site {
    std::uint32_t rule = 0;  ///< Among Game::rules.
    std::uint32_t caller = 0;
};

/// What a load needs to tell whether a state has changed since a save.
struct Likeness {
    std::uint32_t digest = 0;  ///< Of its tokens.
    std::uint32_t shape = 0;   ///< Likewise, but with every name alike.
    bool renamed = false;      ///< It has a name that used to be another.
    bool repeats = false;
};

struct Script {
    std::vector<Instruction> code;
    std::vector<Word> constants;
    std::vector<Operand> operands;     ///< The arguments of its calls.
    std::vector<std::uint16_t> steps;  ///< Where each step of a state begins.
    std::uint16_t registers = first_free_register;
    bool acts = true;         ///< It is no formula.
    bool pure = false;        ///< It reads only its actor's own values, so it can be run again at any time.
    bool reads_own = true;    ///< It has instructions that read its actor's stats or vars.
    bool bare = false;        ///< It reads none of those, nor `other`, `amount` or `cause`, and has no list.
    std::vector<Line> lines;  ///< One for each instruction.
    std::vector<Site> sites{{}};
    Likeness likeness{};
    std::string label;  ///< Such as "kind.snake.on.hurt".
};

/// A value that is constant, or computed by a script when it is needed.
struct Formula {
    Word constant{};
    ScriptId script{};
    bool given = false;
    std::uint32_t faces = 0;  ///< If the script only rolls a die, which counts up from the constant, its faces.

    static Formula of(Word constant) { return {.constant = constant, .given = true}; }
};

/// The pure operations, for the compiler and the interpreter alike. It is empty outside the operation's domain.
inline std::optional<Number> calculate(Op op, Number a, Number b) {
    switch (op) {
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return a * b;
        case Op::divide: return b == 0 ? std::nullopt : std::optional(a / b);
        case Op::power: return base::power(a, b);
        case Op::mod: return b == 0 ? std::nullopt : std::optional(base::mod(a, b));
        case Op::min: return b < a ? b : a;
        case Op::max: return a < b ? b : a;
        case Op::equal: return Number(a == b ? 1 : 0);
        case Op::unequal: return Number(a != b ? 1 : 0);
        case Op::less: return Number(a < b ? 1 : 0);
        case Op::at_most: return Number(a <= b ? 1 : 0);
        case Op::negate: return -a;
        case Op::invert: return Number(a == 0 ? 1 : 0);
        case Op::abs: return base::abs(a);
        case Op::floor: return Number(base::floor_whole(a));
        case Op::ceil: return Number(base::ceil_whole(a));
        case Op::round: return Number(base::round_whole(a));
        case Op::sqrt: return base::sqrt(a);
        case Op::log: return base::log(a);
        case Op::sin: return base::towards(a, 1).y;
        case Op::cos: return base::towards(a, 1).x;
        default: return std::nullopt;
    }
}

/// Why calculate() gave nothing.
constexpr const char* domain_error(Op op) {
    switch (op) {
        case Op::sqrt: return "the square root of a negative number";
        case Op::log: return "the logarithm of a number that is not positive";
        case Op::power: return "a power that has no value";
        default: return "a division by zero";
    }
}

}  // namespace mobwright::content
