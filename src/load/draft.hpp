// A game on its way from files to content.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "content/source.hpp"
#include "load/maps.hpp"
#include "load/text.hpp"
#include "mobwright/content.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load {

/// Gathers a game's source from files or strings, with the mistakes that reading it has shown. It can be copied, to
/// make several games from one reading.
class Draft {
public:
    /// Maps are found from `folder`, and findings name their files from it.
    explicit Draft(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}

    /// Reads a TOML file of the folder, and merges it into the game.
    void add_file(const std::string& name);

    /// Merges TOML text into the game, as if the file `name` held it.
    void add_text(std::string name, std::string text);

    /// The table of some TOML text, which is not merged: content::overlay can lay all or part of it over the game.
    std::optional<content::Node> parse(std::string name, std::string text);

    /// Notes why a part of the game could not be read.
    void miss(Finding finding);

    /// Reads the maps that the levels name, unless they have been read before.
    void read_maps();

    /// Adds the folder to a finding's file, and gives it its excerpt.
    void annotate(Finding& finding);

    [[nodiscard]] content::Source& source() { return source_; }
    [[nodiscard]] std::vector<Finding>& findings() { return findings_; }

    /// Whether every TOML file could be found and parsed.
    [[nodiscard]] bool whole() const { return !missed_ && unparsed_.empty(); }

    /// Whether a name could be defined in a part of the game that could not be read.
    [[nodiscard]] bool may_hide(std::string_view name) const;

private:
    std::optional<content::Node> parse(Result<Text> text);

    std::filesystem::path folder_;
    content::Source source_;
    std::vector<Finding> findings_;
    std::map<std::string, std::optional<Text>> texts_;  ///< For excerpts. A map's is read again when one is needed.
    LevelMaps maps_;
    std::string unparsed_;  ///< The text of the files with syntax errors.
    bool missed_ = false;
};

/// Every TOML file of a game's folder, in the order of their names, and the maps that they name.
Draft read_source(const std::filesystem::path& folder);

/// Reads any maps that are still to be read, and compiles the game. Every finding is annotated.
Result<Content> compile(Draft draft);

}  // namespace mobwright::load
