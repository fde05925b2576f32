// The encoding of values and records that hold no list or text, and have up to seven fields. Each is a bounded run of
// varints, so there is room for all of it or none, and that is checked once. docs/formats.md has the details.
#pragma once

#include <concepts>
#include <limits>
#include <type_traits>

#include "base/varint.hpp"
#include "record/actor.hpp"
#include "record/name_table.hpp"

namespace mobwright::record {

template <class Type>
concept Flat = std::is_trivially_copyable_v<Type> && !requires(const Type& list) { list.begin(); } &&
               (!HasFields<Type> || every_bit_of<Type> < 0x80);

template <Flat Type>
constexpr std::size_t most_varints() {
    if constexpr (HasFields<Type>) {
        const auto sum = []<class... Member>(const Field<Type, Member>&... /*each*/) {
            return (most_varints<Member>() + ...);
        };
        return 1 + std::apply(sum, fields_of<Type>);
    } else {
        // A point takes up to 6, a var as many, and a reference 3.
        return sizeof(Type) > 8 ? 6 : sizeof(Type) == 8 ? 3 : 1;
    }
}

/// Times are written from `origin`.
struct FlatEncoder {
    base::VarintWriter out;
    NamesUsed& names;
    Tick origin;

    template <HasFields Record>
    MOBWRIGHT_INLINE void put(const Record& record) {
        // Its mask is one byte, which is filled in afterwards.
        static_assert(Flat<Record>);
        std::byte* const first = out.at++;
        std::uint64_t mask = 0;
        for_each_changed_field(record, [&](const auto& field) MOBWRIGHT_INLINE_LAMBDA {
            mask |= bit_of(field);
            put(record.*field.member);
        });
        *first = static_cast<std::byte>(mask);
    }

    template <class Whole>
        requires std::unsigned_integral<Whole> || std::is_enum_v<Whole>
    MOBWRIGHT_INLINE void put(Whole whole) {
        out.varint(static_cast<std::uint64_t>(whole));
    }

    template <base::Family family>
    MOBWRIGHT_INLINE void put(base::Id<family> id) {
        out.varint(id ? names.number(family, id.index) : 0);
    }

    MOBWRIGHT_INLINE void put(Name name) { out.varint(name ? names.number(base::Family::word, name.index) : 0); }
    MOBWRIGHT_INLINE void put(std::int64_t whole) { out.varint(base::zigzag(whole)); }
    MOBWRIGHT_INLINE void put(Moment moment) { put(std::int64_t{moment.tick - origin}); }

    /// Most are whole, and those are short.
    MOBWRIGHT_INLINE void put(Number number) {
        const std::int64_t whole = number.millionths() / Number::scale;
        const std::uint64_t exact = base::zigzag(number.millionths());
        std::uint64_t bits = base::zigzag(whole) << 1;
        if (whole * Number::scale != number.millionths()) {
            if (exact >> 63 != 0) out.varint(1);
            bits = exact >> 63 != 0 ? exact : exact << 1 | 1;
        }
        out.varint(bits);
    }

    MOBWRIGHT_INLINE void put(ActorId id) {
        out.varint(base::issuer_of(id));
        out.varint(base::serial_of(id));
    }

    MOBWRIGHT_INLINE void put(Ref ref) {
        put(ref.id());
        out.varint(ref.life());
    }

    MOBWRIGHT_INLINE void put(const Point& point) {
        put(point.x);
        put(point.y);
        put(point.z);
    }

    MOBWRIGHT_INLINE void put(Deadline deadline) {
        out.varint(deadline.runs() ? deadline.order() + 1U : 0);
        put(std::int64_t{deadline.runs() ? deadline.tick() - origin : deadline.tick()});
    }

    MOBWRIGHT_INLINE void put(const Var& var) {
        put(var.name);
        put(var.owner);
        put(var.type);
        if (var.type == Scalar::name) return put(var.value.name());
        if (var.type == Scalar::actor) return put(var.value.ref());
        put(var.value.number());
    }
};

/// Whatever is out of range fails the reader.
struct FlatDecoder {
    base::VarintReader in;
    const NameTable& names;
    Tick origin;

    /// The record has its defaults to begin with.
    template <HasFields Record>
    MOBWRIGHT_INLINE void get(Record& record) {
        const std::uint64_t mask = in.varint();
        if ((mask & ~every_bit_of<Record>) != 0) in.fail();
        for_each_field<Record>([&](const auto& field) MOBWRIGHT_INLINE_LAMBDA {
            if ((mask & bit_of(field)) != 0) get(record.*field.member);
        });
    }

    template <std::unsigned_integral Whole>
    MOBWRIGHT_INLINE void get(Whole& whole) {
        whole = static_cast<Whole>(in.bounded(std::numeric_limits<Whole>::max()));
    }

    template <class Choice>
        requires std::is_enum_v<Choice>
    MOBWRIGHT_INLINE void get(Choice& choice) {
        choice = static_cast<Choice>(in.bounded(count_of(Choice{}) - 1));
    }

    template <base::Family family>
    MOBWRIGHT_INLINE void get(base::Id<family>& id) {
        id = base::Id<family>::at(index(family, base::Id<family>::none));
    }

    MOBWRIGHT_INLINE void get(Name& name) { name.index = index(base::Family::word, 0); }
    MOBWRIGHT_INLINE void get(std::int64_t& whole) { whole = base::unzigzag(in.varint()); }
    MOBWRIGHT_INLINE void get(Moment& moment) { moment.tick = tick_from(origin); }

    MOBWRIGHT_INLINE void get(Number& number) {
        const std::uint64_t bits = in.varint();
        constexpr std::uint64_t large_or_odd = 0xFFFF'FFFF'8000'0001;
        if ((bits & large_or_odd) == 0) [[likely]] {
            number = base::exactly(base::unzigzag(bits >> 1) * Number::scale);
            return;
        }
        const std::int64_t value = base::unzigzag(bits == 1 ? in.varint() : bits >> 1);
        number = bits % 2 == 0 ? Number(value) : base::micro(value);
    }

    MOBWRIGHT_INLINE void get(ActorId& id) {
        const auto issuer = static_cast<std::uint32_t>(in.bounded(base::last_issuer));
        id = base::make_id(issuer, static_cast<std::uint32_t>(in.bounded(base::last_serial)));
        if (id && issuer == 0) in.fail();
    }

    MOBWRIGHT_INLINE void get(Ref& ref) {
        ActorId id;
        get(id);
        ref = Ref::to(id, static_cast<std::uint16_t>(in.bounded(0xFFFF)));
        if (bool(id) != (ref.life() != 0)) in.fail();
    }

    MOBWRIGHT_INLINE void get(Point& point) {
        get(point.x);
        get(point.y);
        get(point.z);
    }

    MOBWRIGHT_INLINE void get(Deadline& deadline) {
        const std::uint64_t order = in.bounded(0x10000);
        deadline = order == 0 ? Deadline::paused_with(tick_from(0))
                              : Deadline::at(tick_from(origin), static_cast<std::uint16_t>(order - 1));
    }

    MOBWRIGHT_INLINE void get(Var& var) {
        get(var.name);
        get(var.owner);
        get(var.type);
        if (var.type == Scalar::name) return get_word<Name>(var.value);
        if (var.type == Scalar::actor) return get_word<Ref>(var.value);
        get_word<Number>(var.value);
    }

    template <class Type>
    MOBWRIGHT_INLINE void get_word(Word& word) {
        Type value;
        get(value);
        word = value;
    }

    MOBWRIGHT_INLINE std::uint32_t index(base::Family family, std::uint32_t none) {
        const auto& indexes = names.indexes[static_cast<unsigned>(family)];
        const auto number = static_cast<std::size_t>(in.bounded(indexes.size()));
        return number == 0 ? none : indexes[number - 1];
    }

    MOBWRIGHT_INLINE Tick tick_from(Tick start) {
        const std::int64_t offset = base::unzigzag(in.varint());
        if (offset >= -start && offset <= last_tick) return start + offset;
        in.fail();
        return 0;
    }
};

}  // namespace mobwright::record
