// A data race on purpose, to show that the thread sanitizer is watching.
#include <atomic>
#include <thread>

int main() {
    int count = 0;
    std::atomic<bool> counted = false;  // Relaxed, so it keeps the two writes apart in time but does not order them.
    std::thread other{[&] {
        ++count;
        counted.store(true, std::memory_order_relaxed);
    }};
    while (!counted.load(std::memory_order_relaxed)) std::this_thread::yield();
    ++count;
    other.join();
    return count == 2 ? 0 : 1;
}
