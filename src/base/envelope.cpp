#include "base/envelope.hpp"

#include <algorithm>
#include <string>

#include "base/error.hpp"

namespace mobwright::base {
namespace {

// The high first byte and the line break give away a transfer as text.
constexpr std::string_view magic = "\x89Mobwright\r\n";

constexpr std::size_t longest_noun = 20;

bool is_small_letter(char sign) { return sign >= 'a' && sign <= 'z'; }

Bytes magic_bytes() { return std::as_bytes(std::span(magic)); }

bool checksum_holds(Bytes file) {
    return file.size() >= magic.size() + 8 && hash_of(file.first(file.size() - 8)) == Reader(file.last(8)).fixed();
}

}  // namespace

Writer begin_file(const Format& format) {
    Writer writer;
    writer.raw(magic_bytes());
    writer.text(format.noun);
    writer.varint(format.version);
    return writer;
}

std::vector<std::byte> end_file(Writer writer) {
    writer.fixed(hash_of(writer.bytes()));
    return std::move(writer).take();
}

Result<Reader> open_file(const Format& format, Bytes file) {
    const std::string noun(format.noun);
    if (file.empty()) return error("damaged", "this " + noun + " is empty", "use another copy");
    const std::size_t shared = std::min(file.size(), magic.size());
    if (!std::ranges::equal(file.first(shared), magic_bytes().first(shared))) {
        return error("wrong_format", "this is not a Mobwright " + noun,
                     "check the path, and that the file was not copied as text");
    }
    if (!checksum_holds(file)) {
        return error("damaged", "this " + noun + " is cut short or altered: its checksum does not match",
                     "use another copy");
    }
    Reader reader(file.subspan(magic.size(), file.size() - magic.size() - 8));
    if (const std::string_view found = reader.text(); found != format.noun) {
        if (found.empty() || found.size() > longest_noun || !std::ranges::all_of(found, is_small_letter))
            return malformed(format, "it does not say what it is");
        return error("wrong_format", "this is a " + std::string(found) + ", not a " + noun, "check the path");
    }
    const std::uint64_t version = reader.varint();
    if (version == 0) return malformed(format, "it has no version");
    if (version > format.version) {
        return error("newer_format",
                     "this " + noun + " has format " + std::to_string(version) + ", and this release reads up to " +
                         std::to_string(format.version),
                     "open it with a newer Mobwright");
    }
    return reader;
}

Error malformed(const Format& format, std::string_view detail) {
    return error("damaged", "this " + std::string(format.noun) + " is malformed: " + std::string(detail),
                 "use another copy");
}

}  // namespace mobwright::base
