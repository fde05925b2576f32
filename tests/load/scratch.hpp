// What the loader's tests share: a folder to write in, and findings as text to match.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "mobwright/result.hpp"

namespace mobwright::load {

/// A fresh folder, with a space and an accent in its name, that is removed with this object.
class Scratch {
public:
    Scratch() {
        std::string name = (std::filesystem::temp_directory_path() / "mobwright café XXXXXX").string();
        if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
        path_ = name;
    }

    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    std::filesystem::path write(const std::string& name, std::string_view contents) const {
        std::filesystem::create_directories((path_ / name).parent_path());
        std::ofstream(path_ / name, std::ios::binary) << contents;
        return path_ / name;
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        std::ifstream file(path_ / name, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }

private:
    std::filesystem::path path_;
};

/// Each finding as "file:line:column code: message / hint".
inline std::vector<std::string> told(const std::vector<Finding>& findings) {
    std::vector<std::string> lines;
    lines.reserve(findings.size());
    for (const Finding& finding : findings) {
        lines.push_back(finding.file + ":" + std::to_string(finding.line) + ":" + std::to_string(finding.column) + " " +
                        finding.code + ": " + finding.message + " / " + finding.hint);
    }
    return lines;
}

template <class T>
std::vector<std::string> told(const Result<T>& result) {
    return result ? std::vector<std::string>{} : told(result.error().findings);
}

inline std::string repeated(std::string_view part, int times) {
    std::string text;
    for (int count = 0; count < times; ++count) text += part;
    return text;
}

}  // namespace mobwright::load
