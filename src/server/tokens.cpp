#include "server/tokens.hpp"

#include <fmt/format.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <array>

#include "base/error.hpp"

namespace mobwright::server {
namespace {

using Bits = std::array<unsigned char, SHA256_DIGEST_LENGTH>;

std::string in_hexadecimal(const Bits& bits) { return fmt::format("{:02x}", fmt::join(bits, "")); }

}  // namespace

Result<std::string> new_token() {
    Bits bits{};
    if (RAND_bytes(bits.data(), bits.size()) != 1)
        return base::error("no_randomness", "the system gave no random numbers", "try again");
    return in_hexadecimal(bits);
}

bool looks_like_a_token(std::string_view text) {
    return text.size() == 2 * Bits().size() && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string hash_of_token(std::string_view token) {
    Bits bits{};
    SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), bits.data());
    return in_hexadecimal(bits);
}

}  // namespace mobwright::server
