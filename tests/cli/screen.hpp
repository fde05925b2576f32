// A pseudo-terminal, on which a command runs as it would for a person.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace mobwright::test {

class Screen {
public:
    explicit Screen(unsigned short columns = 80);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    /// For Command::start. It makes this the process's terminal and that stream, with TERM=xterm and no NO_COLOR
    /// unless the settings say otherwise.
    [[nodiscard]] std::function<void()> as(int stream, std::map<std::string, std::string> settings = {}) const;

    /// All that has been written to it so far, as it was written.
    const std::string& bytes();
    /// What a person would now see, after carriage returns have let text cover text.
    std::string seen();

    /// Waits until something that matches has been written.
    void await(const std::string& pattern);
    void press_ctrl_c() const;

private:
    int outside_ = -1;
    int inside_ = -1;
    std::string bytes_;
};

}  // namespace mobwright::test
