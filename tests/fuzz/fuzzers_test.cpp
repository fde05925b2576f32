// The fuzzers still fit the readers: their seeds are accepted, and changes to them reach the decoders.
#include <gmock/gmock.h>

#include <set>

#include "fuzz/fuzzer.hpp"
#include "fuzz/games.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/stored.hpp"
#include "world/state.hpp"

namespace mobwright::fuzz {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Fuzzers, AcceptTheirSeedsAndRefuseNonsense) {
    for (const Fuzzer& fuzzer : fuzzers()) {
        SCOPED_TRACE(fuzzer.name);
        const Texts seeds = fuzzer.seeds();
        ASSERT_FALSE(seeds.empty());
        for (std::size_t at = 0; at < seeds.size(); ++at) EXPECT_TRUE(fuzzer.run(seeds[at])) << "seed " << at + 1;
        EXPECT_FALSE(fuzzer.run("\nThing -1 ((("));
        EXPECT_NO_THROW(fuzzer.dictionary());
    }
}

TEST(Fuzzers, MakeChangesOfWhichSomeGetPastTheSyntaxAndTheChecksum) {
    for (const Fuzzer& fuzzer : fuzzers()) {
        if (fuzzer.change == nullptr) continue;
        const std::string seed = fuzzer.seeds().front();
        std::set<bool> outcomes;
        for (std::uint64_t change = 0; change < 500 && outcomes.size() < 2; ++change) {
            const std::string changed = fuzzer.change(seed, change);
            if (changed != seed && changed.front() == seed.front()) outcomes.insert(fuzzer.run(changed));
        }
        EXPECT_EQ(outcomes.size(), 2U) << fuzzer.name;
    }
}

TEST(Fuzzers, UnfoldAFileAsItWas) {
    const std::vector<std::byte> pack = games().front().content.pack();
    EXPECT_EQ(unfold(folded_file(text_of(pack))), text_of(pack));
    EXPECT_EQ(unfold("a" + folded_block("b" + folded_block("cd")) + "e"), "a\4b\2cde");
}

TEST(Fuzzers, NoticeABrokenInvariant) {
    World world = must(World::create(games().front().content, {.invariants = true}), "the golden game starts");
    ++world::state_of(world).worker.minted.at(0);
    EXPECT_THAT([&] { check_world(world); }, ThrowsMessage<std::logic_error>(HasSubstr("the invariants hold")));
}

}  // namespace
}  // namespace mobwright::fuzz
