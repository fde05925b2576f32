#include "load/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "mobwright/load.hpp"

namespace mobwright {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t mebibyte = std::uintmax_t{1024} * 1024;
constexpr std::uintmax_t largest_text = 256 * mebibyte;
constexpr std::uintmax_t largest_file = 1024 * mebibyte;

Error refusal(std::string name, std::string code, std::string message, std::string hint) {
    return {
        {{.code = std::move(code), .message = std::move(message), .hint = std::move(hint), .file = std::move(name)}}};
}

Error unreadable(std::string name, int cause) {
    if (cause == ENOENT) return refusal(std::move(name), "no_file", "there is no such file", "check the path");
    return refusal(std::move(name), "unreadable", "cannot read this file: " + std::generic_category().message(cause),
                   "check the path and its permissions");
}

Error too_large(std::string name, std::uintmax_t limit) {
    return refusal(std::move(name), "too_large",
                   "this file is larger than the limit of " + std::to_string(limit / mebibyte) + " MiB",
                   "check that it is the file that you meant");
}

bool same_but_for_case(std::string_view one, std::string_view other) {
    return std::ranges::equal(one, other, {}, base::ascii_lower, base::ascii_lower);
}

template <class Bytes>
Result<Bytes> read_all(const fs::path& path, const std::string& name, std::uintmax_t limit) {
    std::error_code unknown;
    if (fs::is_directory(path, unknown)) {
        return refusal(name, "unreadable", "this is a folder, where a file is needed", "name a file");
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) return unreadable(name, errno);
    const std::uintmax_t size = fs::file_size(path, unknown);
    if (!unknown && size > limit) return too_large(name, limit);

    // Asking for one byte more than a file holds finds its end in one read. A pipe has no size, and takes several.
    Bytes bytes;
    auto wanted = static_cast<std::size_t>(unknown ? mebibyte : size + 1);
    while (file && bytes.size() <= limit) {
        const std::size_t held = bytes.size();
        bytes.resize(held + wanted);
        file.read(reinterpret_cast<char*>(&bytes[held]), static_cast<std::streamsize>(wanted));
        bytes.resize(held + static_cast<std::size_t>(file.gcount()));
        wanted = mebibyte;
    }
    if (file.bad()) return unreadable(name, errno);
    if (bytes.size() > limit) return too_large(name, limit);
    return bytes;
}

}  // namespace

Result<std::vector<std::byte>> read_file(const fs::path& path) {
    return read_all<std::vector<std::byte>>(path, load::to_text(path), largest_file);
}

std::string load::to_text(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

fs::path load::to_path(std::string_view written) {
    std::u8string text{written.begin(), written.end()};
    std::ranges::replace(text, u8'\\', u8'/');
    return text;
}

Error load::file_error(const fs::path& file, std::string code, std::string message, std::string hint) {
    return refusal(to_text(file), std::move(code), std::move(message), std::move(hint));
}

bool load::has_extension(const fs::path& path, std::string_view extension) {
    return same_but_for_case(to_text(path.extension()), extension);
}

std::optional<fs::path> load::find_in_any_case(const fs::path& folder, const fs::path& file) {
    fs::path found;
    for (const fs::path& part : file) {
        std::error_code failure;
        if (fs::exists(folder / found / part, failure)) {
            found /= part;
            continue;
        }
        fs::directory_iterator at(folder / found, failure);
        const fs::directory_iterator end;
        while (!failure && at != end && !same_but_for_case(to_text(at->path().filename()), to_text(part)))
            at.increment(failure);
        if (failure || at == end) return std::nullopt;
        found /= at->path().filename();
    }
    return found != file ? std::optional{found} : std::nullopt;
}

Result<load::Text> load::read_text(const fs::path& path, std::string name) {
    std::error_code unknown;
    if (fs::is_other(path, unknown)) {
        return refusal(name, "unreadable", "this is a pipe or a device, where a file is needed", "name a file");
    }
    auto bytes = read_all<std::string>(path, name, largest_text);
    if (!bytes) return bytes.error();
    return Text::decode(std::move(*bytes), std::move(name));
}

}  // namespace mobwright
