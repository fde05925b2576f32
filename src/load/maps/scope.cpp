#include "load/maps/scope.hpp"

#include <algorithm>
#include <charconv>
#include <memory>
#include <ranges>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "load/decimal.hpp"
#include "load/files.hpp"

namespace mobwright::load::maps {
namespace {

namespace fs = std::filesystem;

struct Limit {
    std::int64_t most;
    const char* words;
};

constexpr std::int64_t longest_side = 8192;
constexpr std::int64_t most_tiles = std::int64_t{4096} * 4096;
constexpr std::size_t most_findings = 100;

/// In the order of Stock.
constexpr std::array<Limit, 6> limits{{{10'000, "10,000 files"},
                                       {std::int64_t{64} << 20U, "64 MiB of text"},
                                       {most_values, "5,000,000 values"},
                                       {100'000, "100,000 layers"},
                                       {8 * most_tiles, "134,217,728 cells in all its layers"},
                                       {200'000, "200,000 objects"}}};

std::int64_t count_values(const Json& json) {
    std::int64_t count = 1;
    for (const Json& child : json.children) count += count_values(child);
    return count;
}

}  // namespace

std::optional<File> Reading::open(Address address) {
    std::string name = address.origin != nullptr ? address.origin->name_of(address.within) : address.within;
    if (opened_ != nullptr) opened_->insert(to_path(address.within));
    std::error_code unknown;
    const auto size = static_cast<std::int64_t>(fs::file_size(address.path, unknown));
    const auto place = [&] { return Finding{.file = name}; };
    if (!afford(Stock::files, 1, place) || !afford(Stock::bytes, unknown ? 0 : size, place)) return std::nullopt;
    auto text = read_text(address.path, std::move(name));
    if (text) return File{std::move(address), std::move(*text)};
    report(text.error());
    return std::nullopt;
}

Address Reading::locate(const Address& from, std::string_view written) const {
    const fs::path within = (to_path(from.within).parent_path() / to_path(written)).lexically_normal();
    Address beside{from.path.parent_path() / to_path(written), to_text(within), from.origin};
    if (origins_ == nullptr) return beside;
    // What lies outside the folders is no mod's to replace, but a map that was copied from the game still needs it.
    const bool outside = beside.within.starts_with("../");
    std::error_code unknown;
    const bool is_beside = fs::is_regular_file(beside.path, unknown);
    const Origin* holder = !outside ? origins_->holder_of(within) : is_beside ? from.origin : &origins_->game();
    if (holder == nullptr || (holder == from.origin && is_beside)) return beside;
    return {holder->folder / within, std::move(beside.within), holder};
}

std::vector<fs::path> Reading::folders_of(const Address& file) const {
    std::vector<fs::path> folders{file.path.parent_path()};
    if (origins_ == nullptr) return folders;
    for (const Origin& origin : std::views::reverse(origins_->all())) {
        if (&origin != file.origin) folders.push_back((origin.folder / to_path(file.within)).parent_path());
    }
    return folders;
}

void Reading::report(Finding finding) {
    const bool is_error = finding.severity == Severity::error;
    if (stopped_ || (!is_error && findings_.size() - errors_ >= most_findings)) return;
    if (is_error && ++errors_ > most_findings) {
        finding = {.code = "limit",
                   .message = "reading stops at the limit of 100 mistakes in a map",
                   .hint = "correct those, and check it again",
                   .file = std::move(finding.file)};
    }
    stopped_ = finding.code == "limit";
    findings_.push_back(std::move(finding));
}

void Reading::report(const Error& error) {
    for (const Finding& finding : error.findings) report(finding);
}

bool Reading::spend(Stock stock, std::int64_t amount) {
    const auto index = static_cast<std::size_t>(stock);
    if (amount > limits.at(index).most - spent_.at(index)) return false;
    spent_.at(index) += amount;
    return true;
}

void Reading::refuse(Stock stock, Finding place) {
    place.code = "limit";
    place.message += base::join({"the map, with the files that it names, passes the limit of ",
                                 limits.at(static_cast<std::size_t>(stock)).words});
    place.hint = "split it into several maps";
    report(std::move(place));
}

Scope Scope::within(const std::string& part) const {
    Scope inner = *this;
    inner.subject_ += (subject_.empty() ? "" : ", ") + part;
    return inner;
}

Finding Scope::finding(content::Span span, std::string code, const std::string& message, std::string hint) const {
    if (hint.empty()) hint = "correct it, or save the file again from its editor";
    return file_->text.error(span, std::move(code), subject_.empty() ? message : subject_ + ": " + message,
                             std::move(hint));
}

void Scope::error(content::Span span, const std::string& message, std::string hint) const {
    if (!stopped()) reading_->report(finding(span, "bad_map", message, std::move(hint)));
}

void Scope::warning(content::Span span, const std::string& message, std::string hint) const {
    Finding doubt = finding(span, "bad_map", message, std::move(hint));
    doubt.severity = Severity::warning;
    reading_->report(std::move(doubt));
}

bool Scope::afford(content::Span span, Stock stock, std::int64_t amount) const {
    return reading_->afford(stock, amount, [&] { return finding(span, {}, {}, {}); });
}

bool Scope::afford(const Object& object) const {
    const std::int64_t points = std::ssize(object.line);
    const std::int64_t actors = object.is_route() ? points * (object.closed ? 1 : 2) : 1;
    const std::size_t names = object.name.size() + object.kind.size() + object.subject.size();
    const auto weight = weight_of(object.properties) + static_cast<std::int64_t>(names / bytes_in_a_value);
    return afford(object.span, Stock::objects, actors) && afford(object.span, Stock::values, points + actors * weight);
}

bool Scope::fits(content::Span span, std::int64_t width, std::int64_t height) const {
    if (std::max(width, height) <= longest_side && width * height <= most_tiles) return true;
    reading_->report(finding(span, "limit",
                             std::to_string(width) + " by " + std::to_string(height) +
                                 " tiles passes the limit of 8,192 on a side, or of 4,096 by 4,096 in all",
                             "split it into levels"));
    return false;
}

bool Scope::fits_properties(content::Span span, std::size_t count) const {
    if (std::cmp_less_equal(count, most_properties)) return true;
    reading_->report(finding(span, "limit", "it passes the limit of 1,000 properties", "remove some"));
    return false;
}

std::int64_t Scope::whole(content::Span span, std::string_view name, const std::string* written, std::int64_t least,
                          std::int64_t most, std::optional<std::int64_t> otherwise) const {
    if (written == nullptr) {
        if (!otherwise) error(span, quote(name) + " is missing");
        return otherwise.value_or(least);
    }
    const auto value = parse_decimal(base::trimmed(*written));
    if (value && *value >= least && *value <= most && value->millionths() % Number::scale == 0) {
        return value->millionths() / Number::scale;
    }
    error(span, quote(name) + " must be a whole number from " + std::to_string(least) + " to " + std::to_string(most) +
                    ", not " + quote(*written));
    return otherwise.value_or(least);
}

Number Scope::number(content::Span span, std::string_view name, const std::string* written) const {
    if (written == nullptr) return {};
    if (const auto value = parse_decimal(base::trimmed(*written))) return *value;
    error(span, quote(name) + " must be a number such as 12.5, not " + quote(*written));
    return {};
}

bool Scope::has_file(std::string_view written) const {
    std::error_code unknown;
    return fs::is_regular_file(reading_->locate(file_->address, written).path, unknown);
}

std::optional<File> Scope::open(std::string_view written) const {
    return reading_->open(reading_->locate(file_->address, written));
}

std::optional<Json> Scope::json() const {
    auto root = read_json(file_->text, deepest_nesting, most_values);
    if (!root) reading_->report(root.error());
    if (!root || !afford({}, Stock::values, count_values(*root))) return std::nullopt;
    return std::move(*root);
}

std::int64_t weight_of(const content::Node& node, std::size_t outer_name) {
    const std::size_t name = outer_name + node.key.size();
    auto weight = static_cast<std::int64_t>(1 + (name + node.text.size()) / bytes_in_a_value);
    for (const content::Node& child : node.children) weight += weight_of(child, name);
    return weight;
}

std::optional<std::uint32_t> parse_cell(std::string_view cell) {
    if (cell.ends_with(".0")) cell.remove_suffix(2);
    std::uint32_t value = 0;
    const char* const end = std::to_address(cell.end());
    const auto [stop, failure] = std::from_chars(std::to_address(cell.begin()), end, value);
    return failure == std::errc{} && stop == end ? std::optional{value} : std::nullopt;
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 80;
    const std::string_view start = text.substr(0, longest);
    return "'" + std::string{start.substr(0, find_invalid_utf8(start))} + (text.size() > longest ? "...'" : "'");
}

}  // namespace mobwright::load::maps
