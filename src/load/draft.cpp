#include "load/draft.hpp"

#include <cstdint>
#include <utility>

#include "load/files.hpp"
#include "load/toml.hpp"

namespace mobwright::load {

void Draft::add_file(const std::string& name) {
    if (auto table = parse(read_text(folder_ / to_path(name), name))) {
        content::merge(source_, std::move(*table), findings_);
    }
}

void Draft::add_text(std::string name, std::string text) {
    if (auto table = parse(std::move(name), std::move(text))) content::merge(source_, std::move(*table), findings_);
}

std::optional<content::Node> Draft::parse(std::string name, std::string text) {
    return parse(Text::decode(std::move(text), std::move(name)));
}

std::optional<content::Node> Draft::parse(Result<Text> text) {
    if (!text) {
        miss(text.error().findings.front());
        return std::nullopt;
    }
    auto table = parse_toml(*text, static_cast<std::uint32_t>(source_.files.size()), findings_);
    if (!table) unparsed_ += text->view();
    source_.files.push_back(text->name());
    texts_[source_.files.back()] = std::move(*text);
    return table;
}

void Draft::miss(Finding finding) {
    findings_.push_back(std::move(finding));
    missed_ = true;
}

bool Draft::may_hide(std::string_view name) const { return missed_ || unparsed_.find(name) != std::string::npos; }

void Draft::read_maps() { maps_.read(folder_, source_, findings_); }

void Draft::annotate(Finding& finding) {
    if (finding.file.empty()) {
        finding.file = to_text(folder_);
        return;
    }
    maps_.name_object(finding);
    const std::filesystem::path path = folder_ / to_path(finding.file);
    if (finding.line != 0 && finding.excerpt.empty()) {
        const auto [text, is_new] = texts_.try_emplace(finding.file);
        if (is_new) {
            if (auto read = read_text(path, finding.file)) text->second = std::move(*read);
        }
        if (const auto& known = text->second) finding.excerpt = known->excerpt(finding.line);
    }
    finding.file = to_text(path);
}

}  // namespace mobwright::load
