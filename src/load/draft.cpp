#include "load/draft.hpp"

#include <cstdint>
#include <system_error>
#include <utility>

#include "content/merging.hpp"
#include "load/files.hpp"
#include "load/toml.hpp"

namespace mobwright::load {

content::Node Draft::read_files(std::span<const std::string> names) {
    // All are measured before any is parsed, so that a refusal is quick.
    std::vector<SharedText> texts;
    texts.reserve(names.size());
    for (const std::string& name : names) texts.push_back(read(name));
    std::vector<content::Node> tables;
    for (const SharedText& text : texts) {
        if (auto table = parse(text)) tables.push_back(std::move(*table));
    }
    // In pairs, as merging each into all those before it would take the square of their number.
    for (std::size_t stride = 1; stride < tables.size(); stride *= 2) {
        for (std::size_t at = 0; at + stride < tables.size(); at += 2 * stride)
            content::merge_into(source_, tables[at], std::move(tables[at + stride]), findings_);
    }
    return tables.empty() ? content::Node{} : std::move(tables.front());
}

void Draft::add_text(std::string name, std::string text) {
    if (auto table = parse(std::move(name), std::move(text))) content::merge(source_, std::move(*table), findings_);
}

std::optional<content::Node> Draft::parse(std::string name, std::string text) {
    if (past_limit_ || !within(budget_.add_file(name, text.size()))) return std::nullopt;
    return parse(admit(Text::decode(std::move(text), std::move(name))));
}

std::optional<content::Node> Draft::parse_file(const std::string& name) { return parse(read(name)); }

bool Draft::within(std::optional<Finding> refusal) {
    if (refusal) miss(std::move(*refusal));
    return !past_limit_;
}

Draft::SharedText Draft::admit(Result<Text> text) {
    if (!text) {
        miss(text.error().findings.front());
        return nullptr;
    }
    return within(budget_.add_text(*text)) ? std::make_shared<const Text>(std::move(*text)) : nullptr;
}

Draft::SharedText Draft::read(const std::string& name) {
    if (past_limit_) return nullptr;
    const std::filesystem::path path = origins_.path_of(name);
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    return within(budget_.add_file(name, unknown ? 0 : size)) ? admit(read_text(path, name)) : nullptr;
}

std::optional<content::Node> Draft::parse(const SharedText& text) {
    if (!text || past_limit_) return std::nullopt;
    auto table = parse_toml(*text, static_cast<std::uint32_t>(source_.files.size()), findings_);
    if (!table) unparsed_ += text->view();
    source_.files.push_back(text->name());
    texts_[text->name()] = text;
    return table;
}

void Draft::miss(Finding finding) {
    past_limit_ = past_limit_ || finding.code == "limit";
    findings_.push_back(std::move(finding));
    missed_ = true;
}

bool Draft::may_hide(std::string_view name) const { return missed_ || unparsed_.find(name) != std::string::npos; }

void Draft::read_maps() {
    if (!past_limit_) maps_.read(origins_, source_, findings_);
}

void Draft::annotate(Finding& finding) {
    if (finding.file.empty()) {
        finding.file = to_text(origins_.game().folder);
        return;
    }
    maps_.name_object(finding);
    const std::filesystem::path path = origins_.path_of(finding.file);
    if (finding.line != 0 && finding.excerpt.empty()) {
        const auto [text, is_new] = texts_.try_emplace(finding.file);
        if (is_new) {
            if (auto read = read_text(path, finding.file))
                text->second = std::make_shared<const Text>(std::move(*read));
        }
        if (text->second) finding.excerpt = text->second->excerpt(finding.line);
    }
    finding.file = to_text(path);
}

}  // namespace mobwright::load
