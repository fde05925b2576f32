// The mobwright command. Whatever goes wrong, it ends with status 0, 1 or 2 and never with a signal.
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <exception>
#include <new>
#include <span>
#include <string>
#include <system_error>

#include "cli/arguments.hpp"
#include "cli/reply.hpp"
#include "cli/terminal.hpp"
#include "server/interrupts.hpp"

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

server::LastWords last_words(Format format) {
    const Error early = interruption("interrupted before anything was written");
    const Error late = interruption("interrupted again, so the rest was given up", "no older file was damaged");
    return {.output = refusal(early, format).output.for_programs(),
            .message = status_eraser() + to_string(early),
            .given_up = status_eraser() + to_string(late)};
}

Reply answer(std::span<const char* const> words, Format format) {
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

Exit deliver(const Reply& reply, Format format) {
    server::defer_interrupts();
    for (const Finding& finding : reply.findings) print(stderr, text_of(finding), format);
    if (print(stdout, reply.output, format)) return reply.exit;
    // A reader such as `head` that has seen enough needs no message.
    if (const int reason = errno; reason != EPIPE) {
        const std::string message = "cannot write to standard output: " + std::generic_category().message(reason);
        print(stderr, text_of(file_error({}, "unwritable", message).findings.front()), format);
    }
    return reply.exit == Exit::success ? Exit::refused : reply.exit;
}

}  // namespace
}  // namespace mobwright::cli

int main(int count, char** words) {
    using namespace mobwright::cli;
    ignore_write_signals();
    try {
        const std::span<const char* const> line{words, static_cast<std::size_t>(count)};
        const Format format = format_asked_for(line);
        mobwright::server::catch_interrupts(last_words(format));
        return static_cast<int>(deliver(answer(line, format), format));
    } catch (...) {
        static_cast<void>(std::fputs("error: there is not enough memory\n", stderr));
        return static_cast<int>(Exit::refused);
    }
}
