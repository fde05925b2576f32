// What the readers of maps share: their files, their limits, and the means to say what is wrong and where.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "load/json.hpp"
#include "load/maps/atlas.hpp"
#include "load/origins.hpp"
#include "load/text.hpp"

namespace mobwright::load::maps {

/// Deeper files are refused, so that whatever walks them may recurse.
constexpr std::size_t deepest_nesting = 48;
constexpr std::int64_t most_values = 5'000'000;
constexpr std::size_t bytes_in_a_value = 64;
constexpr std::int64_t most_properties = 1000;
/// Bounds every position and length that is a whole number, so that products of two or three cannot overflow.
constexpr std::int64_t furthest = 1'000'000;

/// What a map and the files that it names may use only so much of. A few bytes can claim any amount, so each is
/// counted before it is allocated.
enum class Stock : std::uint8_t { files, bytes, values, layers, cells, objects };

/// Where a file is.
struct Address {
    std::filesystem::path path{};
    std::string within{};            ///< Its path from its origin's folder; with no origin, what findings call it.
    const Origin* origin = nullptr;  ///< Null outside a game.
};

struct File {
    Address address;
    Text text;
};

/// The findings and the counts of one map, with the files that it names.
class Reading {
public:
    Reading() = default;

    /// Within a game, whose mods may replace any file. `opened` gains the path of each from its origin's folder.
    Reading(const Origins& origins, std::set<std::filesystem::path>& opened) : origins_(&origins), opened_(&opened) {}

    /// If it cannot be read, the findings say why.
    std::optional<File> open(Address address);

    /// The file that another names, whether or not it is there.
    [[nodiscard]] Address locate(const Address& from, std::string_view written) const;

    /// The file's own folder, and then the same folder in each other origin, from the last mod to the game.
    [[nodiscard]] std::vector<std::filesystem::path> folders_of(const Address& file) const;

    /// Counts the amount. The first time that a limit is passed, `place` is completed and reported.
    template <class Place>
    bool afford(Stock stock, std::int64_t amount, Place place) {
        if (stopped_) return false;
        if (!spend(stock, amount)) refuse(stock, place());
        return !stopped_;
    }

    void report(Finding finding);
    void report(const Error& error);

    [[nodiscard]] bool failed() const { return errors_ > 0; }

    /// Whether a limit was passed, after which there is no point in going on.
    [[nodiscard]] bool stopped() const { return stopped_; }

    [[nodiscard]] std::vector<Finding> findings() && { return std::move(findings_); }

private:
    bool spend(Stock stock, std::int64_t amount);
    void refuse(Stock stock, Finding place);

    const Origins* origins_ = nullptr;
    std::set<std::filesystem::path>* opened_ = nullptr;
    std::vector<Finding> findings_;
    std::array<std::int64_t, static_cast<std::size_t>(Stock::objects) + 1> spent_{};
    std::size_t errors_ = 0;
    bool stopped_ = false;
};

/// The part of a file that is being read. A bad value becomes a finding, and reading goes on with its default.
class Scope {
public:
    Scope(const File& file, Reading& reading) : file_(&file), reading_(&reading) {}

    /// A scope whose findings also name `part`, such as "layer 'walls'".
    [[nodiscard]] Scope within(const std::string& part) const;

    /// A scope on the whole of another file, in the same reading.
    [[nodiscard]] Scope on(const File& file) const { return {file, *reading_}; }

    [[nodiscard]] const File& file() const { return *file_; }
    [[nodiscard]] Reading& reading() const { return *reading_; }
    [[nodiscard]] const std::string& subject() const { return subject_; }
    [[nodiscard]] bool stopped() const { return reading_->stopped(); }

    void error(content::Span span, const std::string& message, std::string hint = {}) const;
    void warning(content::Span span, const std::string& message, std::string hint) const;

    /// Each of these is false, and has said so, if a limit is passed.
    [[nodiscard]] bool afford(content::Span span, Stock stock, std::int64_t amount) const;
    [[nodiscard]] bool afford(const Object& object) const;
    [[nodiscard]] bool fits(content::Span span, std::int64_t width, std::int64_t height) const;
    [[nodiscard]] bool fits_properties(content::Span span, std::size_t count) const;

    /// The number that is `written` under a name. Null means that it is absent.
    [[nodiscard]] std::int64_t whole(content::Span span, std::string_view name, const std::string* written,
                                     std::int64_t least, std::int64_t most,
                                     std::optional<std::int64_t> otherwise) const;
    [[nodiscard]] Number number(content::Span span, std::string_view name, const std::string* written) const;

    /// Whether a file that this one names, from its own folder, is there.
    [[nodiscard]] bool has_file(std::string_view written) const;

    /// These give nothing once the findings say why.
    [[nodiscard]] std::optional<File> open(std::string_view written) const;
    [[nodiscard]] std::optional<Json> json() const;

private:
    [[nodiscard]] Finding finding(content::Span span, std::string code, const std::string& message,
                                  std::string hint) const;

    const File* file_;
    Reading* reading_;
    std::string subject_;
};

/// How many values a property counts as, where long texts and names count as several.
std::int64_t weight_of(const content::Node& node, std::size_t outer_name = 0);

/// The number in a cell of a layer. A script that writes a map may spell 7 as 7.0.
std::optional<std::uint32_t> parse_cell(std::string_view cell);

/// Text from a file between quotes, cut short if it is long.
std::string quote(std::string_view text);

}  // namespace mobwright::load::maps
