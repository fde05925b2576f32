#include <algorithm>

#include "base/text.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

constexpr auto modes = keys::list("refresh", "ignore", "parallel", "queue");

void read_stack(Builder& builder, Effect& effect, const Definition& definition, const Node& stack) {
    if (const Node* mode = stack.find("mode"); builder.is(mode, NodeType::text)) {
        const auto position = std::ranges::find(modes, mode->text) - modes.begin();
        if (has(modes, mode->text)) {
            effect.stacking = static_cast<Stacking>(position);
        } else {
            return builder.error(
                mode->span, "unknown_name", "there is no mode " + base::quoted(mode->text),
                base::Suggestion(mode->text).among(modes).hint("the modes are refresh, ignore, parallel and queue"));
        }
    }
    const Node* limit = stack.find("limit");
    if (const auto most = builder.whole(limit, 1, 1000)) effect.limit = static_cast<std::size_t>(*most);
    if (limit != nullptr && effect.stacking < Stacking::parallel && effect.limit > 1) {
        builder.error(limit->key_span, "no_effect", "this mode keeps only one", R"(set mode = "parallel" or "queue")");
    }
    const Node* best = stack.find("best");
    if (!builder.is(best, NodeType::text)) return;
    const auto var = std::ranges::find(definition.arguments, builder.intern(best->text), &Argument::name);
    if (effect.stacking != Stacking::queue) {
        builder.error(best->key_span, "no_effect", "only a queue has a best", R"(set mode = "queue")");
    } else if (var == definition.arguments.end() || (var->type != Type::number && var->type != Type::unknown)) {
        builder.error(best->span, "unknown_name", "the effect has no number var " + base::quoted(best->text),
                      "declare it under the effect's 'vars'");
    } else {
        effect.best = var->var;
    }
}

}  // namespace

void read_effects(Builder& builder) {
    for (const Definition* each : builder.effects.ordered) {
        const Node& node = *each->node;
        const Scope scope{.label = each->label, .effect = each};
        Effect& effect = inherit(builder.game.effects, *each);
        effect.lineage.push_back(each->name);
        read_traits(builder, effect.traits, *each, scope);
        read_measure(builder, effect.lasts, node.find("lasts"), scope.at("lasts", Access::questions));
        read_measure(builder, effect.every, node.find("every"), scope.at("every", Access::questions));
        effect.sleeps = builder.flag(node.find("sleeps")).value_or(effect.sleeps);
        builder.game.effects_sleep = builder.game.effects_sleep || effect.sleeps;
        effect.controls = builder.flag(node.find("controls")).value_or(effect.controls);
        if (const Node* stack = builder.table(node.find("stack"), keys::stack))
            read_stack(builder, effect, *each, *stack);
        effect.starts.clear();
        for (const Argument& var : each->arguments) {
            for (unsigned part = 0; part < width_of(var.type); ++part)
                effect.starts.emplace_back(part_of(var.var, part), var.start[part]);
        }
        if (!effect.abstract && effect.traits.hooks_into(Hook::tick) && !effect.every.given) {
            builder.error(node.key_span, "missing_key", "this effect has on.tick, but no 'every'",
                          R"(say how often: every = "1s")");
        }
    }
}

}  // namespace mobwright::content
