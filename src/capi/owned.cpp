#include "capi/owned.hpp"

#include <algorithm>

namespace mobwright::capi {

void* Store::room(std::size_t bytes) {
    constexpr std::size_t alignment = 8;
    constexpr std::size_t smallest_block = 1024;
    const std::size_t needed = (bytes / alignment + 1) * alignment;
    if (blocks_.empty() || blocks_.back().size() - used_ < needed) {
        blocks_.emplace_back(std::max(needed, smallest_block));
        used_ = 0;
    }
    return blocks_.back().data() + std::exchange(used_, used_ + needed);
}

const char* Store::text(std::string_view text) {
    if (text.empty()) return "";
    auto* copy = static_cast<char*>(room(text.size() + 1));
    *std::ranges::copy(text, copy).out = '\0';
    return copy;
}

}  // namespace mobwright::capi

void mw_free(void* owned) {
    using mobwright::capi::Header;
    if (owned == nullptr) return;
    void* memory = static_cast<std::byte*>(owned) - sizeof(Header);
    Header* header = std::launder(static_cast<Header*>(memory));
    header->destroy(owned);
    std::destroy_at(header);
    ::operator delete(memory);
}
