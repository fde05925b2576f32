#include "net/lexicon.hpp"

#include <algorithm>

namespace mobwright::net {

Lexicon::Lexicon() : used_(record::defaults<content::NameLists>()) {}

Lexicon::Lexicon(const content::Game& game) : used_(game.names) {
    for (unsigned number = 0; number < base::family_count; ++number) {
        const auto family = static_cast<base::Family>(number);
        const std::vector<std::string_view>& texts = game.names[family];
        std::vector<std::uint32_t>& indexes = table_.indexes[number];
        for (std::uint32_t index = 0; index < texts.size(); ++index) {
            if (record::index_in(game, family, texts[index]) == index) indexes.push_back(index);
        }
        std::ranges::sort(indexes, {}, [&](std::uint32_t index) { return texts[index]; });
        for (const std::uint32_t index : indexes) used_.number(family, index);
    }
    base::Writer names;
    write(names);
    hash_ = base::hash_of(names.bytes());
}

}  // namespace mobwright::net
