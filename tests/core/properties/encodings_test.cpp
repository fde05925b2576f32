// Bytes and records, there and back. Records are made from their field lists, so a new field is covered by itself.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "core/properties/property.hpp"
#include "record/codec.hpp"
#include "record/world.hpp"

namespace mobwright::property {
namespace {

using record::HasFields;

constexpr std::int64_t names_in_a_family = 200;

const content::NameLists& names() {
    static std::vector<std::string> texts;
    static const content::NameLists lists = [] {
        for (int index = 0; index < names_in_a_family; ++index) texts.push_back(std::to_string(index));
        content::NameLists made;
        for (auto& list : made.lists) list.assign(texts.begin(), texts.end());
        return made;
    }();
    return lists;
}

/// Gives values to records. It leaves some fields at their defaults, unless it is told to fill them all.
struct Filler {
    Tick now = 0;
    bool every_field = false;

    template <HasFields Record>
    void fill(Record& record) const {
        record::for_each_field<Record>([&](const auto& field) {
            if (every_field || !one_in(3)) fill(record.*field.member);
        });
    }

    template <class Item>
    void fill(std::vector<Item>& items) const {
        items.resize(1 + index_below(3));
        for (Item& item : items) fill(item);
    }

    template <class Whole>
        requires std::integral<Whole> || std::is_enum_v<Whole>
    void fill(Whole& whole) const {
        if constexpr (std::is_enum_v<Whole>) {
            whole = static_cast<Whole>(index_below(record::count_of(Whole{})));
        } else {
            whole = static_cast<Whole>(any_bits());
        }
    }

    template <base::Family family>
    void fill(base::Id<family>& id) const {
        id = base::Id<family>::at(index_below(names_in_a_family));
    }

    static void fill(Name& name) { name.index = static_cast<std::uint32_t>(index_below(names_in_a_family)); }
    static void fill(Number& number) { number = any_number(); }
    static void fill(Point& point) { point = {any_number(), any_number(), any_number()}; }
    void fill(record::Moment& moment) const { moment.tick = any_tick(); }

    static void fill(Ref& ref) {
        const auto up_to = [](std::int64_t last) {
            return static_cast<std::uint32_t>(one_of<std::int64_t>({1, between(1, last), last}));
        };
        const std::uint32_t issuer = up_to(base::last_issuer);
        const ActorId id = base::make_id(issuer, up_to(base::last_serial));
        ref = Ref::to(id, static_cast<std::uint16_t>(up_to(0xFFFF)));
        reached("the last id and life", ref.bits == ~std::uint64_t{0});
    }

    void fill(record::Deadline& deadline) const {
        const auto order = one_of<std::uint16_t>({0, 1, 0xFFFF});
        deadline = one_in(3) ? record::Deadline::paused_with(one_of<Tick>({0, 1, record::last_tick}))
                             : record::Deadline::at(any_tick(), order);
        reached("paused", deadline.paused());
        reached("overdue", deadline.due_by(now - 1));
        reached("after the last tick", deadline.runs() && deadline.tick() > record::last_tick);
    }

    void fill(record::Var& var) const {
        fill(var.name);
        fill(var.owner);
        fill(var.type);
        var.value = var.type == Scalar::name ? any<Name>() : var.type == Scalar::actor ? any<Ref>() : any<Number>();
    }

    template <class Type>
    [[nodiscard]] Word any() const {
        Type value;
        fill(value);
        return value;
    }

    [[nodiscard]] Tick any_tick() const {
        return one_of<Tick>({0, now, now + between(1, 1000), now + record::last_tick});
    }
};

template <class Record>
std::vector<std::byte> encoded(const Record& record, Tick now) {
    record::NamesUsed used(names());
    base::Writer body;
    record::Encoder(body, used, now).put(record);
    base::Writer file;
    used.write(file);
    file.raw(body.bytes());
    return std::move(file).take();
}

template <class Record>
std::optional<Record> decoded(base::Bytes bytes, Tick now) {
    base::Reader in(bytes);
    record::NameTable table = record::NameTable::read(in);
    for (unsigned family = 0; family < base::family_count; ++family) {
        const auto& known = names().lists[family];
        for (std::uint32_t& index : table.indexes[family]) {
            const auto found = std::ranges::find(known, table.names.lists[family][index]);
            index = found == known.end() ? 0 : static_cast<std::uint32_t>(found - known.begin());
        }
    }
    Record record;
    record::Decoder(in, table, now).get(record);
    return in.finished() ? std::optional(record) : std::nullopt;
}

template <class Record>
void go_there_and_back() {
    const Filler filler{one_of<Tick>({0, between(1, 100'000), record::last_tick}), one_in(4)};
    Record record;
    filler.fill(record);
    const std::vector<std::byte> bytes = encoded(record, filler.now);
    RC_ASSERT(bool(decoded<Record>(bytes, filler.now) == record));
    RC_ASSERT(!decoded<Record>(std::span(bytes).first(index_below(bytes.size())), filler.now).has_value());
    reached("every field", filler.every_field);
}

TEST(EncodingProperty, RecordsComeBackWholeAndACutOneIsRefused) {
    check(200, {"every field", "the last id and life", "paused", "overdue", "after the last tick"},
          go_there_and_back<record::Actor>);
    check(50, {"every field"}, go_there_and_back<record::World>);
    check(50, {"every field"}, go_there_and_back<record::Level>);
}

TEST(EncodingProperty, AnAlteredRecordIsRefusedOrIsAnotherSoundOne) {
    check(200, {"refused", "another"}, [] {
        record::Actor actor;
        Filler{.now = 1000}.fill(actor);
        std::vector<std::byte> bytes = encoded(actor, 1000);
        bytes[index_below(bytes.size())] ^= static_cast<std::byte>(between(1, 255));
        const auto altered = decoded<record::Actor>(bytes, 1000);
        if (!altered) return reached("refused");
        RC_ASSERT(bool(decoded<record::Actor>(encoded(*altered, 1000), 1000) == altered));
        reached("another", altered != actor);
    });
}

TEST(Encoding, RefusesANumberOfMoreThanSixtyFourBits) {
    std::vector<std::byte> bytes(base::longest_varint, std::byte{0xFF});
    for (const unsigned last : {1U, 2U, 0x7FU}) {
        bytes.back() = static_cast<std::byte>(last);
        base::Reader in(bytes);
        EXPECT_EQ(in.varint(), last == 1 ? ~std::uint64_t{0} : 0);
        EXPECT_EQ(in.finished(), last == 1);
    }
}

TEST(EncodingProperty, BytesComeBackAndTheirHashSeesAnyChangedByte) {
    check(1000, {"ten bytes", "the least integer", "no text", "a length of two bytes"}, [] {
        const std::uint64_t bits = any_bits();
        const auto whole = static_cast<std::int64_t>(one_in(2) ? any_bits() : ~any_bits() << between(0, 63));
        const std::string text(one_of<std::size_t>({0, 1, 127, 128, 300}), static_cast<char>(between(-128, 127)));
        base::Writer out;
        out.varint(bits);
        reached("ten bytes", out.bytes().size() == 10);
        out.signed_varint(whole);
        out.text(text);
        out.fixed(bits);
        std::vector<std::byte> bytes = std::move(out).take();

        const auto reads_back = [&](std::size_t size) {
            base::Reader in({bytes.data(), size});
            const bool same = in.varint() == bits && in.signed_varint() == whole && in.text() == text;
            return same && in.fixed() == bits && in.finished();
        };
        RC_ASSERT(reads_back(bytes.size()));
        RC_ASSERT(!reads_back(index_below(bytes.size())));

        const std::uint64_t hash = base::hash_of(bytes);
        bytes[index_below(bytes.size())] ^= static_cast<std::byte>(between(1, 255));
        RC_ASSERT(base::hash_of(bytes) != hash);
        reached("the least integer", whole == std::numeric_limits<std::int64_t>::min());
        reached(text.empty() ? "no text" : "a length of two bytes", text.empty() || text.size() == 128);
    });
}

struct Anything {
    template <class Type>
    operator Type() const;
};

/// The most initialisers that the aggregate takes.
template <class Aggregate, class... Given>
constexpr std::size_t count_members() {
    if constexpr (requires { Aggregate{Given{}..., Anything{}}; }) {
        return count_members<Aggregate, Given..., Anything>();
    } else {
        return sizeof...(Given);
    }
}

/// Adds what is wrong with the field lists in and below the value.
template <class Type>
void find_faults(const Type& value, const std::string& path, std::vector<std::string>& faults) {
    if constexpr (HasFields<Type>) {
        std::set<const void*> members;
        std::set<std::string_view> listed;
        unsigned last = 0;
        record::for_each_field<Type>([&](const auto& field) {
            const std::string name = path + "." + std::string(field.name);
            if (!members.insert(&(value.*field.member)).second || !listed.insert(field.name).second)
                faults.push_back(name + " is listed twice");
            if (std::exchange(last, field.number) >= field.number) faults.push_back(name + " is out of order");
            find_faults(value.*field.member, name, faults);
        });
        if (members.size() != count_members<Type>()) faults.push_back(path + " has a member that is not listed");
    } else if constexpr (requires { value.capacity(); }) {
        find_faults(typename Type::value_type{}, path, faults);
    }
}

template <class Record>
std::vector<std::string> faults_of() {
    std::vector<std::string> faults;
    find_faults(Record{}, "record", faults);
    return faults;
}

TEST(FieldLists, HoldEveryMemberOnceAndInOrder) {
    const std::vector<std::string> none;
    EXPECT_EQ(faults_of<record::Actor>(), none);
    EXPECT_EQ(faults_of<record::World>(), none);
    EXPECT_EQ(faults_of<record::Level>(), none);
    EXPECT_EQ(count_members<record::Var>(), 4U) << "a Var has no field list: change the codec, and Filler above";
}

struct Slipshod {
    Point listed{};
    Number forgotten{};

    static constexpr auto fields() {
        return std::tuple{record::field(2, "listed", &Slipshod::listed), record::field(1, "again", &Slipshod::listed)};
    }
};

struct Holder {
    std::vector<Slipshod> parts{};

    static constexpr auto fields() { return std::tuple{record::field(1, "parts", &Holder::parts)}; }
};

TEST(FieldLists, ASlipIsFound) {
    const std::vector<std::string> expected{"record.parts.again is listed twice", "record.parts.again is out of order",
                                            "record.parts has a member that is not listed"};
    EXPECT_EQ(faults_of<Holder>(), expected);
}

}  // namespace
}  // namespace mobwright::property
