// Records to bytes and back. A record is a mask of the fields that differ from their defaults, and then each of those.
// docs/formats.md has the details.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "record/flat.hpp"

namespace mobwright::record {

/// Times are written from `origin`.
class Encoder {
public:
    Encoder(base::Writer& out, NamesUsed& names, Tick origin) : out_(out), names_(names), origin_(origin) {}

    template <HasFields Record>
        requires(!Flat<Record>)
    void put(const Record& record) {
        const std::uint64_t mask = mask_of(record);
        out_.varint(mask);
        for_each_field<Record>([&](const auto& field) {
            if ((mask & bit_of(field)) != 0) put(record.*field.member);
        });
    }

    /// Likewise for a record whose fields lie apart, given in their order. A null one has its default.
    template <HasFields Record, class... Part>
    void put_parts(const Part*... parts) {
        static_assert(sizeof...(Part) == std::tuple_size_v<decltype(Record::fields())>);
        const auto mask = [&](const auto&... field) { return ((parts != nullptr ? bit_of(field) : 0) | ...); };
        out_.varint(std::apply(mask, fields_of<Record>));
        ((parts != nullptr ? put(*parts) : void()), ...);
    }

    template <class List>
        requires requires(const List& items) { items.begin() != items.end(); }
    void put(const List& items) {
        out_.varint(items.size());
        for (const auto& item : items) put(static_cast<const typename List::value_type&>(item));
    }

    template <Flat Value>
    MOBWRIGHT_FLAT void put(const Value& value) {
        FlatEncoder flat{out_.begin_run(most_varints<Value>()), names_, origin_};
        flat.put(value);
        out_.end_run(flat.out);
    }

    void put(const std::string& text) { out_.text(text); }
    void put(const std::vector<std::byte>& bytes) { out_.block(bytes); }

private:
    base::Writer& out_;
    NamesUsed& names_;
    Tick origin_;
};

/// Whatever is out of range fails the reader.
class Decoder {
public:
    /// An entry of one byte can take a hundred in memory.
    static constexpr std::size_t longest_in_a_file = 4'000'000;

    Decoder(base::Reader& in, const NameTable& names, Tick origin, std::size_t longest_list = longest_in_a_file)
        : in_(in), names_(names), origin_(origin), longest_list_(longest_list) {}

    /// Why a file is refused, if the reader failed at a list that is too long.
    [[nodiscard]] std::optional<Error> past_limit() const {
        if (!overlong_) return std::nullopt;
        return base::error("limit", "a list in this file passes the limit of 4,000,000 entries", "use another copy");
    }

    /// The record has its defaults to begin with. It gives the mask of the fields that it has read.
    template <HasFields Record>
        requires(!Flat<Record>)
    std::uint64_t get(Record& record) {
        const std::uint64_t mask = in_.varint();
        if ((mask & ~every_bit_of<Record>) != 0) in_.fail();
        for_each_field<Record>([&](const auto& field) {
            if ((mask & bit_of(field)) != 0) get(record.*field.member);
        });
        return mask;
    }

    template <class Item>
    void get(std::vector<Item>& items) {
        std::size_t left = in_.count();
        if (left > longest_list_) {
            overlong_ = true;
            in_.fail();
        }
        for (; left > 0 && !in_.failed(); --left) get(items.emplace_back());
    }

    template <Flat Value>
    MOBWRIGHT_FLAT void get(Value& value) {
        constexpr std::size_t varints = most_varints<Value>();
        // Near the end it reads from a copy, and fails if it has run on into the zeros.
        std::array<std::byte, varints * base::longest_varint> padded;
        const base::Bytes rest = in_.rest();
        if (rest.size() < padded.size()) [[unlikely]]
            std::fill(std::ranges::copy(rest, padded.begin()).out, padded.end(), std::byte{});
        const std::byte* const first = rest.size() < padded.size() ? padded.data() : rest.data();
        FlatDecoder flat{{first}, names_, origin_};
        flat.get(value);
        in_.pass(flat.in, first);
    }

    void get(std::string& text) {
        text = in_.text();
        if (!base::is_utf8(text)) in_.fail();
    }

    void get(std::vector<std::byte>& bytes) {
        const base::Bytes block = in_.block();
        bytes.assign(block.begin(), block.end());
    }

private:
    base::Reader& in_;
    const NameTable& names_;
    Tick origin_;
    std::size_t longest_list_;
    bool overlong_ = false;
};

}  // namespace mobwright::record
