#include "server/page.hpp"

#include <array>
#include <utility>

#include "embedded/page.hpp"

namespace mobwright::server {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> types{{
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
}};

}  // namespace

std::optional<Response> page_file(std::string_view path) {
    if (!path.starts_with('/')) return std::nullopt;
    const std::string_view name = path == "/" ? "index.html" : path.substr(1);
    for (const embedded::File& file : embedded::page()) {
        for (const auto& [ending, type] : types) {
            if (file.path == name && name.ends_with(ending))
                return Response{200, std::string(file.contents), std::string(type)};
        }
    }
    return std::nullopt;
}

}  // namespace mobwright::server
