#include "sim/interpreter.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/text.hpp"
#include "sim/schedule.hpp"

namespace mobwright::sim {
namespace {

using content::Instruction;
using content::Op;

constexpr std::array<Word, content::place_width> nothing{};

const record::Var* argument(const Scene& scene, const Frame& frame, VarId name) {
    for (const record::Var& var : scene.worker[frame.arguments]) {
        if (var.name == name) return &var;
    }
    return nullptr;
}

std::string trail_of(const Scene& scene) {
    const Chain& chain = scene.worker.chain;
    std::string text = chain.scripts > Chain::trail_length ? "..." : "";
    for (std::uint32_t back = std::min(chain.scripts, Chain::trail_length); back > 0; --back) {
        text +=
            (text.empty() ? "" : " -> ") + scene.game[chain.trail[(chain.scripts - back) % Chain::trail_length]].label;
    }
    return text;
}

MOBWRIGHT_APART Outcome refuse_to_run(const Scene& scene, const Frame& frame, content::ScriptId script) {
    report_overrun(scene, frame.slot, script);
    return {Ending::faulted, nothing.data()};
}

/// Notes that the chain has come to a script that acts, unless it is over its budget.
MOBWRIGHT_INLINE bool may_act(Worker& worker, content::ScriptId id) {
    if (worker.over_budget()) return false;
    worker.chain.trail[worker.chain.scripts++ % Chain::trail_length] = id;
    return true;
}

struct Unwatched {
    void operator()(const Instruction* /*any*/) const {}
};

/// One run of a script.
class Machine {
public:
    /// The script is in the next berth. The watcher is told of each instruction.
    template <class Watcher>
    static Outcome execute(const Scene& scene, Frame& frame, Stack::Berth& berth, unsigned step, Watcher watcher);

private:
    MOBWRIGHT_INLINE Machine(const Scene& scene, Frame& frame, const content::Script& script, Word* words)
        : call_{scene, frame, words}, script_(script) {
        words[content::self_register] = scene.ref(frame.slot);
        if (script.bare) return;
        words[content::other_register] = frame.other;
        words[content::amount_register] = frame.amount;
        words[content::cause_register] = frame.cause;
        lists_ = std::ssize(scene.worker.lists);
        own_turns_ = 0;
        if (script.reads_own) find_own_parts();
    }

    MOBWRIGHT_INLINE Outcome end(Worker& worker, Outcome outcome) const {
        --worker.nesting;
        if (script_.bare) return outcome;
        frame().amount = call_.words[content::amount_register].number();
        worker.lists.erase(worker.lists.begin() + lists_, worker.lists.end());
        return outcome;
    }

    [[nodiscard]] content::ScriptId id() const {
        return {static_cast<std::uint32_t>(&script_ - scene().game.scripts.data())};
    }

    [[nodiscard]] const Scene& scene() const { return call_.scene; }
    [[nodiscard]] Frame& frame() const { return call_.frame; }

    template <Op op>
    static void calculate(Word* words, const Instruction& in) {
        words[in.a] = content::calculate(op, words[in.b].number(), words[in.c].number()).value_or(0);
    }

    static bool calculate_any(Word* words, const Instruction& in) {
        const std::optional<Number> value = content::calculate(in.op, words[in.b].number(), words[in.c].number());
        if (value) words[in.a] = *value;
        return value.has_value();
    }

    /// They stay where they are until there is an alert.
    MOBWRIGHT_INLINE void find_own_parts() {
        kind_ = &scene().kind(frame().slot);
        stats_ = scene().stats(frame().slot);
        vars_ = &scene().detail(frame().slot).vars;
    }

    /// It is false if the native has failed.
    MOBWRIGHT_INLINE bool call(Worker& worker, unsigned builtin, std::size_t first_operand, Word* result) {
        call_.operands = script_.operands.data() + first_operand;
        call_.result = result;
        (*worker.natives)[builtin](call_);
        return !worker.alert || heed_alert();
    }

    /// The scripts that this one runs inside must hear of it too.
    MOBWRIGHT_APART bool heed_alert() {
        scene().worker.alert = scene().worker.nesting > 1;
        find_own_parts();
        return scene().worker.failure.empty();
    }

    [[nodiscard]] MOBWRIGHT_INLINE Word own_var(VarId name) const {
        if (const record::Var* found = record::find_var(*vars_, name)) return found->value;
        return name == kind_->vital ? scene().core(frame().slot).vital : kind_->starts[name.index];
    }

    /// Only if it is stored already, which the vital never is.
    MOBWRIGHT_INLINE bool overwrite(VarId name, Word value) {
        const record::Var* found = record::find_var(*vars_, name);
        if (found != nullptr) const_cast<record::Var*>(found)->value = value;
        return found != nullptr;
    }

    [[nodiscard]] Word argument_or(VarId name, Word otherwise) const {
        const record::Var* found = argument(scene(), frame(), name);
        return found != nullptr ? found->value : otherwise;
    }

    [[nodiscard]] MOBWRIGHT_INLINE Ref own_target() const { return scene().body(frame().slot).target; }

    [[nodiscard]] MOBWRIGHT_INLINE Word roll(const Word* die) const {
        return scene().roll(frame().slot, die[0], die[1].ref().bits);
    }

    MOBWRIGHT_INLINE void remind_in(Tick ticks, Name message) const {
        add_timer(scene(), frame().slot, message, scene().ref(frame().slot), ticks);
    }

    MOBWRIGHT_INLINE void remind(Name message, Number delay) const {
        if (delay != base::largest) remind_in(content::whole_ticks(delay), message);
    }

    /// The throw is a count of ticks as it is, with no way round by a number. Gives that number.
    MOBWRIGHT_INLINE Word remind_by_roll(Name message, const Word* die) const {
        const std::uint64_t thrown = base::below(scene().draw(frame().slot), die[1].ref().bits);
        const Tick ticks = die[2].bits + static_cast<Tick>(thrown);
        remind_in(ticks < 1 ? 1 : std::min(ticks, content::longest_wait), message);
        return Word::raw(die[0].ref().bits + thrown * Number::scale);
    }

    [[nodiscard]] Word append(List list, Word member) const {
        scene().worker.lists[list.first + list.count] = member;
        return List{list.first, list.count + 1}.word();
    }

    static bool take_first(const Worker& worker, Word& rest, Word& first) {
        const List list = List::of(rest);
        if (list.count == 0) return false;
        rest = List::without_first(rest);
        first = worker.lists[list.first];
        return true;
    }

    [[nodiscard]] Word value_of(Ref whom, const Instruction& in) const {
        const Slot who = call_.readable(whom);
        return who == no_slot ? Word{} : in.op == Op::stat ? scene().stat(who, {in.c}) : scene().var(who, {in.c});
    }

    /// A pure formula has a budget of its own, since it must give the same value whenever it runs.
    std::uint64_t& turns(Worker& worker) { return script_.pure ? own_turns_ : worker.chain.turns; }

    bool may_take_turn(Worker& worker) {
        return ++turns(worker) <= budget::turns && !(worker.queue.size() > budget::commands && script_.acts);
    }

    Outcome go(const Instruction* at) {
        const StateId state{at->c};
        if (state != content::idle_state && !scene().kind(frame().slot).states[state.index]) return fail_to_go(at);
        scene().worker.jump = state;
        return {Ending::jumped, nothing.data()};
    }

    Outcome fail(const Instruction* at, std::string_view why);
    Outcome fail_in_call(const Instruction* at);
    Outcome fail_in_loop(const Instruction* at);
    Outcome fail_to_go(const Instruction* at);

    Call call_;
    const content::Script& script_;
    // Each is set only for a script that needs it.
    std::ptrdiff_t lists_;
    const content::Kind* kind_;
    const Word* stats_;
    const std::vector<record::Var>* vars_;
    std::uint64_t own_turns_;
};

// Where labels have addresses, each instruction jumps straight to the next. Elsewhere they go round the switch.
// A test for the one that often follows costs less than that jump.
// clang-format off
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#define ON(name) case Op::name: on_##name
#define GO_TO(instruction) watcher(in = (instruction)); goto* labels[static_cast<unsigned>(in->op)]
#define START GO_TO(in)
#define OFTEN(name) if (in[1].op == Op::name) { watcher(++in); goto on_##name; }
#else
#define ON(name) case Op::name
#define GO_TO(instruction) watcher(in = (instruction)); continue
#define START watcher(in)
#define OFTEN(name)
#endif
#define NEXT GO_TO(in + 1)
#define JUMP_IF(condition) if (condition) { GO_TO(code + in->c); } NEXT

template <class Watcher>
Outcome Machine::execute(const Scene& scene, Frame& frame, Stack::Berth& berth, unsigned step, Watcher watcher) {
#if defined(__GNUC__)
    static const std::array<const void*, content::op_count> labels{
        &&on_add, &&on_subtract, &&on_multiply, &&on_divide, &&on_power, &&on_mod, &&on_min, &&on_max, &&on_equal,
        &&on_unequal, &&on_less, &&on_at_most, &&on_negate, &&on_invert, &&on_abs, &&on_floor, &&on_ceil, &&on_round,
        &&on_sqrt, &&on_log, &&on_sin, &&on_cos, &&on_move, &&on_own_stat, &&on_own_var, &&on_own_target, &&on_stat,
        &&on_var, &&on_effect_var, &&on_argument, &&on_roll, &&on_present, &&on_call, &&on_store, &&on_remind,
        &&on_remind_by_roll, &&on_keep, &&on_finish, &&on_wait, &&on_go, &&on_cancel, &&on_jump, &&on_next,
        &&on_jump_if, &&on_jump_unless, &&on_jump_if_equal, &&on_jump_unless_equal, &&on_jump_if_less,
        &&on_jump_unless_less, &&on_jump_if_stat, &&on_jump_unless_stat, &&on_jump_if_var, &&on_jump_unless_var,
        &&on_jump_if_present, &&on_jump_unless_present};
#endif
    Worker& worker = scene.worker;
    const content::Script& script = *berth.script;
    if (script.acts && !may_act(worker, berth.id)) return refuse_to_run(scene, frame, berth.id);
    ++worker.nesting;
    Word* const words = berth.words.data();
    Machine my(scene, frame, script, words);
    const Instruction* const code = script.code.data();
    const Instruction* in = code + script.steps[step];
    START;
    while (true) {
        switch (in->op) {
            ON(add): calculate<Op::add>(words, *in); NEXT;
            ON(subtract): calculate<Op::subtract>(words, *in); NEXT;
            ON(multiply): calculate<Op::multiply>(words, *in); NEXT;
            ON(min): calculate<Op::min>(words, *in); NEXT;
            ON(max): calculate<Op::max>(words, *in); NEXT;
            ON(abs): calculate<Op::abs>(words, *in); NEXT;
            ON(floor): calculate<Op::floor>(words, *in); NEXT;
            ON(divide):
                if (!words[in->c].flag()) return my.end(worker, my.fail(in, content::domain_error(in->op)));
                // A divisor is often a stat that nothing has modified.
                if (words[in->c].number() == 1) { words[in->a] = words[in->b]; NEXT; }
                words[in->a] = words[in->b].number() / words[in->c].number();
                NEXT;
            ON(power): ON(mod): ON(equal): ON(unequal): ON(less): ON(at_most): ON(negate): ON(invert): ON(ceil):
            ON(round): ON(sqrt): ON(log): ON(sin): ON(cos):
                if (!calculate_any(words, *in)) return my.end(worker, my.fail(in, content::domain_error(in->op)));
                NEXT;

            ON(move): words[in->a] = words[in->b]; OFTEN(jump) OFTEN(move) NEXT;
            ON(own_stat): words[in->a] = my.stats_[in->c]; OFTEN(call) NEXT;
            ON(own_var): words[in->a] = my.own_var({in->c}); OFTEN(jump_unless_less) OFTEN(jump_if_less) NEXT;
            ON(own_target): words[in->a] = my.own_target(); OFTEN(call) OFTEN(jump_if_present) NEXT;
            ON(stat): ON(var): words[in->a] = my.value_of(words[in->b].ref(), *in); NEXT;
            ON(effect_var): words[in->a] = effect_var(my.scene(), my.frame(), {in->c}); NEXT;
            ON(argument): words[in->a] = my.argument_or({in->c}, words[in->b]); NEXT;
            ON(roll): words[in->a] = my.roll(&words[in->b]); OFTEN(call) NEXT;
            ON(present): words[in->a] = Word::of(my.call_.find(words[in->b].ref()) != no_slot); NEXT;
            ON(store):
                if (my.overwrite({in->a}, words[in->b])) { NEXT; }
                my.call(worker, static_cast<unsigned>(content::Builtin::set_var), in->c, nullptr);
                NEXT;
            ON(call):
                if (!my.call(worker, in->b, in->c, &words[in->a])) return my.end(worker, my.fail_in_call(in));
                OFTEN(jump_unless) OFTEN(jump_if) NEXT;
            ON(remind): my.remind(words[in->c].name(), words[in->b].number()); OFTEN(finish) NEXT;
            ON(remind_by_roll):
                words[in->a] = my.remind_by_roll(words[in->c].name(), &words[in->b]);
                OFTEN(finish) NEXT;
            ON(keep): words[in->a] = my.append(List::of(words[in->a]), words[in->b]); NEXT;
            ON(finish): return my.end(worker, {Ending::finished, &words[in->b]});
            ON(wait): return my.end(worker, {Ending::waiting, &words[in->b]});
            ON(go): return my.end(worker, my.go(in));
            ON(cancel): worker.canceller = my.id(); return my.end(worker, {Ending::cancelled, nothing.data()});

            ON(jump): GO_TO(code + in->c);
            ON(next):
                if (!my.may_take_turn(worker)) return my.end(worker, my.fail_in_loop(in));
                JUMP_IF(!take_first(worker, words[in->b], words[in->a]));
            ON(jump_if): JUMP_IF(words[in->b].flag());
            ON(jump_unless): JUMP_IF(!words[in->b].flag());
            ON(jump_if_equal):
                if (words[in->a] == words[in->b]) { GO_TO(code + in->c); }
                OFTEN(jump_if_equal) NEXT;
            ON(jump_unless_equal): JUMP_IF(words[in->a] != words[in->b]);
            ON(jump_if_less): JUMP_IF(words[in->a].bits < words[in->b].bits);
            ON(jump_unless_less): JUMP_IF(words[in->a].bits >= words[in->b].bits);
            ON(jump_if_stat): JUMP_IF(my.stats_[in->a].flag());
            ON(jump_unless_stat): JUMP_IF(!my.stats_[in->a].flag());
            ON(jump_if_var): JUMP_IF(my.own_var({in->a}).flag());
            ON(jump_unless_var): JUMP_IF(!my.own_var({in->a}).flag());
            ON(jump_if_present): JUMP_IF(my.call_.find(words[in->b].ref()) != no_slot);
            ON(jump_unless_present): JUMP_IF(my.call_.find(words[in->b].ref()) == no_slot);
        }
    }
}

#undef JUMP_IF
#undef NEXT
#undef OFTEN
#undef START
#undef GO_TO
#undef ON
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif
// clang-format on

Outcome Machine::fail(const Instruction* at, std::string_view why) {
    scene().fault(frame().slot,
                  base::join({place_of(scene().game, id(), static_cast<std::size_t>(at - script_.code.data())), why,
                              ", in ", script_.label}));
    return {Ending::faulted, nothing.data()};
}

Outcome Machine::fail_in_call(const Instruction* at) { return fail(at, std::exchange(scene().worker.failure, {})); }

Outcome Machine::fail_in_loop(const Instruction* at) {
    if (!script_.pure && std::exchange(scene().worker.chain.reported, true)) return {Ending::faulted, nothing.data()};
    return fail(at, turns(scene().worker) > budget::turns ? "loops took more than 5,000,000 turns"
                                                          : "more than 250,000 commands were sent");
}

Outcome Machine::fail_to_go(const Instruction* at) {
    return fail(at, base::join({"'", scene().game.names(scene().core(frame().slot).kind), "' has no state '",
                                scene().game.names(StateId{at->c}), "'"}));
}

}  // namespace

Word effect_var(const Scene& scene, const Frame& frame, VarId name) {
    const record::Var* found =
        frame.serial != 0 ? scene.stored(frame.slot, name, frame.serial) : argument(scene, frame, name);
    return found != nullptr ? found->value : scene.game[frame.effect].start_of(name);
}

Stack stack_for(const content::Game& game) {
    std::size_t most = 0;
    for (const content::Script& script : game.scripts)
        most = std::max(most, script.registers + script.constants.size());
    Stack stack;
    for (Stack::Berth& berth : stack.berths) berth.words.resize(most);
    return stack;
}

std::string place_of(const content::Game& game, content::ScriptId script, std::size_t instruction) {
    const content::Line line = game[script].lines[instruction];
    return line.file < game.files.size() ? game.files[line.file] + ":" + std::to_string(line.number) + ": " : "";
}

void report_overrun(const Scene& scene, Slot slot, content::ScriptId next) {
    Worker& worker = scene.worker;
    Chain& chain = worker.chain;
    if (std::exchange(chain.reported, true)) return;
    // A chain that has come from another level has no trail, but the script that it would run next is part of it.
    if (chain.scripts == 0 && next) chain.trail[chain.scripts++] = next;
    const std::string_view why = chain.depth > budget::depth
                                     ? "commands caused one another more than 100 deep, or flooded other levels"
                                 : worker.queue.size() > budget::commands ? "more than 250,000 commands were sent"
                                 : chain.turns > budget::turns            ? "loops took more than 5,000,000 turns"
                                                               : "scripts ran inside one another more than 12 deep";
    const std::string place =
        chain.scripts == 0 ? "" : place_of(scene.game, chain.trail[(chain.scripts - 1) % Chain::trail_length]);
    scene.fault(slot, base::join({place, why, ": ", trail_of(scene)}));
}

Outcome run_loaded(const Scene& scene, Frame& frame, Stack::Berth& berth, unsigned step) {
    return Machine::execute(scene, frame, berth, step, Unwatched());
}

MOBWRIGHT_APART Outcome load_and_run(const Scene& scene, Frame& frame, content::ScriptId id, unsigned step) {
    Worker& worker = scene.worker;
    const content::Script& script = scene.game[id];
    if (script.acts && worker.nesting >= budget::nesting) return refuse_to_run(scene, frame, id);
    Stack::Berth& berth = worker.stack.berths[worker.nesting];
    berth.id = id;
    berth.script = &script;
    std::ranges::copy(script.constants, berth.words.begin() + script.registers);
    if (worker.profile == nullptr) return run_loaded(scene, frame, berth, step);
    Profile::Watcher watcher(*worker.profile, script, id);
    const Outcome outcome = Machine::execute(scene, frame, berth, step, std::ref(watcher));
    berth.id = {};
    return outcome;
}

}  // namespace mobwright::sim
