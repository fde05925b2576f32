#include "cli/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace mobwright::cli {
namespace {

constexpr std::size_t usual_columns = 80;

std::string_view setting(const char* variable) {
    const char* const value = std::getenv(variable);
    return value != nullptr ? value : "";
}

bool is_able_terminal(int stream) { return isatty(stream) == 1 && setting("TERM") != "dumb"; }

}  // namespace

bool print(std::FILE* stream, const Text& text, Format format) {
    const bool coloured = format == Format::text && setting("NO_COLOR").empty() && is_able_terminal(fileno(stream));
    const std::string bytes =
        format == Format::json && stream == stdout ? text.for_programs() : text.for_people(coloured);
    return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() && std::fflush(stream) == 0;
}

std::size_t status_columns() {
    if (!is_able_terminal(STDERR_FILENO)) return 0;
    if (const pid_t foreground = tcgetpgrp(STDERR_FILENO); foreground > 0 && foreground != getpgrp()) return 0;
    winsize size{};
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    // Some terminals wrap as soon as the last column is filled.
    return std::min<std::size_t>(known ? size.ws_col : usual_columns, usual_columns) - 1;
}

std::string status_eraser() {
    const std::size_t columns = status_columns();
    return columns == 0 ? "" : "\r" + std::string(columns, ' ') + "\r";
}

}  // namespace mobwright::cli
