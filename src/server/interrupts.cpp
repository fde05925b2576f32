#include "server/interrupts.hpp"

#include <pthread.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <ctime>
#include <utility>

namespace mobwright::server {
namespace {

constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP};
constexpr std::int64_t echo_milliseconds = 1000;
constexpr std::int64_t not_yet = -1;

/// Never freed, as a signal may come while the process exits.
const LastWords* last_words = nullptr;
std::atomic<bool> deferred = false;
std::atomic<std::int64_t> first_interrupt = not_yet;  ///< In milliseconds.
static_assert(decltype(first_interrupt)::is_always_lock_free);

sigset_t every_interrupt() {
    sigset_t set{};
    sigemptyset(&set);
    for (const int signal : interrupts) sigaddset(&set, signal);
    return set;
}

void write_raw(int stream, const std::string& text) {
    [[maybe_unused]] const ssize_t written = write(stream, text.data(), text.size());
}

/// It calls only what POSIX allows in a handler.
void on_interrupt(int /*signal*/) {
    timespec clock{};
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const std::int64_t now = std::int64_t{clock.tv_sec} * 1000 + clock.tv_nsec / 1'000'000;
    std::int64_t first = not_yet;
    const bool is_first = first_interrupt.compare_exchange_strong(first, now);
    if (!is_first && now - first < echo_milliseconds) return;
    if (is_first && deferred) return;
    write_raw(STDERR_FILENO, is_first ? last_words->message : last_words->given_up);
    if (is_first) write_raw(STDOUT_FILENO, last_words->output);
    _exit(1);
}

}  // namespace

void catch_interrupts(LastWords words) {
    last_words = new LastWords(std::move(words));
    struct sigaction action{};
    action.sa_handler = on_interrupt;
    action.sa_mask = every_interrupt();
    action.sa_flags = SA_RESTART;
    for (const int signal : interrupts) {
        struct sigaction before{};
        sigaction(signal, nullptr, &before);
        if (signal != SIGHUP || before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
    }
}

void defer_interrupts() { deferred = true; }

bool interrupted() { return first_interrupt != not_yet; }

Undisturbed::Undisturbed() {
    const sigset_t set = every_interrupt();
    pthread_sigmask(SIG_BLOCK, &set, &before_);
}

Undisturbed::~Undisturbed() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

}  // namespace mobwright::server
