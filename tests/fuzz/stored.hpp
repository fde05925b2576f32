// Stored files as a fuzzer can change them. A changed file has the wrong checksum, and once it has grown its blocks
// have the wrong lengths. So an input has marks in their place, and unfold() works them out afresh.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace mobwright::fuzz {

inline constexpr std::size_t checksum_bytes = 8;

std::span<const std::byte> bytes_of(std::string_view text);
std::string_view text_of(std::span<const std::byte> bytes);
std::string varint(std::uint64_t value);

/// The marked form of a block with these contents.
std::string folded_block(std::string_view contents);

/// The marked form of a file: what follows its magic, up to its checksum. `block`, if given, is the contents of one of
/// its blocks, and points into it.
std::string folded_file(std::string_view file, std::string_view block = {});

std::string unfold(std::string_view input);

}  // namespace mobwright::fuzz
