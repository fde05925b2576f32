#include "server/threads.hpp"

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace mobwright::server {
namespace {

using Work = std::function<void()>;

class Pool {
public:
    explicit Pool(unsigned helpers) {
        for (; helpers > 0; --helpers) threads_.emplace_back([this] { help(); });
    }
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    ~Pool() {
        change([&] { ending_ = true; });
        for (std::thread& thread : threads_) thread.join();
    }

    /// It waits only for the helpers that began in time, so a short tick does not wait for one to wake.
    void run(const Work& work) {
        change([&] {
            work_ = &work;
            ++rounds_;
        });
        work();
        std::unique_lock lock(mutex_);
        work_ = nullptr;
        finished_.wait(lock, [&] { return busy_ == 0; });
    }

private:
    template <class Change>
    void change(Change apply) {
        {
            const std::scoped_lock lock(mutex_);
            apply();
        }
        changed_.notify_all();
    }

    void help() {
        std::unique_lock lock(mutex_);
        for (std::uint64_t round = 0;; round = rounds_) {
            changed_.wait(lock, [&] { return ending_ || (work_ != nullptr && rounds_ != round); });
            if (ending_) return;
            const Work& work = *work_;
            ++busy_;
            lock.unlock();
            work();
            lock.lock();
            if (--busy_ == 0) finished_.notify_one();
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::condition_variable finished_;
    const Work* work_ = nullptr;
    std::uint64_t rounds_ = 0;
    unsigned busy_ = 0;
    bool ending_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace

Threads start_threads(unsigned count) {
    if (count < 2) return {};
    return {count, [pool = std::make_shared<Pool>(count - 1)](const Work& work) { pool->run(work); }};
}

}  // namespace mobwright::server
