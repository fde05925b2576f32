// The mobwright command. Whatever goes wrong, it ends with status 0, 1 or 2 and never with a signal.
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <exception>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

#include "cli/arguments.hpp"
#include "cli/reply.hpp"

namespace mobwright::cli {
namespace {

/// A closed pipe or a limit on file size then fails the write, instead of ending the process.
void ignore_write_signals() {
#ifdef SIGPIPE
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
#endif
#ifdef SIGXFSZ
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
}

bool print(std::FILE* stream, std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

Reply answer(std::span<const char* const> words) {
    const Format format = format_asked_for(words);
    try {
        const Result<Command> command = parse_command(words);
        if (!command) return refusal(command.error(), format);
        Result<Reply> reply = (*command)(format);
        return reply ? std::move(*reply) : refusal(reply.error(), format);
    } catch (const std::bad_alloc&) {
        return refusal(file_error({}, "out_of_memory", "there is not enough memory"), format);
    } catch (const std::exception& failure) {
        return refusal(file_error({}, "failed", failure.what()), format);
    }
}

Exit deliver(const Reply& reply) {
    for (const Finding& finding : reply.findings) print(stderr, to_string(finding));
    if (print(stdout, reply.output)) return reply.exit;
    // A reader such as `head` that has seen enough needs no message.
    if (const int reason = errno; reason != EPIPE) {
        const std::string message = "cannot write to standard output: " + std::generic_category().message(reason);
        print(stderr, to_string(file_error({}, "unwritable", message)));
    }
    return reply.exit == Exit::success ? Exit::refused : reply.exit;
}

}  // namespace
}  // namespace mobwright::cli

int main(int count, char** words) {
    using namespace mobwright::cli;
    ignore_write_signals();
    try {
        return static_cast<int>(deliver(answer({words, static_cast<std::size_t>(count)})));
    } catch (...) {
        print(stderr, "error: there is not enough memory\n");
        return static_cast<int>(Exit::refused);
    }
}
