#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "content/habits.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

const HookSpec* hook_named(Builder& builder, std::string_view group, std::string_view name, Span span) {
    std::vector<std::string_view> known;
    std::string elsewhere;
    for (const HookSpec& spec : hook_specs) {
        if (spec.group == group && spec.name == name) return &spec;
        if (spec.group == group) known.push_back(spec.name);
        if (spec.name == name) elsewhere = base::join({"did you mean '", spec.group, ".", name, "'?"});
    }
    builder.error(
        span, "unknown_key", base::join({"there is no hook '", group, ".", name, "'"}),
        elsewhere.empty() ? likely_meant(name, known, "for a message of your own, write on.told.NAME") : elsewhere);
    return nullptr;
}

/// "on.hurt", or "on.told.refill" for one message.
void drop_hooks(Builder& builder, Traits& traits, const Node& path) {
    const std::vector<std::string_view> parts = base::split(path.text, '.');
    const HookSpec* spec =
        hook_named(builder, parts.empty() ? "" : parts[0], parts.size() < 2 ? "" : parts[1], path.span);
    if (spec == nullptr) return;
    const Name key = parts.size() < 3 ? Name{}
                                      : builder.intern(spec->hook == Hook::chat ? base::spoken_words(parts[2])
                                                                                : std::string(parts[2]));
    const auto dropped = [&](const HookScript& each) { return each.hook == spec->hook && (!key || each.key == key); };
    if (std::erase_if(traits.hooks, dropped) == 0) {
        builder.error(path.span, "unknown_name", "it inherits no hook " + base::quoted(path.text),
                      "remove it from 'replaces'");
    }
}

void read_chat(Builder& builder, Traits& traits, const Node& node, const Scope& scope) {
    const ScriptId script = compile_script(builder, &node, scope);
    for (const std::string_view phrase : base::split(node.key, ',')) {
        const std::string words = base::spoken_words(phrase);
        if (words == " ")
            builder.error(node.key_span, "bad_name", base::quoted(phrase) + " holds no word",
                          "chat is matched by words, not by punctuation");
        traits.hooks.push_back({Hook::chat, builder.intern(words), script});
        add_new(builder.game.phrases, traits.hooks.back().key);
    }
}

void read_hook(Builder& builder, Traits& traits, const HookSpec& spec, const Node& node, const Scope& outer) {
    const Scope scope = outer.at(base::join({spec.group, ".", spec.name}), Access::actions, spec.offers);
    if (spec.effects_only && scope.effect == nullptr) {
        return builder.error(node.key_span, "unknown_key", "only an effect has on." + node.key,
                             "use on.spawn or on.die, or a state that waits");
    }
    if (spec.hook != Hook::chat && spec.hook != Hook::told)
        return traits.hooks.push_back({spec.hook, {}, compile_script(builder, &node, scope)});
    for (const Node& each : builder.entries(&node)) {
        Scope inner = scope.at(message_of(each), Access::actions, spec.offers);
        if (spec.hook == Hook::chat) {
            read_chat(builder, traits, each, inner);
            continue;
        }
        const Name message = builder.intern(message_of(each));
        inner.arguments = builder.messages[message];
        traits.hooks.push_back({Hook::told, message, compile_script(builder, &each, inner)});
    }
}

void index_hooks(Traits& traits) {
    std::ranges::stable_sort(traits.hooks, {}, &HookScript::hook);
    traits.hook_bits = 0;
    traits.hook_starts = {};
    for (const HookScript& each : traits.hooks) {
        traits.hook_bits |= bit_of(each.hook);
        ++traits.hook_starts[static_cast<std::size_t>(each.hook) + 1];
    }
    std::partial_sum(traits.hook_starts.begin(), traits.hook_starts.end(), traits.hook_starts.begin());
}

}  // namespace

void read_traits(Builder& builder, Traits& traits, const Definition& definition, const Scope& scope) {
    const Node& node = *definition.node;
    for (const Node* tag : builder.texts(node.find("tags"))) {
        const Name name = builder.intern(tag->text);
        if (name <= words::dead) {
            builder.error(tag->span, "bad_name", base::quoted(tag->text) + " cannot be a tag",
                          "choose another word: the rules decide who is alive, down or dead");
        }
        add_new(traits.tags, name);
    }
    for (const Name name : builder.names(node.find("immune"), Expect::effect_or_tag)) add_new(traits.immune, name);
    if (scope.kind == nullptr && node.find("modify") != nullptr) {
        traits.modifiers = compile_modifiers(builder, node.find("modify"), scope.at("modify", Access::own_values));
    }
    for (const Node* path : builder.texts(node.find("replaces"))) drop_hooks(builder, traits, *path);
    for (const std::string_view group : {"on", "before"}) {
        for (const Node& hook : builder.entries(node.find(group))) {
            if (const HookSpec* spec = hook_named(builder, group, hook.key, hook.key_span))
                read_hook(builder, traits, *spec, hook, scope);
        }
    }
    index_hooks(traits);
    builder.game.hook_bits |= traits.hook_bits;
    if (scope.kind == nullptr) builder.game.borne_hook_bits |= traits.hook_bits;
}

}  // namespace mobwright::content
