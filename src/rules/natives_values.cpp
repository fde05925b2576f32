// The built-ins on numbers, names and lists.
#include <algorithm>
#include <utility>

#include "rules/items.hpp"
#include "rules/natives.hpp"

namespace mobwright::rules {
namespace {

using content::Builtin;
using content::has;
using sim::Call;
using sim::List;

void random(Call& call) {
    if (!call.has(0)) return call.give(call.scene.fraction(call.self()));
    const Number low = std::min(call[0].number(), call[1].number());
    const Number high = std::max(call[0].number(), call[1].number());
    const std::uint64_t bits = call.scene.draw(call.self());
    // Unsigned arithmetic holds any span of two numbers.
    const std::uint64_t span = Word(high).ref().bits - Word(low).ref().bits;
    const bool whole = base::is_whole(low) && base::is_whole(high);
    constexpr std::uint64_t unit = Number::scale;
    call.give(Word::raw(Word(low).ref().bits +
                        (whole ? base::below(bits, span / unit + 1) * unit : base::below(bits, span + 1))));
}

void pick(Call& call) {
    const std::span<const Word> list = call.list(0);
    call.give(list.empty() ? Word{}
                           : list[static_cast<std::size_t>(base::below(call.scene.draw(call.self()), list.size()))]);
}

void give_member(Call& call) {
    const std::span<const Word> list = call.list(0);
    const std::int64_t position = base::floor_whole(call[1].number());
    if (position >= 0 && position < std::ssize(list)) return call.give(list[static_cast<std::size_t>(position)]);
    call.fail("a list of " + std::to_string(list.size()) + " has no member " + std::to_string(position) +
              " (the first is 0)");
}

void pick_from_pool(Call& call) {
    const content::Symbol* symbol = named(call, call[0].name(), content::Expect::pool);
    if (symbol != nullptr) call.give(pick_from(call.scene, call.self(), call.scene.game[symbol->pool]));
}

void range(Call& call) {
    sim::Worker& worker = call.scene.worker;
    const std::int64_t count = base::floor_whole(call[0].number());
    if (count > static_cast<std::int64_t>(sim::budget::turns)) return call.fail("a range is longer than 5,000,000");
    const std::size_t first = worker.lists.size();
    for (std::int64_t each = 0; each < count; ++each) worker.lists.emplace_back(Number(each));
    call.give_list(first);
}

void make_list(Call& call) {
    std::vector<Word>& lists = call.scene.worker.lists;
    const Word* row = call.row(0);
    call.give(List{static_cast<std::uint32_t>(lists.size()), static_cast<std::uint32_t>(row[0].bits)}.word());
    for (const Word& member : std::span(row + 1, static_cast<std::size_t>(row[0].bits))) lists.push_back(member);
}

/// An empty list, with room for as many as the argument has.
void blank_list(Call& call) {
    std::vector<Word>& lists = call.scene.worker.lists;
    const std::size_t first = lists.size();
    lists.resize(first + List::of(call[0]).count);
    call.give(List{static_cast<std::uint32_t>(first), 0}.word());
}

/// Sorts a list by a list of keys, and keeps the order of equals.
void sort_list(Call& call) {
    const std::span<Word> list = call.list(0);
    const std::span<const Word> keys = call.list(1);
    std::vector<sim::Nearby>& sorted = call.scene.worker.nearby;
    sorted.clear();
    for (std::uint32_t at = 0; at < list.size(); ++at) sorted.push_back({keys[at].number(), list[at].ref(), at});
    std::ranges::sort(sorted, {}, [](const sim::Nearby& each) { return std::pair(each.distance, each.slot); });
    std::ranges::transform(sorted, list.begin(), [](const sim::Nearby& each) { return Word(each.ref); });
}

bool kind_is(const content::Game& game, Name name, Name word) {
    return game[name].kind && has(game[game[name].kind].traits.tags, word);
}

/// A word that names both a kind and something else is taken for the other thing.
bool name_is(const content::Game& game, Name name, Name word) {
    const content::Symbol& symbol = game[name];
    if (name == word || (symbol.effect && game[symbol.effect].is(word)) ||
        (symbol.ability && has(game[symbol.ability].lineage, word)))
        return true;
    return !symbol.effect && !symbol.ability && kind_is(game, name, word);
}

}  // namespace

void add_value_natives(NativeTable& table) {
    table[Builtin::chance] = [](Call& call) { call.give(call.scene.fraction(call.self()) < call[0].number()); };
    table[Builtin::random] = random;
    table[Builtin::pick] = pick;
    table[Builtin::pick_from_pool] = pick_from_pool;
    table[Builtin::range] = range;
    table[Builtin::now] = [](Call& call) { call.give(Number(call.scene.now)); };
    table[Builtin::source] = [](Call& call) { call.give(call.frame.source); };
    table[Builtin::kind_is] = [](Call& call) { call.give(kind_is(call.scene.game, call[0].name(), call[1].name())); };
    table[Builtin::name_is] = [](Call& call) { call.give(name_is(call.scene.game, call[0].name(), call[1].name())); };
    table[Builtin::cause_is] = [](Call& call) {
        call.give(Cause::of(call[0]).any([&](Name name) { return name_is(call.scene.game, name, call[1].name()); }));
    };
    table[Builtin::make_cause] = [](Call& call) { call.give(Cause::of(call[0]).with(call[1].name()).word()); };
    table[Builtin::make_list] = make_list;
    table[Builtin::blank_list] = blank_list;
    table[Builtin::sort_list] = sort_list;
    table[Builtin::first] = [](Call& call) { call.give(call.list(0).empty() ? Word{} : call.list(0).front()); };
    table[Builtin::last] = [](Call& call) { call.give(call.list(0).empty() ? Word{} : call.list(0).back()); };
    table[Builtin::member] = give_member;
    table[Builtin::count] = [](Call& call) { call.give(Number(call.list(0).size())); };
}

}  // namespace mobwright::rules
