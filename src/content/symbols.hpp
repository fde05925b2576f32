// Every word and text of a game, each with whatever it names.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/ids.hpp"

namespace mobwright::content {

/// A position in a list that no record refers to.
template <class Tag>
struct Index {
    std::uint16_t index = 0xFFFF;

    static constexpr Index at(std::size_t position) { return {static_cast<std::uint16_t>(position)}; }

    explicit constexpr operator bool() const { return index != 0xFFFF; }
    friend constexpr bool operator==(Index, Index) = default;
};

using StatId = Index<struct StatTag>;
using PoolId = Index<struct PoolTag>;
using AbilityId = Index<struct AbilityTag>;

struct Symbol {
    std::string text{};
    KindId kind{};
    EffectId effect{};
    ItemId item{};
    AbilityId ability{};  ///< An item's use is an ability too.
    PoolId pool{};
    LevelId level{};
    DifficultyId difficulty{};
    StateId state{};
    StatId stat{};
    VarId var{};
    bool place = false;  ///< The var is the first of a place's four.
    bool message = false;
    bool tag = false;
    bool slot = false;
    bool area = false;
    std::vector<Name> phrases{};  ///< The chat phrases that this text holds.
};

/// The words that the rules themselves know.
namespace words {
inline constexpr Name alive{1};
inline constexpr Name down{2};
inline constexpr Name dead{3};
inline constexpr Name idle{4};
inline constexpr Name player{5};
inline constexpr Name pet{6};
inline constexpr Name spawn_point{7};
inline constexpr Name walk{8};
inline constexpr Name step{9};
inline constexpr Name front{10};
inline constexpr Name back{11};
}  // namespace words

class Symbols {
public:
    Symbols() {
        for (const char* word :
             {"", "alive", "down", "dead", "idle", "player", "pet", "spawn point", "walk", "step", "front", "back"})
            intern(word);
    }
    Symbols(const Symbols&) = delete;
    Symbols& operator=(const Symbols&) = delete;
    ~Symbols() = default;

    Name intern(std::string_view text) {
        if (const auto found = names_.find(text); found != names_.end()) return found->second;
        const Name name{size()};
        Symbol& symbol = storage_.emplace_back(Symbol{.text = std::string(text)});
        symbols_.push_back(&symbol);
        names_.emplace(symbol.text, name);
        return name;
    }

    /// The empty Name if there is no such word.
    [[nodiscard]] Name find(std::string_view text) const {
        const auto found = names_.find(text);
        return found == names_.end() ? Name{} : found->second;
    }

    /// A reference stays valid as more are added.
    Symbol& operator[](Name name) { return *symbols_[name.index]; }
    const Symbol& operator[](Name name) const { return *symbols_[name.index]; }

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(symbols_.size()); }
    [[nodiscard]] const std::deque<Symbol>& all() const { return storage_; }

private:
    std::deque<Symbol> storage_;
    std::vector<Symbol*> symbols_;
    std::unordered_map<std::string_view, Name> names_;
};

}  // namespace mobwright::content
