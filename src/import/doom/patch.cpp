#include "import/doom/patch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "import/doom/vocabulary.hpp"
#include "import/doom/words.hpp"

namespace mobwright::import::doom {
namespace {

using Words = std::vector<std::string_view>;

// DEHEXTRA's tables end here. Only DSDHacked, which "Doom version = 2021" announces, goes further.
constexpr std::int32_t last_extra_state = 3999;
constexpr std::int32_t last_extra_thing = 250;

bool among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::string_view uncommented(std::string_view value) { return base::trimmed(value.substr(0, value.find('#'))); }

class Reader {
public:
    Reader(std::span<const Patch> patches, Tables& tables)
        : patches_(patches), tables_(tables), stock_(stock_tables()) {}

    std::vector<Finding> read_all() {
        for (std::size_t patch = 0; patch < patches_.size(); ++patch) {
            if (!patches_[patch].included) read_patch(patch);
        }
        check_references();
        return std::move(findings_);
    }

private:
    void read_patch(std::size_t patch) {
        const std::string text = plain_text(patches_[patch].text);
        const std::string_view outer_rest = std::exchange(rest_, text);
        const Origin outer = std::exchange(here_, {.patch = patch});
        block_.clear();
        while (!rest_.empty()) read_line(base::trimmed(plain_spaces(take_line())));
        block_.clear();
        rest_ = outer_rest;
        here_ = outer;
    }

    void include(std::string_view line) {
        const auto& includes = patches_[here_.patch].includes;
        if (const auto found = includes.find(line); found != includes.end()) return read_patch(found->second);
        report(Severity::warning, "not_understood", fmt::format("'{}' is not followed", printable(line)),
               "only a patch file can include another, which must be in the same folder and include no more");
    }

    void report(Severity severity, std::string code, std::string message, std::string hint) {
        findings_.push_back(placed(
            {.severity = severity, .code = std::move(code), .message = std::move(message), .hint = std::move(hint)},
            here_, patches_));
    }

    void not_understood(std::string_view what, std::string_view text) {
        report(Severity::warning, "not_understood",
               fmt::format("{} '{}' is not understood, and was left out", what, printable(text)),
               "check its spelling; DeHackEd, BEX, MBF and MBF21 are known");
    }

    std::string_view take_line() {
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        ++here_.line;
        return base::trimmed(line);
    }

    void read_line(std::string_view line) {
        if (line.empty() || line.starts_with('#')) return;
        // A block's title may hold anything, an equals sign included.
        if (const std::size_t mark = line.find_first_of("=("); mark != std::string_view::npos && line[mark] == '=') {
            read_assignment(base::trimmed(line.substr(0, mark)), base::trimmed(line.substr(mark + 1)));
        } else if (line.starts_with('[')) {
            block_ = folded(uncommented(line));
            index_ = 0;
            if (!among(block_, {"[CODEPTR]", "[STRINGS]", "[PARS]", "[SPRITES]", "[SOUNDS]", "[MUSIC]", "[HELPER]"})) {
                skip_block(line);
            }
        } else if (!folded(line).starts_with("PATCHFILEFOR")) {
            read_heading(line);
        }
    }

    /// Its one finding stands for all of its lines.
    void skip_block(std::string_view line) {
        not_understood("the block", line);
        block_ = skipped;
    }

    void read_heading(std::string_view line) {
        const Words words = words_of(line, " \t()#");
        const std::string word = words.empty() ? "" : capitals(words[0]);
        const std::optional<std::int32_t> index = words.size() > 1 ? number_of(words[1]) : std::nullopt;
        if (word == "PAR" && block_ == "[PARS]") {
            tables_.settings.push_back({.block = block_, .value = std::string{line}, .origin = here_});
        } else if (word == "INCLUDE") {
            include(line);
        } else if (word == "TEXT") {
            read_text(line, index, words.size() > 2 ? number_of(words[2]) : std::nullopt);
        } else if (word == "POINTER") {
            open_block(line, word, words.size() > 3 ? number_of(words[3]) : std::nullopt);
        } else if (among(word, {"THING", "FRAME", "WEAPON", "AMMO", "SOUND", "SPRITE"})) {
            open_block(line, word, index);
        } else if (among(word, {"MISC", "CHEAT"})) {
            open_block(line, word, 0);
        } else if (index) {
            skip_block(line);
        } else {
            not_understood("the line", line);
        }
    }

    void open_block(std::string_view line, const std::string& word, std::optional<std::int32_t> index) {
        block_ = skipped;
        if (!in_range(line, word, index)) return;
        block_ = word;
        index_ = *index;
        if (word != "THING") return;
        Thing& thing = tables_.things[index_];
        if (const std::size_t open = line.find('('); open != std::string_view::npos && thing.name.empty()) {
            thing.name = printable(line.substr(open + 1, line.rfind(')') - open - 1));
        }
    }

    bool in_range(std::string_view line, std::string_view block, std::optional<std::int32_t> index) {
        const std::int32_t first = block == "THING" ? 1 : 0;
        std::int32_t last = INT32_MAX;
        if (block == "WEAPON") last = static_cast<std::int32_t>(tables_.weapons.size()) - 1;
        if (block == "AMMO") last = 3;
        if (!index || *index < first || *index > last) {
            report(Severity::error, "out_of_range",
                   fmt::format("the number in '{}' is {}", printable(line),
                               index ? "out of range" : "missing or out of range"),
                   last == INT32_MAX ? fmt::format("they count from {}", first)
                                     : fmt::format("use {} to {}", first, last));
            return false;
        }
        if (block == "THING") last = last_extra_thing;
        if (block == "FRAME" || block == "POINTER") last = last_extra_state;
        if (*index > last && !unlimited_) {
            report(Severity::warning, "out_of_range",
                   fmt::format("the number in '{}' is out of range for an engine without DSDHacked", printable(line)),
                   fmt::format("stay within {}, or say 'Doom version = 2021'", last));
        }
        return true;
    }

    /// Lengths count bytes, unless an editor has since turned 8-bit text into UTF-8.
    void read_text(std::string_view line, std::optional<std::int32_t> before, std::optional<std::int32_t> after) {
        block_.clear();
        const auto old_size = static_cast<std::size_t>(before.value_or(-1));
        const auto new_size = static_cast<std::size_t>(after.value_or(-1));
        if (old_size > rest_.size() || new_size > rest_.size() - old_size) {
            report(Severity::error, "out_of_range",
                   fmt::format("the lengths in '{}' do not fit the rest of the patch", printable(line)),
                   "give the lengths of the old text and the new");
            return;
        }
        const auto ends_line = [&](std::string_view part) {
            return part.size() == rest_.size() || rest_[part.size()] == '\n';
        };
        std::string_view both = rest_.substr(0, old_size + new_size);
        std::string_view old_text = both.substr(0, old_size);
        const std::string_view recoded = base::first_characters(rest_, both.size());
        if (!ends_line(both) && ends_line(recoded) && base::is_utf8(recoded)) {
            both = recoded;
            old_text = base::first_characters(both, old_size);
        }
        tables_.settings.push_back({.block = "TEXT",
                                    .key = std::string{old_text},
                                    .value = std::string{both.substr(old_text.size())},
                                    .origin = here_});
        here_.line += static_cast<std::uint32_t>(std::ranges::count(both, '\n'));
        rest_.remove_prefix(both.size());
    }

    void read_assignment(std::string_view key, std::string_view value) {
        const std::string name = folded(key);
        if (name == "DOOMVERSION" && number_of(uncommented(value)) == 2021) unlimited_ = tables_.needs_mbf21 = true;
        if (name == "DOOMVERSION" || name == "PATCHFORMAT" || block_ == skipped) return;
        if (block_ == "THING") {
            set_field(tables_.things[index_], key, value);
        } else if (block_ == "FRAME") {
            set_field(state(index_), key, value);
        } else if (block_ == "WEAPON") {
            set_field(tables_.weapons.at(static_cast<std::size_t>(index_)), key, value);
        } else if (block_ == "POINTER" && name == "CODEPFRAME") {
            copy_action(uncommented(value));
        } else if (block_ == "[CODEPTR]" && name.starts_with("FRAME")) {
            const std::optional<std::int32_t> index = number_of(name.substr(5));
            if (in_range(key, "FRAME", index)) name_action(state(*index), uncommented(value));
        } else if (is_setting(block_, key)) {
            keep_setting(key, value);
        } else {
            not_understood("the field", key);
        }
    }

    void keep_setting(std::string_view key, std::string_view value) {
        Setting setting{
            .block = block_, .index = index_, .key = std::string{key}, .value = std::string{value}, .origin = here_};
        while (block_ == "[STRINGS]" && setting.value.ends_with('\\') && !rest_.empty()) {
            setting.value.pop_back();
            setting.value += take_line();
        }
        tables_.settings.push_back(std::move(setting));
    }

    /// A new state waits for ever, and follows itself.
    State& state(std::int32_t index) { return tables_.states.try_emplace(index, State{.next = index}).first->second; }

    template <class Row>
    void set_field(Row& row, std::string_view key, std::string_view value) {
        const Field field = field_of(row, key);
        if (field.value == nullptr) return not_understood("the field", key);
        const std::optional<std::int32_t> number = value_of(field.meaning, uncommented(value));
        if (!number) return;
        *field.value = *number;
        tables_.needs_mbf21 |= field.mbf21;
        if (field.meaning != Meaning::picture) row.changed = here_;
        if (field.changed != nullptr) *field.changed = here_;
    }

    std::optional<std::int32_t> value_of(Meaning meaning, std::string_view value) {
        const bool bits = meaning != Meaning::number && meaning != Meaning::picture && meaning != Meaning::state;
        if (bits && !value.empty()) return flags_of(meaning, value);
        // Engines read a number and ignore what follows it.
        const std::string_view word = value.substr(0, value.find_first_not_of("+-0123456789abcdefxABCDEFX"));
        const std::optional<std::int32_t> number = number_of(word);
        if (!number) {
            not_understood("the number", value);
        } else if (word.size() < value.size()) {
            not_understood("the text", base::trimmed(value.substr(word.size())));
        }
        return number;
    }

    std::int32_t flags_of(Meaning meaning, std::string_view value) {
        std::int32_t flags = 0;
        for (const std::string_view word : words_of(value, " \t+|,")) {
            std::optional<std::int32_t> flag = number_of(word);
            if (!flag) flag = flag_named(meaning, word);
            if (!flag) not_understood("the flag", word);
            flags |= flag.value_or(0);
        }
        return flags;
    }

    /// "Codep Frame" names the action that a state had before any patch.
    void copy_action(std::string_view value) {
        const std::optional<std::int32_t> from = value_of(Meaning::number, value);
        if (!from) return;
        if (const auto found = stock_.states.find(*from); found != stock_.states.end()) {
            state(index_).action = found->second.action;
            state(index_).changed = here_;
        } else {
            report(Severity::error, "out_of_range",
                   fmt::format("frame {} is out of range, and has no action to copy", *from),
                   fmt::format("use 0 to {}", stock_states - 1));
        }
    }

    void name_action(State& into, std::string_view name) {
        const std::optional<Action> action = action_named(name);
        if (!action) not_understood("the action", name);
        into.action = action.value_or(Action{}).name;
        into.changed = here_;
        tables_.needs_mbf21 |= action && action->mbf21;
    }

    void check_reference(std::int32_t index, Origin origin) {
        if (tables_.states.contains(index)) return;
        here_ = origin;
        const bool blank = index >= 0 && (index <= last_extra_state || unlimited_);
        report(blank ? Severity::warning : Severity::error, "out_of_range",
               fmt::format("frame {} is out of range: neither Doom nor the patch defines it", index),
               fmt::format("use 0 to {}, or add a Frame block for it", stock_states - 1));
    }

    /// This comes last, since a frame may be defined after its use.
    void check_references() {
        for (const auto& [index, each] : tables_.states) {
            check_reference(each.next, each.changed);
            if (each.action == "RandomJump") check_reference(each.misc1, each.changed);
            if (each.action.starts_with("JumpIf") ||
                among(each.action, {"HealChase", "WeaponJump", "CheckAmmo", "RefireTo", "GunFlashTo"})) {
                check_reference(each.args[0], each.changed);
            }
        }
        for (const auto& [number, thing] : tables_.things) {
            for (const Entry& entry : entries_of(thing)) check_reference(entry.state, entry.changed);
        }
        for (const Weapon& weapon : tables_.weapons) {
            for (const Entry& entry : entries_of(weapon)) check_reference(entry.state, entry.changed);
        }
    }

    static constexpr std::string_view skipped = "skipped";

    std::span<const Patch> patches_;
    Tables& tables_;
    Tables stock_;
    std::vector<Finding> findings_;
    std::string_view rest_;
    Origin here_;
    std::string block_;
    std::int32_t index_ = 0;
    bool unlimited_ = false;
};

}  // namespace

std::vector<Finding> apply_patches(std::span<const Patch> patches, Tables& tables) {
    return Reader{patches, tables}.read_all();
}

Finding placed(Finding finding, Origin origin, std::span<const Patch> patches) {
    if (origin.patch >= patches.size()) return finding;
    const Patch& patch = patches[origin.patch];
    finding.file = patch.file;
    finding.line = origin.line;
    if (!patch.lump.empty()) finding.message = patch.lump + ": " + finding.message;
    return finding;
}

}  // namespace mobwright::import::doom
