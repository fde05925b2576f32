#include "harness/memory.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <exception>
#include <fstream>
#include <iostream>
#include <string>

#include "harness/benchmark.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace mobwright::bench {

std::size_t resident_bytes() {
    std::ifstream pages{"/proc/self/statm"};
    std::size_t mapped = 0;
    std::size_t resident = 0;
    require(static_cast<bool>(pages >> mapped >> resident), "measuring memory needs Linux's /proc/self/statm");
    return resident * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

std::size_t peak_resident_bytes(const std::function<void()>& work) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    // Writing 5 starts the peak afresh.
    require(std::ofstream{"/proc/self/clear_refs"}.put('5').flush().good(), "measuring a peak needs Linux's /proc");
    work();
    std::ifstream status{"/proc/self/status"};
    std::string word;
    while (status >> word && word != "VmHWM:") continue;
    std::size_t kibibytes = 0;
    require(static_cast<bool>(status >> kibibytes), "/proc/self/status gives no peak");
    return kibibytes * 1024;
}

double in_own_process(const std::function<double()>& measure) {
    std::array<int, 2> ends{};
    require(pipe(ends.data()) == 0, "cannot make a pipe");
    const auto [reader, writer] = ends;
    const pid_t child = fork();
    require(child >= 0, "cannot start a process");
    double figure = 0;
    if (child == 0) {
        try {
            figure = measure();
        } catch (const std::exception& failure) {
            std::cerr << failure.what() << '\n';
            _exit(1);
        }
        _exit(write(writer, &figure, sizeof figure) == sizeof figure ? 0 : 1);
    }
    close(writer);
    const bool answered = read(reader, &figure, sizeof figure) == sizeof figure;
    close(reader);
    waitpid(child, nullptr, 0);
    require(answered, "the measurement failed");
    return figure;
}

}  // namespace mobwright::bench
