#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "load/scratch.hpp"
#include "mobwright/load.hpp"

namespace mobwright::load {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

Result<> write_text(const fs::path& path, std::string_view text) {
    return write_file(path, std::as_bytes(std::span{text}));
}

std::ptrdiff_t entries(const Scratch& folder) { return std::distance(fs::directory_iterator(folder.path()), {}); }

TEST(Files, WhatIsWrittenIsReadBack) {
    const Scratch folder;
    for (const std::size_t size : {3'000'000U, 0U}) {
        const std::vector<std::byte> bytes(size, std::byte{'\r'});
        ASSERT_TRUE(write_file(folder.path() / "a", bytes));
        const auto read = read_file(folder.path() / "a");
        ASSERT_TRUE(read);
        EXPECT_TRUE(*read == bytes);
    }
    EXPECT_EQ(entries(folder), 1);
}

TEST(Files, AWriteThatFailsHalfwayLeavesTheOldFileAndNothingElse) {
    const Scratch folder;
    const fs::path path = folder.write("save", "old");
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    const Result<> result = write_text(path, std::string(200, 'x'));
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_EQ(std::signal(SIGXFSZ, handler), SIG_IGN);

    EXPECT_THAT(told(result), ElementsAre(HasSubstr("unwritable")));
    EXPECT_EQ(folder.read("save"), "old");
    EXPECT_EQ(entries(folder), 1);
}

TEST(Files, WhatAKilledWriterLeftIsClearedAwayButNotALivingWritersWork) {
    const Scratch folder;
    const int living = open(folder.write(".mobwright-0.tmp", "living").c_str(), O_RDONLY);
    ASSERT_EQ(flock(living, LOCK_EX), 0);
    folder.write(".mobwright-1.tmp", "killed");
    EXPECT_TRUE(write_text(folder.path() / "save", "new"));
    close(living);
    EXPECT_EQ(folder.read(".mobwright-0.tmp"), "living");
    EXPECT_EQ(folder.read("save"), "new");
    EXPECT_EQ(entries(folder), 2);
}

TEST(Files, TheModeIsKeptAndALinkIsFollowed) {
    const Scratch folder;
    const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
    fs::permissions(folder.write("deep/save", "old"), mode);
    fs::create_symlink("deep/save", folder.path() / "link");
    fs::create_symlink("deep/later", folder.path() / "dangling");
    ASSERT_TRUE(write_text(folder.path() / "link", "new"));
    ASSERT_TRUE(write_text(folder.path() / "dangling", "made"));
    EXPECT_EQ(folder.read("deep/save") + folder.read("deep/later"), "newmade");
    EXPECT_EQ(fs::status(folder.path() / "deep/save").permissions(), mode);
    EXPECT_TRUE(fs::is_symlink(folder.path() / "link"));
}

TEST(Files, APipeIsWrittenToAndNotReplaced) {
    const Scratch folder;
    const fs::path path = folder.path() / "pipe";
    ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
    const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
    EXPECT_TRUE(write_text(path, "abc"));
    std::array<char, 8> got{};
    EXPECT_EQ(read(reader, got.data(), got.size()), 3);
    close(reader);
    EXPECT_TRUE(fs::is_fifo(path));
}

// So it is with /dev/stdout, when a shell has sent it to a file.
TEST(Files, AnOpenDescriptorIsAddedToAndNotReplaced) {
    const Scratch folder;
    const int held = open(folder.write("log", "before ").c_str(), O_WRONLY | O_APPEND);
    fs::create_symlink("/dev/fd/" + std::to_string(held), folder.path() / "stdout");
    EXPECT_TRUE(write_text(folder.path() / "stdout", "saved"));
    close(held);
    EXPECT_EQ(folder.read("log"), "before saved");
}

TEST(Files, ABadPathSaysWhatToDo) {
    const Scratch folder;
    fs::create_symlink("loop", folder.path() / "loop");
    EXPECT_THAT(told(write_text(folder.path() / "no/save", "x")), ElementsAre(HasSubstr("make its folder first")));
    EXPECT_THAT(told(write_text(folder.path(), "x")), ElementsAre(HasSubstr("name a file in that folder")));
    EXPECT_THAT(told(write_text(folder.path() / "loop", "x")), ElementsAre(HasSubstr("unwritable")));
    EXPECT_THAT(told(read_file(folder.path() / "none")), ElementsAre(HasSubstr("none:0:0 no_file")));
    EXPECT_THAT(told(read_file(folder.path())), ElementsAre(HasSubstr("this is a folder")));
    fs::resize_file(folder.write("huge", ""), std::uintmax_t{1} << 32U);
    EXPECT_THAT(told(read_file(folder.path() / "huge")), ElementsAre(HasSubstr("too_large")));
}

}  // namespace
}  // namespace mobwright::load
