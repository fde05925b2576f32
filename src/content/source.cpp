#include "content/source.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "content/merging.hpp"

namespace mobwright::content {
namespace {

/// The column at which the byte at `offset` was written, if it follows on from the anchor.
std::uint32_t column_of(std::string_view text, const Anchor& anchor, std::size_t offset) {
    const std::size_t from = std::min<std::size_t>(anchor.offset, text.size());
    return anchor.column +
           static_cast<std::uint32_t>(base::character_count(text.substr(from, std::max(offset, from) - from)));
}

/// Moves the children of `other` into `table`, in order. A key that both have is left to `settle`.
template <class Settle>
void combine(Node& table, Node other, Settle settle) {
    auto& children = table.children;
    const std::ptrdiff_t known = std::ssize(children);
    for (Node& child : other.children) {
        const auto end = children.begin() + known;
        const auto same = std::ranges::lower_bound(children.begin(), end, child.key, {}, &Node::key);
        if (same != end && same->key == child.key) {
            settle(*same, std::move(child));
        } else {
            children.push_back(std::move(child));
        }
    }
    std::ranges::inplace_merge(children, children.begin() + known, {}, &Node::key);
}

bool both_tables(const Node& one, const Node& other) {
    return one.type == NodeType::table && other.type == NodeType::table;
}

void merge_at(const Source& source, const std::string& prefix, Node& table, Node other,
              std::vector<Finding>& findings) {
    combine(table, std::move(other), [&](Node& first, Node second) {
        const std::string path = prefix + first.key;
        if (both_tables(first, second)) {
            merge_at(source, path + ".", first, std::move(second), findings);
            return;
        }
        const Finding earlier = finding_at(source, first.key_span, {}, {});
        findings.push_back(
            finding_at(source, second.key_span, "duplicate_key", "'" + path + "' is defined twice",
                       "it is also at " + earlier.file + ":" + std::to_string(earlier.line) + "; keep one of them"));
    });
}

}  // namespace

const Node* Node::find(std::string_view child) const {
    if (type != NodeType::table) return nullptr;
    const auto found =
        std::ranges::lower_bound(children, child, {}, [](const Node& node) { return std::string_view{node.key}; });
    return found != children.end() && found->key == child ? &*found : nullptr;
}

Span Node::span_of(std::size_t offset, std::size_t length) const {
    const std::size_t begin = std::min(offset, text.size());
    std::size_t end = begin + std::min(length, text.size() - begin);
    auto next = std::ranges::upper_bound(anchors, begin, {}, &Anchor::offset);
    if (next == anchors.begin()) return span;
    const Anchor& first = *std::prev(next);

    while (next != anchors.end() && next->offset <= end && next->line == first.line) ++next;
    if (next != anchors.end()) end = std::min<std::size_t>(end, next->offset);
    const Anchor& last = *std::prev(next);
    if (end > last.offset && text[end - 1] == '\n') --end;

    const std::uint32_t column = column_of(text, first, begin);
    const std::uint32_t end_column = column_of(text, last, end);
    return {span.file, first.line, column, end_column > column ? end_column - column : 1};
}

void merge(Source& source, Node table, std::vector<Finding>& findings) {
    merge_into(source, source.root, std::move(table), findings);
}

void merge_into(const Source& source, Node& into, Node table, std::vector<Finding>& findings) {
    merge_at(source, {}, into, std::move(table), findings);
}

bool combines(const Node& value, const Node& patch) {
    // A pool's choices are one value, or no patch could take a choice away.
    return both_tables(value, patch) && value.key != "one_of";
}

void overlay(Node& table, Node patch) {
    if (combines(table, patch)) {
        combine(table, std::move(patch), overlay);
    } else {
        table = std::move(patch);
    }
}

Finding finding_at(const Source& source, Span span, std::string code, std::string message, std::string hint) {
    return {.code = std::move(code),
            .message = std::move(message),
            .hint = std::move(hint),
            .file = span.file < source.files.size() ? source.files[span.file] : std::string{},
            .line = span.line,
            .column = span.column,
            .width = span.width};
}

}  // namespace mobwright::content
