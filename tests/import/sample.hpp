// A tiny world in Stendhal's formats, and a folder to import it in.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "import/stendhal.hpp"

namespace mobwright::test {

/// A temporary folder with the sample in `data/`. A test may change `files` before it imports.
class Sample {
public:
    Sample();
    Sample(const Sample&) = delete;
    Sample& operator=(const Sample&) = delete;
    ~Sample();

    /// Changes the first occurrence, which must exist.
    void replace(const std::string& file, std::string_view old, std::string_view with);
    void write() const;
    /// Writes the files, and imports them into game().
    [[nodiscard]] Result<import::Report> run(const import::Options& options = {}) const;

    [[nodiscard]] std::filesystem::path data() const { return root / "data"; }
    [[nodiscard]] std::filesystem::path game() const { return root / "game"; }

    std::filesystem::path root;
    std::map<std::string, std::string> files;
};

void put(const std::filesystem::path& path, std::string_view contents);
std::string slurp(const std::filesystem::path& path);

}  // namespace mobwright::test
