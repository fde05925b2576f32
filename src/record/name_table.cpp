#include "record/name_table.hpp"

#include <utility>

#include "base/text.hpp"

namespace mobwright::record {

using base::Family;

std::optional<std::uint32_t> index_in(const content::Game& game, Family family, std::string_view text) {
    const Name name = game.symbols.find(text);
    const content::Symbol& symbol = game[name];
    const auto of = [](auto id) { return id ? std::optional<std::uint32_t>(id.index) : std::nullopt; };
    switch (family) {
        case Family::word: return of(name);
        case Family::kind: return symbol.kind && game[symbol.kind].abstract ? std::nullopt : of(symbol.kind);
        case Family::effect: return of(symbol.effect);
        case Family::item: return of(symbol.item);
        case Family::state: return of(symbol.state);
        case Family::var: return of(symbol.var);
        case Family::level: return of(symbol.level);
        case Family::difficulty: return of(symbol.difficulty);
    }
    return std::nullopt;
}

std::uint32_t NamesUsed::add(base::Family family, std::uint32_t index) {
    Used& used = families_[static_cast<unsigned>(family)];
    used.numbers.resize(names_[family].size());
    used.indexes.push_back(index);
    return used.numbers[index] = static_cast<std::uint32_t>(used.indexes.size());
}

void NamesUsed::write(base::Writer& out) const {
    out.varint(base::family_count);
    for (unsigned family = 0; family < base::family_count; ++family) {
        out.varint(families_[family].indexes.size());
        for (const std::uint32_t index : families_[family].indexes) out.text(names_.lists[family][index]);
    }
}

NameTable NameTable::read(base::Reader& in) {
    NameTable table;
    table.names[Family::word].emplace_back();
    const std::uint64_t families = in.bounded(base::family_count);
    for (unsigned family = 0; family < families; ++family) {
        auto& texts = table.names.lists[family];
        for (auto left = in.bounded(family == 0 ? Cause::last_name - 1 : KindId::none - 1U); left > 0 && !in.failed();
             --left) {
            table.indexes[family].push_back(static_cast<std::uint32_t>(texts.size()));
            texts.push_back(in.text());
            if (!base::is_utf8(texts.back())) in.fail();
        }
    }
    return table;
}

bool NameTable::bind(const content::Game& game) {
    auto bound = indexes;
    for (unsigned family = 0; family < base::family_count; ++family) {
        for (std::uint32_t& index : bound[family]) {
            const auto found = index_in(game, static_cast<Family>(family), names.lists[family][index]);
            if (!found) return false;
            index = *found;
        }
    }
    indexes = std::move(bound);
    return true;
}

}  // namespace mobwright::record
