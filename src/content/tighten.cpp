#include "content/tighten.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "content/emitter.hpp"

namespace mobwright::content {
namespace {

constexpr unsigned passes = 3;
constexpr unsigned most_hops = 8;

bool may_jump(Op op) { return op >= Op::jump; }
bool is_conditional(Op op) { return op >= Op::jump_if; }
bool tests_flag(const Instruction& in) { return in.op == Op::jump_if || in.op == Op::jump_unless; }
bool runs_on(Op op) { return op < Op::finish || op > Op::jump; }

/// Whether all that it does is to set a, once it has read its operands.
bool only_sets(Op op) { return op <= Op::present; }

Op opposite(Op op) {
    constexpr auto first = static_cast<unsigned>(Op::jump_if);
    return static_cast<Op>(first + ((static_cast<unsigned>(op) - first) ^ 1U));
}

/// The jump that is taken when that instruction would give true.
std::optional<Instruction> as_jump(const Instruction& in) {
    switch (in.op) {
        case Op::equal: return Instruction{Op::jump_if_equal, in.b, in.c};
        case Op::unequal: return Instruction{Op::jump_unless_equal, in.b, in.c};
        case Op::less: return Instruction{Op::jump_if_less, in.b, in.c};
        case Op::at_most: return Instruction{Op::jump_unless_less, in.c, in.b};
        case Op::invert: return Instruction{Op::jump_unless, 0, in.b};
        case Op::move: return Instruction{Op::jump_if, in.c, in.b};
        case Op::own_stat: return Instruction{Op::jump_if_stat, in.c};
        case Op::own_var: return Instruction{Op::jump_if_var, in.c};
        case Op::present: return Instruction{Op::jump_if_present, 0, in.b};
        default: return std::nullopt;
    }
}

/// No rewrite moves an instruction. One that is no longer needed becomes a jump to the next, until compact().
class Tightener {
public:
    explicit Tightener(Script& script) : script_(script), code_(script.code) {}

    void shorten_jumps() {
        for (std::size_t at = 0; at < code_.size(); ++at) {
            Instruction& in = code_[at];
            if (tests_flag(in) && is_constant(in.b)) in = {.op = Op::jump, .c = outcome(at, in.b)};
            if (in.op == Op::move && is_constant(in.b)) {
                // A constant that is only there to be tested, as when a rule returns true.
                const std::uint16_t test = destination(at + 1);
                if (tests_flag(code_[test]) && code_[test].b == in.a && code_[test].a == spent)
                    in = {.op = Op::jump, .c = outcome(test, in.b)};
            }
            if (may_jump(in.op)) in.c = destination(in.c);
        }
    }

    void fuse_pairs() {
        const std::vector<bool> entered = entries();
        for (std::size_t at = code_.size() - 1; at > 0; --at) {
            if (entered[at] || !fuse(code_[at - 1], code_[at], at + 1)) continue;
            code_[at] = {.op = Op::jump, .c = static_cast<std::uint16_t>(at + 1)};
        }
    }

    void compact() {
        std::vector<bool> kept = reachable();
        // A jump over nothing that is kept is not needed either.
        for (std::size_t at = code_.size(), following = at; at-- > 0;) {
            if (code_[at].op == Op::jump && code_[at].c > at && code_[at].c <= following) kept[at] = false;
            if (kept[at]) following = at;
        }
        std::vector<std::uint16_t> places;
        std::uint16_t count = 0;
        for (std::size_t at = 0; at < code_.size(); ++at) {
            places.push_back(count);
            if (!kept[at]) continue;
            code_[count] = code_[at];
            script_.lines[count++] = script_.lines[at];
        }
        code_.resize(count);
        script_.lines.resize(count);
        for (Instruction& in : code_) in.c = may_jump(in.op) ? places[in.c] : in.c;
        for (std::uint16_t& step : script_.steps) step = places[step];
    }

private:
    [[nodiscard]] std::uint16_t destination(std::size_t at) const {
        for (unsigned hops = 0; hops < most_hops && code_[at].op == Op::jump; ++hops) at = code_[at].c;
        return static_cast<std::uint16_t>(at);
    }

    /// Where the test of a flag goes on to, if the flag is that constant.
    [[nodiscard]] std::uint16_t outcome(std::size_t test, Operand constant) const {
        const bool flag = script_.constants[constant & (constant_bit - 1U)].flag();
        return flag == (code_[test].op == Op::jump_if) ? code_[test].c : static_cast<std::uint16_t>(test + 1);
    }

    /// Makes the first do the work of both, if it can.
    static bool fuse(Instruction& first, const Instruction& second, std::size_t following) {
        if (second.op == Op::move && second.c == spent && only_sets(first.op) && first.a == second.b) {
            first.a = second.a;
        } else if (first.op == Op::roll && second.op == Op::remind && first.a == second.b) {
            first = {Op::remind_by_roll, first.a, first.b, second.c};
        } else if (second.op == Op::jump && is_conditional(first.op) && first.c == following) {
            first = {opposite(first.op), first.a, first.b, second.c};
        } else if (const auto jump = as_jump(first);
                   jump && tests_flag(second) && second.a == spent && first.a == second.b) {
            first = {second.op == Op::jump_if ? jump->op : opposite(jump->op), jump->a, jump->b, second.c};
        } else {
            return false;
        }
        return true;
    }

    /// Those that can be come to other than from the one before.
    [[nodiscard]] std::vector<bool> entries() const {
        std::vector<bool> entered(code_.size());
        for (const std::uint16_t step : script_.steps) entered[step] = true;
        for (const Instruction& in : code_) {
            if (may_jump(in.op)) entered[in.c] = true;
        }
        return entered;
    }

    [[nodiscard]] std::vector<bool> reachable() const {
        std::vector<bool> reached(code_.size());
        for (std::vector<std::uint16_t> open = script_.steps; !open.empty();) {
            std::size_t at = open.back();
            open.pop_back();
            for (; !reached[at]; at += runs_on(code_[at].op) ? 1U : 0U) {
                reached[at] = true;
                if (may_jump(code_[at].op)) open.push_back(code_[at].c);
            }
        }
        return reached;
    }

    Script& script_;
    std::vector<Instruction>& code_;
};

std::optional<Word> constant_of(const Script& script, Operand operand) {
    if (operand == no_operand || !is_constant(operand)) return std::nullopt;
    return script.constants[operand ^ constant_bit];
}

/// `tell(self, 'message', after: ...)`, with no arguments.
bool sets_own_timer(const Game& game, const Script& script, const Instruction& call) {
    if (call.b != static_cast<Operand>(Builtin::tell)) return false;
    const std::span<const Operand> operands = std::span(script.operands).subspan(call.c);
    const std::optional<Word> message = constant_of(script, operands[1]);
    return operands[0] == self_register && operands[2] == no_operand && operands[3] != no_operand && message &&
           game[message->name()].message;
}

bool reads_own(const Instruction& in) {
    return in.op == Op::own_stat || in.op == Op::own_var || in.op == Op::store ||
           (in.op >= Op::jump_if_stat && in.op <= Op::jump_unless_var);
}

bool makes_list(const Instruction& in) {
    const auto builtin = static_cast<Builtin>(in.b);
    const auto gives_one = [&](const Signature& each) { return each.builtin == builtin && each.result == Type::list; };
    return in.op == Op::call && (builtin == Builtin::make_list || std::ranges::any_of(signatures(), gives_one));
}

/// It errs towards no, since not every field of an instruction is an operand.
bool is_bare(const Script& script) {
    const auto of_event = [](Operand operand) { return operand > self_register && operand < first_free_register; };
    const auto needs_more = [&](const Instruction& in) {
        return reads_own(in) || makes_list(in) || of_event(in.a) ||
               (in.op != Op::call && (of_event(in.b) || of_event(in.c)));
    };
    return std::ranges::none_of(script.operands, of_event) && std::ranges::none_of(script.code, needs_more);
}

/// The commonest calls have instructions of their own.
Instruction specialised(const Game& game, Script& script, const Instruction& call) {
    const auto builtin = static_cast<Builtin>(call.b);
    if (const std::optional<Die> die = die_of(script, call); die && script.constants.size() + 4 < constant_bit) {
        script.constants.insert(
            script.constants.end(),
            {die->low, Word::raw(die->faces), Word::raw(static_cast<std::uint64_t>(base::floor_whole(die->low)))});
        return {Op::roll, call.a, static_cast<Operand>(constant_bit | (script.constants.size() - 3))};
    }
    if (sets_own_timer(game, script, call))
        return {Op::remind, 0, script.operands[call.c + 3U], script.operands[call.c + 1U]};
    if (builtin == Builtin::target && script.operands[call.c] == self_register) return {Op::own_target, call.a};
    if (builtin != Builtin::set_var) return call;
    const VarId name = VarId::at(script.constants[script.operands[call.c] & (constant_bit - 1U)].ref().bits);
    const Var& var = game[name];
    const bool is_plain = name != vars::target && name != vars::facing && !var.min && !var.max && !var.feeds_stats;
    return is_plain ? Instruction{Op::store, name.index, script.operands[call.c + 1U], call.c} : call;
}

/// Points the operands that are constants at their places after the registers.
void place_constants(Script& script) {
    const auto place = [&](Operand& operand) {
        if (is_constant(operand) && operand != no_operand)
            operand = plus(script.registers, operand & (constant_bit - 1U));
    };
    std::ranges::for_each(script.operands, place);
    for (Instruction& in : script.code) {
        if (in.op >= Op::jump_if_equal && in.op <= Op::jump_unless_less) place(in.a);
        if (in.op != Op::call) place(in.b);
        if (in.op < Op::move || in.op == Op::remind || in.op == Op::remind_by_roll) place(in.c);
    }
}

}  // namespace

std::optional<Die> die_of(const Script& script, const Instruction& in) {
    if (in.op != Op::call || in.b != static_cast<Operand>(Builtin::random)) return std::nullopt;
    const std::optional<Word> low = constant_of(script, script.operands[in.c]);
    const std::optional<Word> high = constant_of(script, script.operands[in.c + 1U]);
    if (!low || !high) return std::nullopt;
    const Number span = high->number() - low->number();
    if (!base::is_whole(low->number()) || !base::is_whole(span) || span < 0 || span > 1'000'000'000)
        return std::nullopt;
    return Die{low->number(), static_cast<std::uint32_t>(base::floor_whole(span) + 1)};
}

void tighten(Game& game) {
    for (Script& script : game.scripts) {
        for (Instruction& in : script.code) in = in.op == Op::call ? specialised(game, script, in) : in;
        Tightener tightener(script);
        for (unsigned pass = 0; pass < passes && script.code.size() > 2; ++pass) {
            tightener.shorten_jumps();
            tightener.compact();
            tightener.fuse_pairs();
            tightener.compact();
        }
        place_constants(script);
        script.reads_own = std::ranges::any_of(script.code, reads_own);
        script.bare = is_bare(script);
    }
}

}  // namespace mobwright::content
