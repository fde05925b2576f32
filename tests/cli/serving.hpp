// A real server in a process of its own, on the loopback, and clients for it in the test's.
#pragma once

#include <memory>

#include "cli/command.hpp"
#include "server/client.hpp"

namespace mobwright::test {

class Serving : public Command {
protected:
    void TearDown() override;

    /// Writes the folder "game": ticks of 20 ms, a `hero` who can `count`, and these further tables.
    void write_quick_game(const std::string& tables = {}) const;

    /// Serves "game" from "game.world", and waits until it listens. Its messages go to "server.log".
    void serve(Words more = {});
    /// Likewise for any command that prints its URL first.
    void launch(const Words& words);
    /// Gives its exit status, or minus the signal.
    int stop(int signal);

    [[nodiscard]] std::string token(const std::string& name, Words more = {}) const;

    /// It has joined, or has been refused.
    std::unique_ptr<server::Client> join(const std::string& token, const std::string& authorities = {});
    /// One tick of all these clients.
    void tick(std::initializer_list<server::Client*> clients);
    /// Ticks until it holds, and ends the test if that takes a minute.
    void await(std::initializer_list<server::Client*> clients, const std::function<bool()>& holds);

    /// A plain socket, connected to the server, to which this has been written.
    [[nodiscard]] int send_raw(const std::string& bytes) const;
    /// The whole answer to a GET.
    [[nodiscard]] std::string get(const std::string& target, const std::string& headers = "Host: localhost\r\n") const;
    [[nodiscard]] double metric(const std::string& name) const;

    std::string url;
    server::Loop loop;

private:
    pid_t server_ = 0;
};

}  // namespace mobwright::test
