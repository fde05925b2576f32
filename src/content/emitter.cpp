#include "content/emitter.hpp"

#include <algorithm>

namespace mobwright::content {
namespace {

constexpr std::size_t most_instructions = 60'000;
constexpr std::size_t most_constants = 30'000;

}  // namespace

bool Emitter::fits(std::size_t size, std::size_t most) {
    overflowed_ = overflowed_ || size > most;
    return !overflowed_;
}

Operand Emitter::constant(Word word) {
    if (word == Word{} || !fits(script_.constants.size(), most_constants)) return zero;
    const auto [entry, added] = constants_.emplace(word.bits, plus(constant_bit, script_.constants.size()));
    if (added) script_.constants.push_back(word);
    return entry->second;
}

Operand Emitter::row(std::span<const Operand> parts) {
    if (std::ranges::all_of(parts, is_constant)) {
        if (!fits(script_.constants.size() + parts.size(), most_constants)) return zero;
        const Operand first = plus(constant_bit, script_.constants.size());
        for (const Operand part : parts) script_.constants.push_back(value_of(part));
        return first;
    }
    const Operand first = take(static_cast<unsigned>(parts.size()));
    for (std::size_t at = 0; at < parts.size(); ++at) copy(plus(first, at), parts[at]);
    return first;
}

Operand Emitter::take(unsigned width) {
    if (!fits(top_ + width + place_width, most_registers)) return first_free_register;
    const Operand first = top_;
    top_ = plus(top_, width);
    // Whatever a script gives is read as four words, so there is always room for them.
    script_.registers = std::max(script_.registers, plus(top_, place_width));
    return first;
}

void Emitter::emit(Op op, Operand a, Operand b, std::uint16_t c) {
    if (!fits(script_.code.size(), most_instructions)) return;
    // Whatever a script gives is read as four words, even its last constant.
    if ((op == Op::finish || op == Op::wait) && is_constant(b))
        script_.constants.resize(
            std::max(script_.constants.size(), std::size_t{b & (constant_bit - 1U)} + place_width));
    script_.code.push_back({op, a, b, c});
    script_.lines.push_back(line);
}

void Emitter::copy(Operand to, Operand from, unsigned width) {
    for (unsigned part = 0; part < width && to != from; ++part) emit(Op::move, plus(to, part), plus(from, part));
}

void Emitter::take_over(Operand to, Operand from, unsigned width, Operand mark) {
    width == 1 && to != from ? emit(Op::move, to, from, use_of(from, mark)) : copy(to, from, width);
}

void Emitter::call(Builtin builtin, Operand result, std::span<const Operand> arguments) {
    if (!fits(script_.operands.size() + arguments.size(), most_instructions)) return;
    emit(Op::call, result, static_cast<Operand>(builtin), static_cast<std::uint16_t>(script_.operands.size()));
    script_.operands.insert(script_.operands.end(), arguments.begin(), arguments.end());
}

void Emitter::jump(Op op, Label& to, Operand a, Operand b) {
    emit(op, a, b);
    if (!overflowed_) to.push_back(script_.code.size() - 1);
}

void Emitter::bind(Label& label) {
    for (const std::size_t at : label) script_.code[at].c = here();
    label.clear();
}

void Emitter::enter(std::uint32_t rule) {
    script_.sites.push_back({rule, line.site});
    line.site = static_cast<std::uint32_t>(script_.sites.size() - 1);
}

}  // namespace mobwright::content
