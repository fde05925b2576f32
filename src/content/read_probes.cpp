#include "content/readers.hpp"

namespace mobwright::content {

void read_probes(Builder& builder) {
    std::vector<Argument> named;
    for (const Probe& probe : builder.source.probes) {
        const bool acts = probe.role == Probe::Role::script;
        const Scope scope{.label = "a scenario",
                          .access = acts ? Access::actions : Access::questions,
                          .offers = acts ? 0U : unsigned{offers::events},
                          .arguments = named};
        if (acts) {
            builder.game.queries.push_back({compile_script(builder, &probe.formula, scope)});
            continue;
        }
        const Computed computed = compile_query(builder, probe.formula, scope,
                                                probe.role == Probe::Role::condition ? Type::flag : Type::unknown);
        Query query{computed.script, computed.type};
        if (!probe.name.empty()) {
            const Name name = builder.intern(probe.name);
            query.var = builder.add_var("(story " + std::to_string(builder.game.queries.size()) + ")", query.type,
                                        probe.formula.span);
            std::erase_if(named, [&](const Argument& each) { return each.name == name; });
            named.push_back({name, query.var, query.type});
        }
        builder.game.queries.push_back(query);
    }
}

}  // namespace mobwright::content
