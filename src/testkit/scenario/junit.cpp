#include "testkit/scenario/junit.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

namespace mobwright::testkit {
namespace {

/// XML 1.0 has no way to write most control characters.
std::string for_xml(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t'; }, '?');
    return text;
}

}  // namespace

std::string to_junit(std::span<const ScenarioResult> results, std::string_view suite) {
    pugi::xml_document document;
    pugi::xml_node tests = document.append_child("testsuites").append_child("testsuite");
    const std::string name = for_xml(std::string(suite));
    double seconds = 0;
    unsigned failures = 0;
    for (const ScenarioResult& result : results) {
        pugi::xml_node test = tests.append_child("testcase");
        test.append_attribute("classname") = name.c_str();
        test.append_attribute("name") =
            for_xml(result.title.empty() ? result.name : result.name + ": " + result.title).c_str();
        test.append_attribute("time") = std::to_string(result.seconds).c_str();
        seconds += result.seconds;
        if (result.passed()) continue;
        ++failures;
        pugi::xml_node failure = test.append_child("failure");
        failure.append_attribute("type") = result.failures.front().code.c_str();
        failure.append_attribute("message") = for_xml(result.failures.front().message).c_str();
        failure.text() = for_xml(to_string(result)).c_str();
    }
    tests.append_attribute("name") = name.c_str();
    tests.append_attribute("tests") = static_cast<unsigned>(results.size());
    tests.append_attribute("failures") = failures;
    tests.append_attribute("errors") = 0;
    tests.append_attribute("time") = std::to_string(seconds).c_str();
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace mobwright::testkit
