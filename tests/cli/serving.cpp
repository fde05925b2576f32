#include "cli/serving.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "support/stage.hpp"

namespace mobwright::test {

using namespace std::chrono_literals;

void Serving::TearDown() {
    if (server_ != 0) stop(SIGKILL);
    Command::TearDown();
}

void Serving::write_quick_game(const std::string& tables) const {
    write("game/game.toml", R"(
game = { format = 1, name = "Quick", tick = "20ms", player = "hero", vars = { health = 10, n = 0 } }
ability.count.do = "n += 1"
[kind.hero]
tags      = ["player"]
vital     = "health"
body      = { radius = 0.4, speed = 5 }
abilities = ["count"]
)");
    write("game/more.toml", tables);
}

void Serving::serve(Words more) {
    Words words{"serve", "game", "--port", url.empty() ? "0" : must(server::parse_url(url)).port};
    words.insert(words.end(), more.begin(), more.end());
    launch(words);
}

void Serving::launch(const Words& words) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    server_ = start(words, [&] {
        dup2(ends[1], STDOUT_FILENO);
        dup2(creat("server.log", S_IRUSR | S_IWUSR), STDERR_FILENO);
    });
    close(ends[1]);
    url.clear();
    for (char sign = 0; ::read(ends[0], &sign, 1) == 1 && sign != '\n';) url += sign;
    close(ends[0]);
    if (url.empty()) throw std::runtime_error(read("server.log"));
}

int Serving::stop(int signal) {
    int status = 0;
    kill(server_, signal);
    waitpid(std::exchange(server_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

std::string Serving::token(const std::string& name, Words more) const {
    more.insert(more.begin(), {"token", "game.world", name});
    return ask(more)["tokens"][0]["token"];
}

std::unique_ptr<server::Client> Serving::join(const std::string& token, const std::string& authorities) {
    auto client = std::make_unique<server::Client>(
        loop, server::Destination{must(server::parse_url(url)), authorities.empty() ? "" : path(authorities)}, token);
    await({}, [&] { return !client->step() || client->peer.level(); });
    return client;
}

void Serving::tick(std::initializer_list<server::Client*> clients) {
    for (server::Client* client : clients) client->flush();
    loop.run_until(server::Clock::now() + 20ms);
    for (server::Client* client : clients) must(client->step());
}

void Serving::await(std::initializer_list<server::Client*> clients, const std::function<bool()>& holds) {
    for (const auto start = server::Clock::now(); !holds(); tick(clients)) {
        if (server::Clock::now() > start + 60s) throw std::runtime_error("it never came to hold");
    }
}

int Serving::send_raw(const std::string& bytes) const {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(static_cast<std::uint16_t>(std::stoi(must(server::parse_url(url)).port)));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    const int socket = ::socket(AF_INET, SOCK_STREAM, 0);
    EXPECT_EQ(connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    EXPECT_EQ(send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL), std::ssize(bytes));
    return socket;
}

std::string Serving::get(const std::string& target, const std::string& headers) const {
    const int socket = send_raw("GET " + target + " HTTP/1.1\r\n" + headers + "\r\n");
    std::string answer;
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0;
         !answer.starts_with("HTTP/1.1 101") && (size = ::read(socket, buffer.data(), buffer.size())) > 0;)
        answer.append(buffer.data(), static_cast<std::size_t>(size));
    close(socket);
    return answer;
}

double Serving::metric(const std::string& name) const {
    const std::string text = get("/metrics");
    return std::stod(text.substr(text.find("\n" + name + " ") + name.size() + 2));
}

}  // namespace mobwright::test
