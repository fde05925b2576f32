#include "cli/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "cli/terminal.hpp"
#include "cli/wording.hpp"
#include "server/interrupts.hpp"

namespace mobwright::cli {
namespace {

constexpr std::chrono::milliseconds moment{500};
constexpr std::chrono::milliseconds frame{100};
constexpr std::size_t bar_columns = 20;

std::string filling_bar(double share) {
    const auto filled = static_cast<std::size_t>(share * bar_columns);
    return fmt::format("[{:{}}]", std::string(filled, '#'), bar_columns);
}

/// A block that goes to and fro.
std::string restless_bar(double seconds) {
    constexpr std::string_view block = "###";
    constexpr std::size_t room = bar_columns - block.size();
    const std::size_t step = static_cast<std::size_t>(seconds * 10) % (2 * room);
    return fmt::format("[{:{}}]", std::string(std::min(step, 2 * room - step), ' ').append(block), bar_columns);
}

}  // namespace

Progress::Progress(std::string_view task, bool wanted) : task_(task) {
    if (!wanted || status_columns() == 0) return;
    const server::Undisturbed undisturbed;
    painter_ = std::thread([this] { keep_drawing(); });
}

Progress::~Progress() {
    if (!painter_.joinable()) return;
    {
        const std::scoped_lock lock(mutex_);
        over_ = true;
    }
    ended_.notify_one();
    painter_.join();
}

void Progress::show(std::string_view task, double done, std::uint64_t total) {
    if (!painter_.joinable()) return;
    const std::scoped_lock lock(mutex_);
    if (task != task_) {
        task_ = task;
        task_began_ = Clock::now();
    }
    done_ = done;
    total_ = total;
}

void Progress::count_down(std::uint64_t seconds) {
    const std::scoped_lock lock(mutex_);
    timed_ = true;
    total_ = seconds;
}

void Progress::keep_drawing() {
    bool drawn = false;
    std::unique_lock lock(mutex_);
    for (auto wait = moment; !ended_.wait_for(lock, wait, [&] { return over_; }); wait = frame) {
        const std::size_t columns = status_columns();
        if (columns == 0) continue;
        // The cursor rests at the start, so that the next frame covers the terminal's echo of a Ctrl-C.
        const std::string text = fmt::format("\r{0:{1}.{1}}\r", line(), columns);
        lock.unlock();  // A terminal that has been paused must not hold up the work.
        static_cast<void>(std::fputs(text.c_str(), stderr));
        lock.lock();
        drawn = true;
    }
    if (drawn) static_cast<void>(std::fputs(status_eraser().c_str(), stderr));
}

std::string Progress::line() const {
    if (server::interrupted()) return "Stopping. To give up what is not yet written, press Ctrl-C again.";
    const double seconds = std::chrono::duration<double>(Clock::now() - task_began_).count();
    if (total_ == 0) return fmt::format("{} {}, {}", restless_bar(seconds), task_, clock_text(seconds));
    const double share = std::min((timed_ ? seconds : done_) / static_cast<double>(total_), 1.0);
    std::string text = fmt::format("{} {:3}% {}", filling_bar(share), static_cast<int>(100 * share), task_);
    if (!timed_) text += fmt::format(" {}/{}", static_cast<std::uint64_t>(done_), total_);
    if (share > 0 && seconds >= 1) text += fmt::format(", {} left", clock_text(seconds * (1 - share) / share));
    return text;
}

std::function<bool(double, std::size_t)> onlooker(Progress& progress, std::string task) {
    return [&progress, task = std::move(task)](double done, std::size_t total) {
        server::defer_interrupts();
        progress.show(task, done, total);
        return !server::interrupted();
    };
}

}  // namespace mobwright::cli
