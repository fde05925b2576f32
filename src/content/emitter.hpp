// Writes one script's instructions, and hands out its registers and constants.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "content/builtins.hpp"
#include "content/script.hpp"

namespace mobwright::content {

/// The jumps that wait for a destination.
using Label = std::vector<std::size_t>;

constexpr bool is_constant(Operand operand) { return (operand & constant_bit) != 0; }
constexpr Operand plus(Operand operand, std::size_t offset) { return static_cast<Operand>(operand + offset); }

/// What was computed since the mark is read once.
constexpr std::uint16_t use_of(Operand value, Operand mark) { return !is_constant(value) && value >= mark ? spent : 0; }

/// Once a limit of the bytecode is passed it goes on harmlessly, and overflowed() says so.
class Emitter {
public:
    Operand constant(Word word);
    /// Gathers values so that they lie in a row.
    Operand row(std::span<const Operand> parts);
    [[nodiscard]] Word value_of(Operand constant) const { return script_.constants[constant & (constant_bit - 1U)]; }

    /// Registers are a stack: release() frees all that were taken since the mark.
    Operand take(unsigned width = 1);
    [[nodiscard]] Operand mark() const { return top_; }
    void release(Operand mark) { top_ = mark; }

    void emit(Op op, Operand a = 0, Operand b = 0, std::uint16_t c = 0);
    void copy(Operand to, Operand from, unsigned width = 1);
    /// The last copy of a value, if it was computed since the mark.
    void take_over(Operand to, Operand from, unsigned width, Operand mark);
    void call(Builtin builtin, Operand result, std::span<const Operand> arguments);
    void jump(Op op, Label& to, Operand a = 0, Operand b = 0);
    void bind(Label& label);

    /// The instructions to come are that rule's, until `line` is put back.
    void enter(std::uint32_t rule);

    [[nodiscard]] std::uint16_t here() const { return static_cast<std::uint16_t>(script_.code.size()); }
    [[nodiscard]] bool overflowed() const { return overflowed_; }
    Script& script() { return script_; }

    Line line{};  ///< Of the instructions to come.

private:
    bool fits(std::size_t size, std::size_t most);

    Script script_{.code{}, .constants = std::vector<Word>(place_width), .operands{}, .steps{0}, .lines{}, .label{}};
    std::map<std::int64_t, Operand> constants_;
    Operand top_ = first_free_register;
    bool overflowed_ = false;
};

/// Every script's first constants are four zeros: 0, false, '', none and nowhere.
inline constexpr Operand zero = constant_bit;

}  // namespace mobwright::content
