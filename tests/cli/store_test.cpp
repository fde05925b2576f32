#include "server/store.hpp"

#include "cli/command.hpp"
#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using Storing = Command;

Page page(const std::string& shelf, std::size_t size, bool whole) {
    return {shelf, std::vector<std::byte>(size, std::byte{7}), whole};
}

Words listing(const server::Store& store) {
    Words all;
    for (const Page& each : must(store.pages()))
        all.push_back(each.shelf + (each.whole ? "=" : "+") + std::to_string(each.bytes.size()));
    return all;
}

TEST_F(Storing, TidyingDeletesOnlyWhatHasBeenReplaced) {
    server::Store store = must(server::Store::open(path("a.world")));
    must(store.write(std::vector{page("a", 1, true), page("b", 2, true), page("c", 3, true), page("a", 4, false),
                                 page("b", 5, false), page("a", 6, true), page("c", 0, true), page("a", 7, false)}));
    EXPECT_EQ(listing(store), Words({"a=1", "b=2", "c=3", "a+4", "b+5", "a=6", "c=0", "a+7"}));
    must(store.tidy());
    must(store.write(std::vector{page("c", 8, true)}));
    EXPECT_EQ(listing(store), Words({"b=2", "b+5", "a=6", "a+7", "c=8"}));
}

TEST_F(Storing, AFileThatIsTidiedWhenItAsksStaysBounded) {
    constexpr std::size_t megabyte = 1 << 20;
    server::Store store = must(server::Store::open(path("a.world")));
    int tidied = 0;
    for (int tick = 0; tick < 60; ++tick) {
        must(store.write(std::vector{page("a", megabyte, tick % 2 == 0)}));
        if (!store.is_untidy()) continue;
        must(store.tidy());
        ++tidied;
    }
    EXPECT_LT(tidied, 20);
    EXPECT_LT(store.bytes_on_disk(), 16 * megabyte);
}

}  // namespace
}  // namespace mobwright::test
