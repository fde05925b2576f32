#include "sim/interpreter.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace mobwright::sim {
namespace {

using content::Instruction;
using content::Op;

constexpr std::array<Word, content::place_width> nothing{};

/// Formulas run inside scripts too, and need room beyond the budget of nesting.
constexpr unsigned formula_nesting = 4;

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

class Machine {
public:
    Machine(const Scene& scene, Frame& frame, content::ScriptId id)
        : scene_(scene),
          frame_(frame),
          id_(id),
          script_(scene.game[id]),
          registers_(&scene.worker.registers[scene.worker.registers_used]),
          call_{scene, frame, {registers_, script_.constants.data()}, nullptr, nullptr, &failure_} {
        registers_[content::self_register] = scene.ref(frame.slot);
        registers_[content::other_register] = frame.other;
        registers_[content::amount_register] = frame.amount;
        registers_[content::cause_register] = frame.cause;
    }

    Outcome run(unsigned step) {
        const Outcome outcome = execute(&script_.code[script_.steps[step]]);
        frame_.amount = registers_[content::amount_register].number();
        return outcome;
    }

private:
    [[nodiscard]] Word read(content::Operand operand) const { return *call_.at(operand); }

    template <Op op>
    void calculate(const Instruction& in) {
        registers_[in.a] = content::calculate(op, read(in.b).number(), read(in.c).number()).value_or(0);
    }

    Outcome fail(const Instruction* at, std::string_view why) {
        scene_.fault(frame_.slot,
                     base::join({place_of(scene_.game, id_, static_cast<std::size_t>(at - script_.code.data())), why,
                                 ", in ", script_.label}));
        return {Ending::faulted, nothing.data()};
    }

    Outcome execute(const Instruction* next) {
        Worker& worker = scene_.worker;
        // A pure formula has a budget of its own, since it must give the same value whenever it runs.
        std::uint64_t own_turns = 0;
        std::uint64_t& turns = script_.pure ? own_turns : worker.chain.turns;
        for (;;) {
            const Instruction& in = *next++;
            switch (in.op) {
                case Op::add: calculate<Op::add>(in); break;
                case Op::subtract: calculate<Op::subtract>(in); break;
                case Op::multiply: calculate<Op::multiply>(in); break;
                case Op::min: calculate<Op::min>(in); break;
                case Op::max: calculate<Op::max>(in); break;
                case Op::equal: calculate<Op::equal>(in); break;
                case Op::unequal: calculate<Op::unequal>(in); break;
                case Op::less: calculate<Op::less>(in); break;
                case Op::at_most: calculate<Op::at_most>(in); break;
                case Op::invert: calculate<Op::invert>(in); break;
                default: {
                    const auto value = content::calculate(in.op, read(in.b).number(), read(in.c).number());
                    if (!value) return fail(&in, content::domain_error(in.op));
                    registers_[in.a] = *value;
                    break;
                }
                case Op::move: registers_[in.a] = read(in.b); break;
                case Op::own_stat: registers_[in.a] = scene_.stat(frame_.slot, {in.c}); break;
                case Op::own_var: registers_[in.a] = scene_.var(frame_.slot, {in.c}); break;
                case Op::stat:
                case Op::var: {
                    const Slot who = call_.readable(read(in.b).ref());
                    registers_[in.a] = who == no_slot      ? Word{}
                                       : in.op == Op::stat ? scene_.stat(who, {in.c})
                                                           : scene_.var(who, {in.c});
                    break;
                }
                case Op::effect_var: registers_[in.a] = effect_var(scene_, frame_, {in.c}); break;
                case Op::argument: {
                    const record::Var* found = argument(scene_, frame_, {in.c});
                    registers_[in.a] = found != nullptr ? found->value : read(in.b);
                    break;
                }
                case Op::present: registers_[in.a] = Word::of(call_.find(read(in.b).ref()) != no_slot); break;
                case Op::call:
                    call_.operands = script_.operands.data() + in.c;
                    call_.result = &registers_[in.a];
                    (*worker.natives)[in.b](call_);
                    if (!failure_.empty()) return fail(&in, failure_);
                    break;
                case Op::jump: next = &script_.code[in.c]; break;
                case Op::jump_if: next = read(in.b).flag() ? &script_.code[in.c] : next; break;
                case Op::jump_unless: next = read(in.b).flag() ? next : &script_.code[in.c]; break;
                case Op::next: {
                    if (++turns > budget::turns || (script_.acts && worker.queue.size() > budget::commands)) {
                        if (!script_.pure && std::exchange(worker.chain.reported, true))
                            return {Ending::faulted, nothing.data()};
                        return fail(&in, turns > budget::turns ? "loops took more than 5,000,000 turns"
                                                               : "more than 250,000 commands were sent");
                    }
                    const List list = List::of(registers_[in.b]);
                    if (list.count == 0) {
                        next = &script_.code[in.c];
                        break;
                    }
                    registers_[in.a] = worker.lists[list.first];
                    registers_[in.b] = List{list.first + 1, list.count - 1}.word();
                    break;
                }
                case Op::keep: {
                    const List list = List::of(registers_[in.a]);
                    worker.lists[list.first + list.count] = read(in.b);
                    registers_[in.a] = List{list.first, list.count + 1}.word();
                    break;
                }
                case Op::finish: return {Ending::finished, call_.at(in.b)};
                case Op::wait: return {Ending::waiting, call_.at(in.b)};
                case Op::cancel: worker.canceller = id_; return {Ending::cancelled, nothing.data()};
                case Op::go:
                    if (in.c != content::idle_state.index && !scene_.kind(frame_.slot).states[in.c]) {
                        return fail(&in, base::join({"'", scene_.game.names(scene_.core(frame_.slot).kind),
                                                     "' has no state '", scene_.game.names(StateId{in.c}), "'"}));
                    }
                    worker.jump = {in.c};
                    return {Ending::jumped, nothing.data()};
            }
        }
    }

    const Scene& scene_;
    Frame& frame_;
    content::ScriptId id_;
    const content::Script& script_;
    Word* registers_;
    std::string failure_;
    Call call_;
};

}  // namespace

Word effect_var(const Scene& scene, const Frame& frame, VarId name) {
    const record::Var* found =
        frame.serial != 0 ? scene.stored(frame.slot, name, frame.serial) : argument(scene, frame, name);
    return found != nullptr ? found->value : scene.game[frame.effect].start_of(name);
}

std::size_t registers_for(const content::Game& game) {
    std::size_t most = content::first_free_register;
    for (const content::Script& script : game.scripts) most = std::max<std::size_t>(most, script.registers);
    return (most + content::place_width) * (budget::nesting + formula_nesting);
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

Outcome run(const Scene& scene, Frame& frame, content::ScriptId script, unsigned step) {
    Worker& worker = scene.worker;
    const content::Script& code = scene.game[script];
    if (code.acts) {
        if (worker.over_budget() || worker.nesting >= budget::nesting) {
            report_overrun(scene, frame.slot, script);
            return {Ending::faulted, nothing.data()};
        }
        worker.chain.trail[worker.chain.scripts++ % Chain::trail_length] = script;
    }
    Machine machine(scene, frame, script);
    const std::size_t lists = worker.lists.size();
    worker.registers_used += code.registers;
    ++worker.nesting;
    assert(worker.registers_used <= worker.registers.size());
    const Outcome outcome = machine.run(step);
    --worker.nesting;
    worker.registers_used -= code.registers;
    worker.lists.resize(lists);
    return outcome;
}

}  // namespace mobwright::sim
