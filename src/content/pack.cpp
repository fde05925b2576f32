// A pack is a game's source: the tree, with scripts as text, and the maps. docs/formats.md describes it.
#include <algorithm>
#include <type_traits>

#include "base/envelope.hpp"
#include "base/error.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "content/compile.hpp"
#include "content/held.hpp"

namespace mobwright {
namespace content {
namespace {

constexpr base::Format pack_format{"pack", 1};

struct Limit {
    std::uint64_t most = 0;
    std::string_view words;
};

// Each leaves room for any game that the limits on folders and maps let through.
constexpr Limit nesting_limit{64, "64 levels of nesting"};
constexpr Limit entry_limit{7'000'000, "7,000,000 values, objects and layers"};
constexpr Limit anchor_limit{6'000'000, "6,000,000 lines of text"};
constexpr Limit side_limit{8192, "8,192 tiles on a side"};
constexpr Limit tile_limit{500'000'000, "500,000,000 cells in its maps' layers"};
constexpr std::uint64_t most_32 = 0xFFFF'FFFF;

void write(base::Writer& out, const Span& span) {
    for (const std::uint32_t part : {span.file, span.line, span.column, span.width}) out.varint(part);
}

void write(base::Writer& out, const Node& node) {
    out.varint(static_cast<std::uint64_t>(node.type));
    out.text(node.key);
    write(out, node.key_span);
    write(out, node.span);
    switch (node.type) {
        case NodeType::table:
        case NodeType::list:
            out.varint(node.children.size());
            for (const Node& each : node.children) write(out, each);
            break;
        case NodeType::text:
            out.text(node.text);
            out.varint(node.anchors.size());
            for (const Anchor& anchor : node.anchors) {
                for (const std::uint32_t part : {anchor.offset, anchor.line, anchor.column}) out.varint(part);
            }
            break;
        case NodeType::flag: out.varint(node.flag ? 1 : 0); break;
        default: out.signed_varint(node.number.millionths());
    }
}

/// As the lengths of its runs, beginning with empty tiles.
void write(base::Writer& out, const TileLayer& layer) {
    out.text(layer.name);
    bool filled = false;
    for (auto run = layer.filled.begin(); run != layer.filled.end(); filled = !filled) {
        const auto end = std::find(run, layer.filled.end(), !filled);
        out.varint(static_cast<std::uint64_t>(end - run));
        run = end;
    }
}

void write(base::Writer& out, const Map& map) {
    out.text(map.path);
    out.varint(map.width);
    out.varint(map.height);
    out.varint(map.layers.size());
    for (const TileLayer& layer : map.layers) write(out, layer);
    out.varint(map.objects.size());
    for (const MapObject& object : map.objects) {
        out.varint(object.id);
        out.text(object.name);
        out.text(object.kind);
        for (const Number axis : {object.at.x, object.at.y, object.at.z}) out.signed_varint(axis.millionths());
        write(out, object.span);
        write(out, object.properties);
    }
}

class Unpacker {
public:
    explicit Unpacker(base::Reader& in) : in_(in) {}

    Source source() {
        Source result;
        repeat(result.files, [&] { return text(); });
        files_ = result.files.size();
        result.root = table();
        repeat(result.maps, [&] { return map(); });
        repeat(result.probes, [&] { return Probe{node(0), static_cast<Probe::Role>(whole(2)), text()}; });
        return result;
    }

    /// The one that stopped the reading, if any did.
    [[nodiscard]] const Limit* passed() const { return passed_; }

private:
    bool within(std::uint64_t amount, const Limit& limit) {
        if (amount > limit.most && !in_.failed()) {
            passed_ = &limit;
            in_.fail();
        }
        return !in_.failed();
    }

    /// A count is charged before its items are read, so one that lies costs nothing.
    template <class Item, class Read>
    void repeat(std::vector<Item>& into, Read read) {
        constexpr bool is_anchor = std::is_same_v<Item, Anchor>;
        const std::size_t count = in_.count();
        std::uint64_t& total = is_anchor ? anchors_ : entries_;
        total += count;
        if (!within(total, is_anchor ? anchor_limit : entry_limit)) return;
        into.reserve(count);
        while (into.size() < count && !in_.failed()) into.push_back(read());
    }

    std::uint32_t side() {
        const std::uint32_t tiles = whole();
        return within(tiles, side_limit) ? tiles : 0;
    }

    std::uint32_t whole(std::uint64_t most = most_32) { return static_cast<std::uint32_t>(in_.bounded(most)); }
    Number number() { return base::micro(in_.signed_varint()); }

    std::string text() {
        const std::string_view bytes = in_.text();
        if (!base::is_utf8(bytes)) in_.fail();
        return std::string(bytes);
    }

    // The parts of a braced list are evaluated in order, unlike a function's arguments.
    Span span() { return Span{whole(std::max<std::size_t>(files_, 1) - 1), whole(), whole(), whole()}; }

    Node node(unsigned depth) {
        Node result{.type = static_cast<NodeType>(whole(static_cast<unsigned>(NodeType::object))),
                    .key = text(),
                    .key_span = span(),
                    .span = span()};
        if (!within(depth, nesting_limit)) return result;
        if (result.type == NodeType::table || result.type == NodeType::list) {
            repeat(result.children, [&] { return node(depth + 1); });
            const auto disordered = std::ranges::adjacent_find(result.children, std::greater_equal{}, &Node::key);
            if (result.type == NodeType::table && disordered != result.children.end()) in_.fail();
        } else if (result.type == NodeType::text) {
            result.text = text();
            repeat(result.anchors, [&] { return Anchor{whole(result.text.size()), whole(), whole()}; });
            if (!std::ranges::is_sorted(result.anchors, {}, &Anchor::offset)) in_.fail();
        } else if (result.type == NodeType::flag) {
            result.flag = whole(1) == 1;
        } else {
            result.number = number();
        }
        return result;
    }

    Node table() {
        Node result = node(0);
        if (result.type != NodeType::table) in_.fail();
        return result;
    }

    TileLayer layer(std::size_t tiles) {
        TileLayer result{text()};
        within(tiles_ += tiles, tile_limit);
        for (bool filled = false; result.filled.size() < tiles && !in_.failed(); filled = !filled) {
            result.filled.resize(result.filled.size() + whole(tiles - result.filled.size()), filled);
        }
        return result;
    }

    Map map() {
        Map result{text(), side(), side()};
        repeat(result.layers, [&] { return layer(std::size_t{result.width} * result.height); });
        repeat(result.objects, [&] {
            MapObject object{whole(), text(), text(), Point{number(), number(), number()}};
            object.span = span();
            object.properties = table();
            return object;
        });
        return result;
    }

    base::Reader& in_;
    std::size_t files_ = 0;
    const Limit* passed_ = nullptr;
    std::uint64_t entries_ = 0;
    std::uint64_t anchors_ = 0;
    std::uint64_t tiles_ = 0;
};

}  // namespace
}  // namespace content

std::vector<std::byte> Content::pack() const {
    const content::Source& source = held_->source;
    base::Writer out = base::begin_file(content::pack_format);
    out.varint(source.files.size());
    for (const std::string& file : source.files) out.text(file);
    content::write(out, source.root);
    out.varint(source.maps.size());
    for (const content::Map& map : source.maps) content::write(out, map);
    out.varint(source.probes.size());
    for (const content::Probe& probe : source.probes) {
        content::write(out, probe.formula);
        out.varint(static_cast<std::uint64_t>(probe.role));
        out.text(probe.name);
    }
    return base::end_file(std::move(out));
}

Result<Content> read_pack(std::span<const std::byte> bytes) {
    Result<base::Reader> in = base::open_file(content::pack_format, bytes);
    if (!in) return in.error();
    content::Unpacker unpacker(*in);
    content::Source source = unpacker.source();
    if (const content::Limit* limit = unpacker.passed())
        return base::error("limit", base::join({"this pack passes the limit of ", limit->words}), "use another copy");
    if (!in->finished()) return base::malformed(content::pack_format, "its definitions do not add up");
    return content::compile(std::move(source));
}

}  // namespace mobwright
