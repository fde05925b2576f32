// The work in C#, which csharp/ViewBench.cs does in a process of its own and times for itself.
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <string>

#include "harness/benchmark.hpp"
#include "view/readers.hpp"

namespace mobwright::bench::view {
namespace {

class CSharpReader final : public Reader {
public:
    explicit CSharpReader(const std::filesystem::path& save) {
        std::array<int, 2> ends{};
        require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0, "no pair of sockets could be made");
        child_ = fork();
        require(child_ >= 0, "no process could be started");
        if (child_ == 0) {
            close(ends[0]);
            dup2(ends[1], STDIN_FILENO);
            dup2(ends[1], STDOUT_FILENO);
            execlp("mono", "mono", MOBWRIGHT_CSHARP_DIR "/ViewBench.exe", game_folder, save.c_str(),
                   std::to_string(region_low).c_str(), std::to_string(region_high).c_str(), nullptr);
            _exit(1);
        }
        close(ends[1]);
        line_ = ends[0];
    }

    ~CSharpReader() override {
        close(line_);
        waitpid(child_, nullptr, 0);
    }

    Frame frame(std::span<const ActorId> swaps) override {
        const std::uint64_t count = swaps.size();
        Frame frame;
        require(send(line_, &count, sizeof count, MSG_NOSIGNAL) > 0 &&
                    send(line_, swaps.data(), swaps.size_bytes(), MSG_NOSIGNAL) > 0 &&
                    recv(line_, &frame, sizeof frame, MSG_WAITALL) == sizeof frame,
                "the program in C# did not answer; it needs Mono");
        return frame;
    }

private:
    pid_t child_ = 0;
    int line_ = -1;
};

}  // namespace

std::unique_ptr<Reader> make_csharp_reader(const std::filesystem::path& save) {
    return std::make_unique<CSharpReader>(save);
}

}  // namespace mobwright::bench::view
