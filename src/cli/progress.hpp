// A line on standard error that shows how far long work has come.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace mobwright::cli {

/// It appears only on a terminal and only after a moment, and is wiped when this ends. Print nothing while it lasts.
/// A thread of its own draws it, so it moves even during work that cannot say how far it is.
class Progress {
public:
    explicit Progress(std::string_view task, bool wanted = true);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// The task is in ASCII, and names what is counted. A total of 0 is one that is not known.
    void show(std::string_view task, double done = 0, std::uint64_t total = 0);

    /// For a task that takes this long, or else until it is stopped.
    void count_down(std::uint64_t seconds);

private:
    using Clock = std::chrono::steady_clock;

    void keep_drawing();
    [[nodiscard]] std::string line() const;

    std::mutex mutex_;  ///< For all but the thread.
    std::condition_variable ended_;
    bool over_ = false;
    std::string task_;
    Clock::time_point task_began_ = Clock::now();
    double done_ = 0;
    std::uint64_t total_ = 0;
    bool timed_ = false;
    std::thread painter_;
};

/// For the test kit: it shows the progress, and says to go on until Ctrl-C. Its first call defers interrupts.
std::function<bool(double done, std::size_t total)> onlooker(Progress& progress, std::string task);

}  // namespace mobwright::cli
