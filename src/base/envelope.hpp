// What every stored file has in common: it says what it is and its version, and ends in a checksum of all the rest.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "mobwright/result.hpp"

namespace mobwright::base {

struct Format {
    std::string_view noun;  ///< "save", "character", "pack" or "recording".
    std::uint32_t version = 0;
};

/// A writer that holds the file's opening.
Writer begin_file(const Format& format);
std::vector<std::byte> end_file(Writer writer);

/// The contents of a whole file of this format.
Result<Reader> open_file(const Format& format, Bytes file);

/// For a file whose checksum holds, but whose contents make no sense.
Error malformed(const Format& format, std::string_view detail);

}  // namespace mobwright::base
