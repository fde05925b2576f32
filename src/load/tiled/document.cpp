#include "load/tiled/document.hpp"

#include <limits>
#include <system_error>
#include <utility>

#include "load/decimal.hpp"
#include "load/files.hpp"

namespace mobwright::load::tiled {

Result<Document> read_document(const std::filesystem::path& path, std::string name, std::string_view tag) {
    auto text = read_text(path, std::move(name));
    if (!text) return text.error();
    const auto other = [&](content::Span span, const std::string& because) {
        return Error{{text->error(span, "bad_map", "this is not a Tiled " + std::string{tag} + because,
                                  "name a " + std::string{tag} + " that Tiled saved as XML or JSON")}};
    };
    const std::size_t first = text->view().find_first_not_of(" \t\n");
    if (first == std::string_view::npos) return other(text->span(0), ": the file is empty");
    const char opening = text->view()[first];
    if (opening != '<' && opening != '{') return other(text->span(first), ": it is neither XML nor JSON");

    auto root = opening == '<' ? parse_xml(*text) : parse_json(*text);
    if (!root) return root.error();
    if (root->tag == "unknown" && tag == "tileset") root->tag = tag;
    if (root->tag != tag) return other(root->span, root->tag == "unknown" ? "" : " but a " + quote(root->tag));
    return Document{path, std::move(*text), std::move(*root)};
}

Scope Scope::within(const std::string& part) const {
    Scope inner = *this;
    inner.subject_ += (subject_.empty() ? "" : ", ") + part;
    return inner;
}

void Scope::error(const Element& element, const std::string& message, std::string hint) const {
    if (hint.empty()) hint = "correct it, or save the file again from Tiled";
    findings_->push_back(document_->text.error(
        element.span, "bad_map", subject_.empty() ? message : subject_ + ": " + message, std::move(hint)));
}

void Scope::warning(const Element& element, const std::string& message, std::string hint) const {
    error(element, message, std::move(hint));
    findings_->back().severity = Severity::warning;
}

std::int64_t Scope::whole(const Element& element, std::string_view attribute, std::int64_t least, std::int64_t most,
                          std::optional<std::int64_t> otherwise) const {
    const std::string* written = element.find(attribute);
    if (written == nullptr) {
        if (!otherwise) error(element, quote(attribute) + " is missing");
        return otherwise.value_or(least);
    }
    const auto number = parse_decimal(*written);
    if (number && *number >= least && *number <= most && number->millionths() % Number::scale == 0) {
        return number->millionths() / Number::scale;
    }
    error(element, quote(attribute) + " must be a whole number from " + std::to_string(least) + " to " +
                       std::to_string(most) + ", not " + quote(*written));
    return otherwise.value_or(least);
}

std::uint32_t Scope::count(const Element& element, std::string_view attribute) const {
    return static_cast<std::uint32_t>(whole(element, attribute, 0, std::numeric_limits<std::uint32_t>::max(), 0));
}

double Scope::real(const Element& element, std::string_view attribute) const {
    const std::string* written = element.find(attribute);
    if (written == nullptr) return 0;
    if (const auto number = parse_decimal(*written)) return number->to_double();
    error(element, quote(attribute) + " must be a number such as 12.5, not " + quote(*written));
    return 0;
}

bool Scope::has_file(std::string_view written) const {
    std::error_code unknown;
    return std::filesystem::is_regular_file(document_->path.parent_path() / to_path(written), unknown);
}

std::optional<Document> Scope::read(std::string_view written, std::string_view tag) const {
    const auto name = (to_path(document_->text.name()).parent_path() / to_path(written)).lexically_normal();
    auto document = read_document(document_->path.parent_path() / to_path(written), to_text(name), tag);
    if (document) return std::move(*document);
    findings_->insert(findings_->end(), document.error().findings.begin(), document.error().findings.end());
    return std::nullopt;
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 80;
    const std::string_view start = text.substr(0, longest);
    return "'" + std::string{start.substr(0, find_invalid_utf8(start))} + (text.size() > longest ? "...'" : "'");
}

}  // namespace mobwright::load::tiled
