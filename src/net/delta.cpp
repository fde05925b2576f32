#include "net/delta.hpp"

#include <concepts>

namespace mobwright::net {
namespace {

/// No actor has a longer list.
constexpr std::size_t most_entries = 0xFFFF;

/// A record is a mask of the fields that changed, and each of those. A number is its difference, which may wrap.
class DeltaWriter {
public:
    DeltaWriter(base::Writer& out, record::Encoder whole) : out_(out), whole_(whole) {}

    template <record::HasFields Record>
    void put(const Record& before, const Record& after) {
        std::uint64_t mask = 0;
        record::for_each_field<Record>([&](const auto& field) {
            if (before.*field.member != after.*field.member) mask |= record::bit_of(field);
        });
        out_.varint(mask);
        record::for_each_field<Record>([&](const auto& field) {
            if ((mask & record::bit_of(field)) != 0) put(before.*field.member, after.*field.member);
        });
    }

    /// Its new length, and each entry that changed after its position from 1, and then a zero.
    template <class Item>
    void put(const std::vector<Item>& before, const std::vector<Item>& after) {
        out_.varint(after.size());
        for (std::size_t at = 0; at < after.size(); ++at) {
            if (at < before.size() && before[at] == after[at]) continue;
            out_.varint(at + 1);
            put(at < before.size() ? before[at] : Item{}, after[at]);
        }
        out_.varint(0);
    }

    void put(Number before, Number after) {
        out_.signed_varint(static_cast<std::int64_t>(static_cast<std::uint64_t>(after.millionths()) -
                                                     static_cast<std::uint64_t>(before.millionths())));
    }

    void put(std::uint32_t before, std::uint32_t after) {
        out_.signed_varint(static_cast<std::int32_t>(after - before));
    }

    void put(const Point& before, const Point& after) {
        put(before.x, after.x);
        put(before.y, after.y);
        put(before.z, after.z);
    }

    /// A whole record leaves out a deadline that is not set, so the encoder has no form for one.
    void put(record::Deadline /*before*/, record::Deadline after) {
        out_.varint(after ? 1 : 0);
        if (after) whole_.put(after);
    }

    template <class Leaf>
    void put(const Leaf& /*before*/, const Leaf& after) {
        whole_.put(after);
    }

private:
    base::Writer& out_;
    record::Encoder whole_;
};

class DeltaReader {
public:
    DeltaReader(base::Reader& in, record::Decoder whole) : in_(in), whole_(whole) {}

    template <record::HasFields Record>
    void get(Record& record) {
        std::uint64_t mask = in_.varint();
        record::for_each_field<Record>([&](const auto& field) {
            if ((mask & record::bit_of(field)) != 0) get(record.*field.member);
            mask &= ~record::bit_of(field);
        });
        if (mask != 0) in_.fail();
    }

    template <class Item>
    void get(std::vector<Item>& items) {
        // Each new entry takes at least a byte.
        items.resize(static_cast<std::size_t>(in_.bounded(std::min(most_entries, items.size() + in_.rest().size()))));
        while (const auto position = static_cast<std::size_t>(in_.bounded(items.size()))) get(items[position - 1]);
    }

    void get(Number& number) {
        number = base::micro(static_cast<std::int64_t>(static_cast<std::uint64_t>(number.millionths()) +
                                                       static_cast<std::uint64_t>(in_.signed_varint())));
    }

    void get(std::uint32_t& whole) { whole += static_cast<std::uint32_t>(in_.signed_varint()); }

    void get(Point& point) {
        get(point.x);
        get(point.y);
        get(point.z);
    }

    void get(record::Deadline& deadline) {
        deadline = {};
        if (in_.bounded(1) == 1) whole_.get(deadline);
    }

    template <class Leaf>
    void get(Leaf& leaf) {
        whole_.get(leaf);
    }

private:
    base::Reader& in_;
    record::Decoder whole_;
};

}  // namespace

void put_delta(base::Writer& out, Lexicon& lexicon, Tick now, record::Actor& known, const Point& drift,
               const record::Actor& actor) {
    known.body.at = known.body.at + drift;
    DeltaWriter(out, lexicon.encoder(out, now)).put(known, actor);
    known = actor;
}

void get_delta(base::Reader& in, const Lexicon& lexicon, Tick now, record::Actor& known, const Point& drift) {
    known.body.at = known.body.at + drift;
    DeltaReader(in, {in, lexicon.table(), now}).get(known);
}

}  // namespace mobwright::net
