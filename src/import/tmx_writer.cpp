#include "import/tmx_writer.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstddef>
#include <new>
#include <pugixml.hpp>
#include <sstream>

namespace mobwright::import {
namespace {

using namespace std::string_view_literals;

constexpr int tile_pixels = 32;

const Bytef* as_bytes(std::string_view text) { return reinterpret_cast<const Bytef*>(text.data()); }

std::string deflated(std::string_view bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, as_bytes(bytes), static_cast<uLong>(bytes.size())) !=
        Z_OK) {
        throw std::bad_alloc();  // with a buffer of that size, nothing else can go wrong
    }
    packed.resize(size);
    return packed;
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < count; ++i) {
            group |= std::uint32_t{static_cast<unsigned char>(bytes[at + i])} << (16 - (8 * i));
        }
        for (std::size_t i = 0; i < 4; ++i) text += i <= count ? digits[(group >> (18 - (6 * i))) & 63U] : '=';
    }
    return text;
}

void set(pugi::xml_node node, const char* name, std::string_view value) {
    node.append_attribute(name) = std::string{value}.c_str();
}

void set(pugi::xml_node node, const char* name, int value) { node.append_attribute(name) = value; }

void add_tileset(pugi::xml_node map, std::string_view image) {
    pugi::xml_node tileset = map.append_child("tileset");
    set(tileset, "firstgid", 1);
    set(tileset, "name", "tiles");
    set(tileset, "tilewidth", tile_pixels);
    set(tileset, "tileheight", tile_pixels);
    set(tileset, "tilecount", 2);
    set(tileset, "columns", 2);
    const pugi::xml_node picture = tileset.append_child("image");
    set(picture, "source", image);
    set(picture, "width", 2 * tile_pixels);
    set(picture, "height", tile_pixels);
}

void add_layer(pugi::xml_node parent, const TmxMap& map, const content::TileLayer& layer, int id) {
    std::string gids(4 * layer.filled.size(), '\0');
    for (std::size_t cell = 0; cell < layer.filled.size(); ++cell) {
        if (layer.filled[cell]) gids[4 * cell] = id == 1 ? '\1' : '\2';
    }
    pugi::xml_node node = parent.append_child("layer");
    set(node, "id", id);
    set(node, "name", layer.name);
    set(node, "width", map.width);
    set(node, "height", map.height);
    const pugi::xml_node data = node.append_child("data");
    set(data, "encoding", "base64");
    set(data, "compression", "zlib");
    data.text() = base64(deflated(gids)).c_str();
}

void add_object(pugi::xml_node group, const TmxObject& object, int id) {
    pugi::xml_node node = group.append_child("object");
    set(node, "id", id);
    if (!object.name.empty()) set(node, "name", object.name);
    if (!object.kind.empty()) set(node, "type", object.kind);
    set(node, "x", object.box.x * tile_pixels);
    set(node, "y", object.box.y * tile_pixels);
    set(node, "width", object.box.width * tile_pixels);
    set(node, "height", object.box.height * tile_pixels);
    if (object.properties.empty()) return;
    pugi::xml_node properties = node.append_child("properties");
    for (const TmxProperty& property : object.properties) {
        const pugi::xml_node entry = properties.append_child("property");
        set(entry, "name", property.name);
        if (!property.type.empty()) set(entry, "type", property.type);
        set(entry, "value", property.value);
    }
}

std::string big_endian(std::size_t value) {
    std::string bytes;
    for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>((value >> shift) & 0xFFU);
    return bytes;
}

std::string png_chunk(std::string_view type, std::string_view data) {
    const std::string body = std::string{type}.append(data);
    return big_endian(data.size()) + body + big_endian(crc32(0, as_bytes(body), static_cast<uInt>(body.size())));
}

}  // namespace

std::string to_tmx(const TmxMap& map, std::string_view image) {
    pugi::xml_document document;
    const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    set(declaration, "version", "1.0");
    set(declaration, "encoding", "UTF-8");
    pugi::xml_node root = document.append_child("map");
    set(root, "version", "1.8");
    set(root, "orientation", "orthogonal");
    set(root, "renderorder", "right-down");
    set(root, "width", map.width);
    set(root, "height", map.height);
    set(root, "tilewidth", tile_pixels);
    set(root, "tileheight", tile_pixels);
    set(root, "infinite", 0);
    set(root, "nextlayerid", static_cast<int>(map.layers.size()) + 2);
    set(root, "nextobjectid", static_cast<int>(map.objects.size()) + 1);
    add_tileset(root, image);

    int layer_id = 0;
    for (const content::TileLayer& layer : map.layers) add_layer(root, map, layer, ++layer_id);
    const pugi::xml_node group = root.append_child("objectgroup");
    set(group, "id", layer_id + 1);
    set(group, "name", "actors");
    int object_id = 0;
    for (const TmxObject& object : map.objects) add_object(group, object, ++object_id);

    std::ostringstream text;
    document.save(text, " ");
    return text.str();
}

std::string tiles_png() {
    constexpr auto side = static_cast<std::size_t>(tile_pixels);
    const std::string row = '\0' + std::string(side, '\0') + std::string(side, '\1');  // no filter, then the pixels
    std::string rows;
    for (std::size_t y = 0; y < side; ++y) rows += row;
    const std::string header = big_endian(2 * side) + big_endian(side).append("\x08\x03\0\0\0"sv);  // 8-bit palette
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + png_chunk("PLTE", "\x40\x44\x4C\x4C\xB8\x6A") +
           png_chunk("tRNS", "\xFF\x70") + png_chunk("IDAT", deflated(rows)) + png_chunk("IEND", "");
}

}  // namespace mobwright::import
