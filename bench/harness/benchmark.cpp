#include "harness/benchmark.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <exception>
#include <iostream>

#include "cli/json.hpp"

namespace mobwright::bench {
namespace {

std::string as_json(std::span<const Figure> figures) {
    cli::Json json;
    json.open_object();
    for (const Figure& figure : figures) json.field(figure.key, figure.value);
    return json.close_object().end_line().take();
}

std::string as_text(std::span<const Figure> figures) {
    std::string text;
    for (const Figure& figure : figures) {
        const std::string digits = fmt::format(fmt::runtime(figure.value >= 100 ? "{:.0f}" : "{:.3g}"), figure.value);
        text += fmt::format("{:>10}  {}\n", digits, figure.meaning);
    }
    return text;
}

}  // namespace
}  // namespace mobwright::bench

int main(int count, char** words) {
    using namespace mobwright::bench;
    try {
        const auto given = std::span{words, static_cast<std::size_t>(count)}.subspan(1);
        std::vector<std::string> arguments{given.begin(), given.end()};
        const bool json = std::erase(arguments, "--json") > 0;
        const std::vector<Figure> figures = measure(arguments);
        std::cout << (json ? as_json(figures) : as_text(figures)) << std::flush;
        return std::cout ? 0 : 1;
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
