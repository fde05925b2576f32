// An input is a script or a formula, which takes the place of one of the golden game's. That game is then played.
#include <array>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "content/compile.hpp"
#include "content/held.hpp"
#include "content/syntax.hpp"
#include "fuzz/games.hpp"
#include "fuzz/phrases.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/stored.hpp"

namespace mobwright::fuzz {
namespace {

using content::Node;

/// Where a text is in the game's tree.
struct Slot {
    std::vector<std::size_t> path{};
    std::string definition{};
    std::string text{};
};

constexpr std::array<std::string_view, 8> keys_of_names{"extends", "tags",   "abilities", "vital",
                                                        "corpse",  "immune", "loot",      "level"};

const content::Source& golden() { return Internals::held(games().front().content).source; }

void gather(const Node& node, Slot& here, std::vector<Slot>& slots) {
    if (content::has(keys_of_names, node.key)) return;
    if (here.path.size() == 2) here.definition = node.key;
    if (node.type == content::NodeType::text) slots.push_back({here.path, here.definition, node.text});
    for (std::size_t at = 0; at < node.children.size(); ++at) {
        here.path.push_back(at);
        gather(node.children[at], here, slots);
        here.path.pop_back();
    }
}

const std::vector<Slot>& slots() {
    static const std::vector<Slot> all = [] {
        std::vector<Slot> found;
        Slot root;
        gather(golden().root, root, found);
        require(found.size() <= 256, "a byte can choose any script of the golden game");
        return found;
    }();
    return all;
}

bool run_script(std::string_view input) {
    const Slot& slot = slots()[take_choice(input, slots().size())];
    // Every reader of files sees to this before the compiler has the text.
    if (!base::is_utf8(input)) return false;
    // Most inputs do not parse, and a whole game takes a hundred times as long. A few go on, for their messages.
    std::vector<content::SyntaxError> errors;
    content::parse_script(input, errors);
    if (!errors.empty() && base::hash_of(bytes_of(input)) % 32 != 0) return false;
    content::Source source = golden();
    Node* node = &source.root;
    for (const std::size_t at : slot.path) node = &node->children[at];
    node->text = input;
    node->anchors = {{0, 1, 1}};
    const Result<Content> content = content::compile(std::move(source));
    if (!accepted(content)) return false;
    check_content(*content, slot.definition);
    return true;
}

Texts script_seeds() {
    Texts seeds;
    for (const Slot& slot : slots()) seeds.push_back(with_choice(seeds.size(), slot.text));
    return seeds;
}

std::string change_script(std::string_view input, std::uint64_t seed) {
    static const Phrases phrases = [] {
        Texts scripts;
        for (const Slot& slot : slots()) scripts.push_back(slot.text);
        return Phrases(scripts);
    }();
    const std::size_t slot = take_choice(input, slots().size());
    return with_choice(slot, phrases.change(input, seed));
}

}  // namespace

Fuzzer scripts() { return {"scripts", run_script, script_seeds, script_words, change_script}; }

}  // namespace mobwright::fuzz
