#include "fuzz/stored.hpp"

#include <utility>
#include <vector>

#include "base/bytes.hpp"

namespace mobwright::fuzz {
namespace {

constexpr std::string_view magic = "\x89Mobwright\r\n";

// Each mark is this and a sign. No varint that we write has such an end, and change_varints takes a mark for one
// varint.
constexpr std::string_view mark = "\xFF\xC0\xFE";
constexpr char opens = '(';
constexpr char ends_block = ')';
constexpr char ends_file = '$';

std::string between_marks(std::string_view contents, char end) {
    return std::string(mark) + opens + std::string(contents) + std::string(mark) + end;
}

std::string sealed(std::string_view contents) {
    base::Writer out;
    out.raw(bytes_of(magic));
    out.raw(bytes_of(contents));
    out.fixed(base::hash_of(out.bytes()));
    return std::string(text_of(out.bytes()));
}

}  // namespace

std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

std::string_view text_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string varint(std::uint64_t value) {
    base::Writer out;
    out.varint(value);
    return std::string(text_of(out.bytes()));
}

std::string folded_block(std::string_view contents) { return between_marks(contents, ends_block); }

std::string folded_file(std::string_view file, std::string_view block) {
    std::string contents(file.substr(0, file.size() - checksum_bytes));
    if (!block.empty()) {
        const std::size_t length = varint(block.size()).size();
        contents.replace(static_cast<std::size_t>(block.data() - file.data()) - length, length + block.size(),
                         folded_block(block));
    }
    return between_marks(contents.substr(magic.size()), ends_file);
}

std::string unfold(std::string_view input) {
    std::vector<std::string> open(1);
    for (std::size_t at = 0; (at = input.find(mark)) != std::string_view::npos && at + mark.size() < input.size();) {
        open.back() += input.substr(0, at);
        const char sign = input[at + mark.size()];
        input.remove_prefix(at + mark.size() + 1);
        if (sign == opens) {
            open.emplace_back();
        } else if (open.size() > 1) {
            const std::string contents = std::move(open.back());
            open.pop_back();
            open.back() += sign == ends_file ? sealed(contents) : varint(contents.size()) + contents;
        }
    }
    return open.back() + std::string(input);
}

}  // namespace mobwright::fuzz
