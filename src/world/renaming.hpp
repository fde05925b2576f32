// What each name of a stored file means in a game that may have changed, and the report of what was changed.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "content/game.hpp"

namespace mobwright::world {

using content::Sort;

/// Equal lines are counted, so a report is as long as the game has changed, however large the world is.
class Report {
public:
    void tell(std::string_view code, std::string message, unsigned times = 1);
    /// A word's refusal is left out if there is a better one about the same name.
    void refuse(std::string message, std::string hint, Sort sort = Sort::word, std::string_view name = {});

    [[nodiscard]] bool refused() const { return !refusals_.empty(); }
    [[nodiscard]] bool is_full() const;
    [[nodiscard]] Error error() const;
    [[nodiscard]] std::vector<Finding> changes() const;

private:
    std::map<std::pair<std::string_view, std::string>, std::size_t> lines_;
    struct Refusal {
        Finding finding;
        Sort sort = Sort::word;
        std::string name;
    };

    std::vector<Refusal> refusals_;
};

class Renaming {
public:
    Renaming(const content::Game& game, const content::NameLists& stored, std::string_view file_noun, bool drop_unknown,
             Report& report)
        : game_(game),
          stored_(stored),
          noun_(file_noun),
          drop_unknown_(drop_unknown || game.succession.drops_unknown),
          report_(report) {}

    /// What the name is now. If the game has lost it, that is reported, or refused, and the symbol is the empty one.
    /// The text must outlive this object.
    const content::Symbol& need(Sort sort, std::string_view text);

    /// Likewise for what is not worth a word: if it is lost, it lapses.
    const content::Symbol& find(Sort sort, std::string_view text);

    /// As need(), for any part of a var. Captured values and the arguments of messages lapse.
    VarId need_var(std::string_view text, Scalar type);
    VarId find_var(std::string_view text, Scalar type);

    /// Each kind has states of its own, so a state is renamed only for those that no longer have the old one.
    StateId state_of(const content::Kind& kind, std::string_view text);

    [[nodiscard]] Name name_of(const content::Symbol& symbol) const { return game_.symbols.find(symbol.text); }

private:
    struct Entry {
        Name now{};
        bool told = false;
    };

    Entry& entry(Sort sort, std::string_view text);
    [[nodiscard]] Name look_up(Sort sort, std::string_view text) const;
    [[nodiscard]] Name look_up_word(std::string_view text) const;
    [[nodiscard]] std::string part_now(std::string_view text);
    [[nodiscard]] std::string guess_at(Sort sort, std::string_view text) const;
    void lose(Sort sort, std::string_view text, std::string_view how);

    const content::Game& game_;
    const content::NameLists& stored_;
    std::string_view noun_;
    bool drop_unknown_;
    Report& report_;
    std::map<std::pair<Sort, std::string_view>, Entry> entries_;
    std::map<std::pair<std::string_view, Scalar>, VarId> vars_;
};

}  // namespace mobwright::world
