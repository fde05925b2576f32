// A game on its way from files to content.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "content/source.hpp"
#include "load/maps.hpp"
#include "load/origins.hpp"
#include "load/text.hpp"
#include "load/toml/budget.hpp"
#include "mobwright/content.hpp"
#include "mobwright/load.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load {

/// Gathers a game's source from files or strings, with the mistakes that reading it has shown. It can be copied, to
/// make several games from one reading.
class Draft {
public:
    /// Maps are found from `folder`, and findings name their files from it. `source` is a pack's, to build on.
    explicit Draft(std::filesystem::path folder = {}, content::Source source = {})
        : origins_(std::move(folder)), source_(std::move(source)) {}

    /// The merged table of some TOML files, by the names that the source will call them. It is not yet part of the
    /// game.
    content::Node read_files(std::span<const std::string> names);

    /// Merges TOML text into the game, as if the file `name` held it.
    void add_text(std::string name, std::string text);

    /// The table of some TOML text, which is not merged: content::overlay can lay all or part of it over the game.
    std::optional<content::Node> parse(std::string name, std::string text);
    std::optional<content::Node> parse_file(const std::string& name);

    /// Notes why a part of the game could not be read. After a limit, nothing more is read.
    void miss(Finding finding);

    /// Reads the maps that the levels name, unless they have been read before.
    void read_maps();

    /// Adds the folder to a finding's file, and gives it its excerpt.
    void annotate(Finding& finding);

    [[nodiscard]] Origins& origins() { return origins_; }
    [[nodiscard]] const LevelMaps& maps() const { return maps_; }
    [[nodiscard]] content::Source& source() { return source_; }
    [[nodiscard]] std::vector<Finding>& findings() { return findings_; }

    /// Whether every TOML file could be found and parsed.
    [[nodiscard]] bool whole() const { return !missed_ && unparsed_.empty(); }
    [[nodiscard]] bool past_limit() const { return past_limit_; }

    /// Whether a name could be defined in a part of the game that could not be read.
    [[nodiscard]] bool may_hide(std::string_view name) const;

private:
    using SharedText = std::shared_ptr<const Text>;

    /// These give null, or false, after noting why.
    bool within(std::optional<Finding> refusal);
    SharedText admit(Result<Text> text);
    SharedText read(const std::string& name);

    std::optional<content::Node> parse(const SharedText& text);

    Origins origins_;
    content::Source source_;
    std::vector<Finding> findings_;
    std::map<std::string, SharedText> texts_;  ///< For excerpts. A map's is read again when one is needed.
    LevelMaps maps_;
    TomlBudget budget_;
    std::string unparsed_;  ///< The text of the files with syntax errors.
    bool missed_ = false;
    bool past_limit_ = false;
};

/// Every TOML file of a game's folder, in the order of their names, under those of its mods; and the maps that they
/// name.
Draft read_source(const std::filesystem::path& folder, const GameOptions& options = {});

/// The same, with a pack's source in place of the folder's.
Draft read_source(const std::filesystem::path& pack, content::Source source, const GameOptions& options);

/// Either of those. It fails only if the path is neither a folder nor a sound pack.
Result<Draft> read_game(const std::filesystem::path& path, const GameOptions& options);

/// Reads any maps that are still to be read, and compiles the game. Every finding is annotated.
Result<Content> compile(Draft draft);

}  // namespace mobwright::load
