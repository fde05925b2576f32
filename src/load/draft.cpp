#include "load/draft.hpp"

#include <cstdint>
#include <system_error>
#include <utility>

#include "load/files.hpp"
#include "load/tiled.hpp"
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

void Draft::read_maps() {
    const content::Node* levels = source_.root.find("level");
    if (levels == nullptr) return;
    for (const content::Node& level : levels->children) {
        const content::Node* path = level.find("map");
        if (path != nullptr && path->type == content::NodeType::text && maps_tried_.insert(path->text).second) {
            read_map(*path);
        }
    }
}

void Draft::read_map(const content::Node& path) {
    const std::filesystem::path file = to_path(path.text);
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(folder_ / file, unknown)) {
        findings_.push_back(content::finding_at(source_, path.span, "no_file", "there is no map '" + path.text + "'",
                                                "give its path from the game's folder, as in \"maps/cave.tmj\""));
        return;
    }
    auto tiled = tiled::read_map(folder_ / file, to_text(file));
    report(tiled ? tiled->warnings : tiled.error().findings);
    if (!tiled) return;

    auto map = tiled::to_content(std::move(*tiled), static_cast<std::uint32_t>(source_.files.size()));
    if (!map) {
        report(map.error().findings);
        return;
    }
    source_.files.push_back(std::exchange(map->path, path.text));
    source_.maps.push_back(std::move(*map));
}

void Draft::annotate(Finding& finding) {
    if (finding.file.empty()) {
        finding.file = to_text(folder_);
        return;
    }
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

void Draft::report(const std::vector<Finding>& findings) {
    findings_.insert(findings_.end(), findings.begin(), findings.end());
}

}  // namespace mobwright::load
