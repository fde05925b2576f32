#include "cli/screen.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "cli/command.hpp"

namespace mobwright::test {

Screen::Screen(unsigned short columns) : outside_(posix_openpt(O_RDWR | O_NOCTTY)) {
    if (outside_ < 0 || grantpt(outside_) != 0 || unlockpt(outside_) != 0) throw std::runtime_error("no terminal");
    inside_ = open(ptsname(outside_), O_RDWR | O_NOCTTY | O_CLOEXEC);
    fcntl(outside_, F_SETFL, O_NONBLOCK);
    fcntl(outside_, F_SETFD, FD_CLOEXEC);
    termios modes{};
    tcgetattr(inside_, &modes);
    modes.c_oflag &= ~static_cast<tcflag_t>(OPOST);
    modes.c_lflag &= ~static_cast<tcflag_t>(ECHO);
    modes.c_lflag |= NOFLSH;
    tcsetattr(inside_, TCSANOW, &modes);
    winsize size{};
    size.ws_col = columns;
    ioctl(inside_, TIOCSWINSZ, &size);
}

Screen::~Screen() {
    close(inside_);
    close(outside_);
}

std::function<void()> Screen::as(int stream, std::map<std::string, std::string> settings) const {
    settings.emplace("TERM", "xterm");
    return [inside = inside_, stream, settings = std::move(settings)] {
        if (setsid() < 0 || ioctl(inside, TIOCSCTTY, 0) != 0 || dup2(inside, stream) < 0) _exit(126);
        unsetenv("NO_COLOR");
        for (const auto& [name, value] : settings) setenv(name.c_str(), value.c_str(), 1);
    };
}

const std::string& Screen::bytes() {
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = read(outside_, buffer.data(), buffer.size())) > 0;)
        bytes_.append(buffer.data(), static_cast<std::size_t>(size));
    return bytes_;
}

std::string Screen::seen() {
    std::string text;
    std::string line;
    std::size_t column = 0;
    const auto end_line = [&] { text += line.substr(0, line.find_last_not_of(' ') + 1); };
    for (const char byte : bytes()) {
        if (byte == '\n') {
            end_line();
            text += '\n';
            line.clear();
        }
        if (byte == '\n' || byte == '\r')
            column = 0;
        else
            line.replace(column++, 1, 1, byte);
    }
    end_line();
    return text;
}

void Screen::await(const std::string& pattern) {
    const testing::Matcher<const std::string&> matcher = testing::ContainsRegex(pattern);
    wait_until([&] { return matcher.Matches(bytes()); });
}

void Screen::press_ctrl_c() const { ASSERT_EQ(write(outside_, "\x03", 1), 1); }

}  // namespace mobwright::test
