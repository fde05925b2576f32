#include "cli/reply.hpp"

#include <string_view>
#include <utility>

namespace mobwright::cli {
namespace {

constexpr std::string_view usage_code = "usage";

void write_finding(Json& json, const Finding& finding) {
    json.open_object()
        .field("severity", std::string_view{finding.severity == Severity::error ? "error" : "warning"})
        .field("code", finding.code)
        .field("file", finding.file)
        .field("line", finding.line)
        .field("column", finding.column)
        .field("message", finding.message)
        .field("hint", finding.hint)
        .list("states", finding.states)
        .list("difficulties", finding.difficulties)
        .close_object();
}

}  // namespace

void Reply::add(std::span<const Finding> more) {
    for (const Finding& finding : more) {
        findings.push_back(finding);
        if (finding.severity == Severity::error) exit = Exit::refused;
    }
}

Reply refusal(const Error& error, Format format) {
    Json json;
    if (format == Format::json) {
        write_findings(json.open_object(), error.findings);
        json.close_object().end_line();
    }
    return {.output = json.take(),
            .findings = error.findings,
            .exit = error.code() == usage_code ? Exit::wrong_usage : Exit::refused};
}

Error usage_error(std::string message, std::string hint) {
    return file_error({}, std::string{usage_code}, std::move(message), std::move(hint));
}

Error interruption(std::string message, std::string hint) {
    return file_error({}, "interrupted", std::move(message), std::move(hint));
}

Error naming(const std::filesystem::path& file, Error error) {
    for (Finding& finding : error.findings) {
        if (finding.file.empty()) finding.file = file.string();
    }
    return error;
}

std::vector<Finding> naming(const std::filesystem::path& file, std::span<const Finding> findings) {
    return naming(file, Error{{findings.begin(), findings.end()}}).findings;
}

void write_findings(Json& json, std::span<const Finding> findings, std::string_view key) {
    json.list(key, findings, write_finding);
}

}  // namespace mobwright::cli
