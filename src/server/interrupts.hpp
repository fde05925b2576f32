// What SIGINT, SIGTERM and SIGHUP do to this process. Once they are caught, none of them ends it with a signal.
#pragma once

#include <csignal>
#include <string>

namespace mobwright::server {

/// What is written when an interrupt ends the process, with status 1. A signal handler can compose nothing itself.
struct LastWords {
    std::string output{};    ///< On standard output, if interrupts were not yet deferred.
    std::string message{};   ///< Likewise on standard error.
    std::string given_up{};  ///< On standard error, if they were.
};

/// From now on an interrupt ends the process at once, which suits work that only reads. Call it once, before any
/// thread starts. A SIGHUP that is being ignored, as under nohup, stays so.
void catch_interrupts(LastWords words);

/// From now on there is something to lose, so an interrupt only makes interrupted() true. Another, a second or more
/// later, gives up and ends the process. A sooner one is an echo: `timeout` and many wrappers send each signal twice.
void defer_interrupts();

[[nodiscard]] bool interrupted();

/// While it lasts, interrupts wait rather than reach this thread. A thread that starts meanwhile never gets any.
class Undisturbed {
public:
    Undisturbed();
    Undisturbed(const Undisturbed&) = delete;
    Undisturbed& operator=(const Undisturbed&) = delete;
    ~Undisturbed();

private:
    sigset_t before_{};
};

}  // namespace mobwright::server
