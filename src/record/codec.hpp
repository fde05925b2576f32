// Records to bytes and back. A record is a mask of the fields that differ from their defaults, and then each of those.
// docs/formats.md has the details.
#pragma once

#include <concepts>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "record/actor.hpp"
#include "record/name_table.hpp"

namespace mobwright::record {

/// Times are written from `origin`.
class Encoder {
public:
    Encoder(base::Writer& out, NamesUsed& names, Tick origin) : out_(out), names_(names), origin_(origin) {}

    template <HasFields Record>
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

    template <class Whole>
        requires std::unsigned_integral<Whole> || std::is_enum_v<Whole>
    void put(Whole whole) {
        out_.varint(static_cast<std::uint64_t>(whole));
    }

    template <base::Family family>
    void put(base::Id<family> id) {
        out_.varint(id ? names_.number(family, id.index) : 0);
    }

    void put(Name name) { out_.varint(name ? names_.number(base::Family::word, name.index) : 0); }
    void put(std::int64_t whole) { out_.signed_varint(whole); }
    void put(Moment moment) { out_.signed_varint(moment.tick - origin_); }
    void put(const std::string& text) { out_.text(text); }
    void put(const std::vector<std::byte>& bytes) { out_.block(bytes); }

    /// Most are whole, and those are short.
    MOBWRIGHT_INLINE void put(Number number) {
        const std::int64_t whole = number.millionths() / Number::scale;
        const std::uint64_t exact = base::zigzag(number.millionths());
        if (whole * Number::scale == number.millionths()) return out_.varint(base::zigzag(whole) << 1);
        if (exact >> 63 == 0) return out_.varint(exact << 1 | 1);
        out_.varint(1);
        out_.varint(exact);
    }

    void put(ActorId id) {
        out_.varint(base::issuer_of(id));
        out_.varint(base::serial_of(id));
    }

    void put(Ref ref) {
        put(ref.id());
        out_.varint(ref.life());
    }

    void put(const Point& point) {
        put(point.x);
        put(point.y);
        put(point.z);
    }

    void put(Deadline deadline) {
        out_.varint(deadline.runs() ? deadline.order() + 1U : 0);
        out_.signed_varint(deadline.runs() ? deadline.tick() - origin_ : deadline.tick());
    }

    void put(const Var& var) {
        put(var.name);
        put(var.owner);
        put(var.type);
        if (var.type == Scalar::name) return put(var.value.name());
        if (var.type == Scalar::actor) return put(var.value.ref());
        put(var.value.number());
    }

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

    template <std::unsigned_integral Whole>
    void get(Whole& whole) {
        whole = static_cast<Whole>(in_.bounded(std::numeric_limits<Whole>::max()));
    }

    template <class Choice>
        requires std::is_enum_v<Choice>
    void get(Choice& choice) {
        choice = static_cast<Choice>(in_.bounded(count_of(Choice{}) - 1));
    }

    template <base::Family family>
    void get(base::Id<family>& id) {
        id = base::Id<family>::at(index(family, base::Id<family>::none));
    }

    void get(Name& name) { name.index = index(base::Family::word, 0); }
    void get(std::int64_t& whole) { whole = in_.signed_varint(); }
    void get(Moment& moment) { moment.tick = tick_from(origin_); }

    MOBWRIGHT_INLINE void get(Number& number) {
        const std::uint64_t bits = in_.varint();
        const std::int64_t value = base::unzigzag(bits == 1 ? in_.varint() : bits >> 1);
        number = bits % 2 == 0 ? Number(value) : base::micro(value);
    }

    void get(std::string& text) {
        text = in_.text();
        if (!base::is_utf8(text)) in_.fail();
    }

    void get(std::vector<std::byte>& bytes) {
        const base::Bytes block = in_.block();
        bytes.assign(block.begin(), block.end());
    }

    void get(ActorId& id) {
        const auto issuer = static_cast<std::uint32_t>(in_.bounded(base::last_issuer));
        id = base::make_id(issuer, static_cast<std::uint32_t>(in_.bounded(base::last_serial)));
        if (id && issuer == 0) in_.fail();
    }

    void get(Ref& ref) {
        ActorId id;
        get(id);
        ref = Ref::to(id, static_cast<std::uint16_t>(in_.bounded(0xFFFF)));
        if (bool(id) != (ref.life() != 0)) in_.fail();
    }

    void get(Point& point) {
        get(point.x);
        get(point.y);
        get(point.z);
    }

    void get(Deadline& deadline) {
        const std::uint64_t order = in_.bounded(0x10000);
        deadline = order == 0 ? Deadline::paused_with(tick_from(0))
                              : Deadline::at(tick_from(origin_), static_cast<std::uint16_t>(order - 1));
    }

    void get(Var& var) {
        get(var.name);
        get(var.owner);
        get(var.type);
        if (var.type == Scalar::name) return get_word<Name>(var.value);
        if (var.type == Scalar::actor) return get_word<Ref>(var.value);
        get_word<Number>(var.value);
    }

private:
    template <class Type>
    void get_word(Word& word) {
        Type value;
        get(value);
        word = value;
    }

    std::uint32_t index(base::Family family, std::uint32_t none) {
        const auto& indexes = names_.indexes[static_cast<unsigned>(family)];
        const auto number = static_cast<std::size_t>(in_.bounded(indexes.size()));
        return number == 0 ? none : indexes[number - 1];
    }

    Tick tick_from(Tick origin) {
        const std::int64_t offset = in_.signed_varint();
        if (offset >= -origin && offset <= last_tick) return origin + offset;
        in_.fail();
        return 0;
    }

    base::Reader& in_;
    const NameTable& names_;
    Tick origin_;
    std::size_t longest_list_;
    bool overlong_ = false;
};

}  // namespace mobwright::record
