#include "load/maps/spelling.hpp"

#include "base/text.hpp"

namespace mobwright::load::maps {
namespace {

std::string letters_of(const std::string& word) {
    std::string letters;
    for (const char letter : word) {
        if (letter == ' ' || letter == '-' || letter == '_') continue;
        letters += base::ascii_lower(letter);
    }
    return letters;
}

}  // namespace

Spelling::Spelling(const content::Node& game) {
    for (const char* section : {"kind", "effect", "ability", "item", "pool", "level"}) {
        const content::Node* table = game.find(section);
        if (table == nullptr) continue;
        for (const content::Node& definition : table->children) {
            names_[letters_of(definition.key)].insert(definition.key);
        }
    }
}

std::string Spelling::of(const std::string& word) const {
    const auto found = names_.find(letters_of(word));
    return found != names_.end() && found->second.size() == 1 ? *found->second.begin() : word;
}

}  // namespace mobwright::load::maps
