// A game as it was written, before any of it has a meaning: a tree of keys and values, and its maps.
// Readers of files produce it, a pack stores it, and compile() checks it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mobwright/result.hpp"
#include "mobwright/values.hpp"

namespace mobwright::content {

/// A stretch of one line. Lines and columns count from 1, and columns count characters.
struct Span {
    std::uint32_t file = 0;  ///< An index into Source::files.
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::uint32_t width = 0;
};

/// The byte at `offset` of a text was written at this line and column, and those after it follow on until the next
/// anchor. Quotes, escapes and line breaks each call for one.
struct Anchor {
    std::uint32_t offset = 0;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

enum class NodeType : std::uint8_t {
    table,
    list,
    text,
    number,
    flag,
    object,  ///< In a map's properties: a reference to the object whose id is `number`.
};

struct Node {
    NodeType type = NodeType::table;
    std::string key{};  ///< Empty in a list.
    Span key_span{};
    Span span{};
    std::string text{};  ///< UTF-8, with "\n" for every line break.
    std::vector<Anchor> anchors{};
    Number number{};
    bool flag = false;
    std::vector<Node> children{};  ///< A table's are sorted by the bytes of their keys.

    /// A table's child, or null.
    [[nodiscard]] const Node* find(std::string_view child) const;

    /// Where `length` bytes of the text, from `offset`, were written. Without anchors it is the whole value's span.
    [[nodiscard]] Span span_of(std::size_t offset, std::size_t length) const;
};

struct TileLayer {
    std::string name{};
    std::vector<bool> filled{};  ///< Row by row, one for each tile of the map.
};

struct MapObject {
    std::uint32_t id = 0;
    std::string name{};
    std::string kind{};  ///< Its class; empty for an object that only marks a place.
    Point at{};          ///< Its middle, in tiles.
    Node properties{};   ///< A table.
    Span span{};
};

struct Map {
    std::string path{};  ///< Exactly as the level's `map` key gives it.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<TileLayer> layers{};
    std::vector<MapObject> objects{};
};

/// A script or a question of a scenario. It sees the named probes before it as variables.
struct Probe {
    enum class Role : std::uint8_t { value, condition, script };

    Node formula{};
    Role role = Role::value;
    std::string name{};
};

struct Source {
    std::vector<std::string> files{};  ///< Relative to the game's folder, with "/" between folders.
    Node root{};
    std::vector<Map> maps{};  ///< A map that could not be read is absent; its reader has said why.
    std::vector<Probe> probes{};
};

/// Adds one file's table to the game's. A value that both define is a finding, and the first one stays.
void merge(Source& source, Node table, std::vector<Finding>& findings);

/// Replaces key by key: tables combine, and any other value of `patch` wins.
void overlay(Node& table, Node patch);

/// An error at a place in the source. Whoever has the file's text fills in the excerpt.
Finding finding_at(const Source& source, Span span, std::string code, std::string message, std::string hint = {});

}  // namespace mobwright::content
