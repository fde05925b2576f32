// Past a limit of docs/limits.md, the refusal names the file and the limit.
#include <gmock/gmock.h>

#include <functional>

#include "base/envelope.hpp"
#include "load/scratch.hpp"
#include "mobwright/mobwright.hpp"
#include "mobwright/testing.hpp"

namespace mobwright::load {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The line, once for each number, which stands in for its "#".
std::string numbered(const std::string& line, int count) {
    const std::size_t mark = line.find('#');
    std::string text;
    for (int number = 0; number < count; ++number)
        text += line.substr(0, mark) + std::to_string(number) + line.substr(mark + 1) + "\n";
    return text;
}

auto refusal(const std::string& file, const std::string& limit) {
    return ElementsAre(AllOf(HasSubstr(file), HasSubstr(limit)));
}

void put(base::Writer& out, std::initializer_list<std::uint64_t> numbers) {
    for (const std::uint64_t number : numbers) out.varint(number);
}

/// A list's count, with that many bytes after it so that the count could be true.
void put_count(base::Writer& out, std::size_t count) {
    out.varint(count);
    out.raw(std::vector<std::byte>(count));
}

/// A save or a character whose one level has a list of this length. docs/formats.md gives the layout.
std::vector<std::byte> with_list(std::string_view noun, std::size_t count) {
    base::Writer names;
    put(names, {8, 0, 0, 0, 0, 0, 0, 1, 1, 'l', 1, 1, 'd'});
    base::Writer body;
    put(body, {0b110, 1, 1, 1, 0b10'0011, 1, 1});
    put_count(body, count);

    base::Writer out = base::begin_file({noun, 1});
    put(out, {1, 0});
    out.fixed(0);
    out.block(names.bytes());
    out.text("game");
    out.fixed(0);
    put(out, {0, 1});
    if (noun == "save") out.fixed(0);
    if (noun == "save") out.varint(0);
    out.varint(0);
    out.block(body.bytes());
    return base::end_file(std::move(out));
}

class Limits : public testing::Test {
protected:
    Limits() { folder.write("game.toml", "[game]\nformat = 1\n"); }

    [[nodiscard]] std::vector<std::string> with(const std::string& tables) const {
        folder.write("more.toml", tables);
        return told(load_game(folder.path()));
    }

    /// It takes no room on the disk.
    fs::path hollow(const std::string& name, std::uintmax_t mebibytes) const {
        fs::path path = folder.write(name, "");
        fs::resize_file(path, (mebibytes << 20U) + 1);
        return path;
    }

    /// A pack with a sound checksum, and no file names.
    [[nodiscard]] std::vector<std::string> with_pack(const std::function<void(base::Writer&)>& write) const {
        base::Writer out = base::begin_file({"pack", 1});
        out.varint(0);
        write(out);
        EXPECT_TRUE(write_file(folder.path() / "forged.pack", base::end_file(std::move(out))));
        return told(load_game(folder.path() / "forged.pack"));
    }

    static void begin_table(base::Writer& out, std::uint64_t children) {
        out.raw(std::vector<std::byte>(10));
        out.varint(children);
    }

    Scratch folder;
};

TEST_F(Limits, OnTheSizeOfFiles) {
    EXPECT_THAT(told(read_file(hollow("huge.save", 1024))), refusal("huge.save", "1024 MiB"));
    hollow("scenarios/huge.toml", 64);
    EXPECT_THAT(told(test_game(folder.path())->at(0).failures), refusal("scenarios/huge.toml", "64 MiB"));
    hollow("mods/big/huge.toml", 64);
    EXPECT_THAT(told(load_game(folder.path(), {{folder.path() / "mods/big"}})), refusal("big/huge.toml", "64 MiB"));
    hollow("huge.toml", 64);
    EXPECT_THAT(with(""), refusal("huge.toml", "64 MiB"));
}

TEST_F(Limits, OnFolders) {
    folder.write(repeated("a/", 32) + "deep.toml", "");
    EXPECT_THAT(with(""), IsEmpty());
    folder.write(repeated("a/", 33) + "deep.toml", "");
    EXPECT_THAT(with(""), refusal("a/a/a", "32 folders deep"));
    fs::remove_all(folder.path() / "a");
    for (int number = 0; number < 9'998; ++number) folder.write(std::to_string(number) + ".toml", "");
    EXPECT_THAT(with(""), IsEmpty());
    folder.write("z.toml", "");
    EXPECT_THAT(with(""), refusal("z.toml", "10,000 files"));
}

TEST_F(Limits, OnTomlBeforeItIsParsed) {
    EXPECT_THAT(with(std::string(4'000'000, '\n')), refusal("more.toml", "4,000,000 lines"));
    EXPECT_THAT(with(repeated("a.b = 1\n", 100'001)), refusal("more.toml", "100,000 headings"));
    EXPECT_THAT(with(repeated("[a.b]\n", 50'001)), refusal("more.toml", "100,000 headings"));
    EXPECT_THAT(with("# " + std::string(1'000'000, ',')), IsEmpty());
    folder.write("half.toml", std::string(500'000, ','));
    EXPECT_THAT(with(std::string(500'000, ',')), refusal("more.toml", "1,000,000 values"));
}

TEST_F(Limits, OnDefinitions) {
    EXPECT_THAT(with(numbered("[effect.e#]", 30'001)), refusal("more.toml", "at most 30000 of [effect]"));
    EXPECT_THAT(with("[kind.a.stats]\n" + numbered("s# = 1", 2001)), refusal("more.toml", "at most 2000 stats"));
    EXPECT_THAT(with("[kind.a.vars]\n" + numbered("v# = 1", 60'001)), refusal("more.toml", "at most 60000 vars"));
    EXPECT_THAT(with("[kind.a.vars]\n" + numbered("v# = 1", 5000) + numbered("[kind.k#]\nextends = 'a'", 5000)),
                refusal("game.toml", "20000000 kinds times"));
}

TEST_F(Limits, OnScripts) {
    EXPECT_THAT(with("kind.a.on.spawn = '" + std::string(200'001, ' ') + "'"), refusal("more.toml", "200,000 bytes"));
    const std::string long_rule = "rule.one = '1" + std::string(100'000, ' ') + "'\n";
    EXPECT_THAT(with(long_rule + numbered("kind.k#.on.spawn = 'let x = one()'", 150)), IsEmpty());
    EXPECT_THAT(with(long_rule + numbered("kind.k#.on.spawn = 'let x = one()'", 170)),
                refusal("more.toml", "16000000 bytes of scripts"));
}

TEST_F(Limits, OnErrors) {
    EXPECT_THAT(with(numbered("key# = 1", 5000)), AllOf(testing::SizeIs(1001), Contains(HasSubstr("1,000 errors"))));
    EXPECT_THAT(with("[kind.a]\ntags = [" + repeated("1e-9, ", 1000) + "]\nabstract = 1979-05-27"),
                Contains(HasSubstr("no dates")));
}

TEST_F(Limits, OnPacks) {
    EXPECT_THAT(with_pack([](base::Writer& out) {
                    out.raw(std::vector<std::byte>(10));
                    put_count(out, 7'000'001);
                }),
                refusal("forged.pack", "7,000,000 values"));
    EXPECT_THAT(with_pack([](base::Writer& out) {
                    for (int depth = 0; depth < 70; ++depth) begin_table(out, 1);
                }),
                refusal("forged.pack", "64 levels"));
    const auto map_of = [](std::uint64_t side) {
        return [side](base::Writer& out) {
            begin_table(out, 0);
            out.varint(1);
            out.text("map");
            put(out, {side, side, 8});
            for (int layer = 0; layer < 8; ++layer) {
                out.text("layer");
                out.varint(side * side);
            }
        };
    };
    EXPECT_THAT(with_pack(map_of(8193)), refusal("forged.pack", "8,192 tiles"));
    EXPECT_THAT(with_pack(map_of(8192)), refusal("forged.pack", "500,000,000 cells"));
}

TEST_F(Limits, OnScenarios) {
    const std::string scenario = "title = 'Many'\nstory = ''\neach = [" + repeated("{ n = 1 }, ", 201) + "]";
    EXPECT_THAT(told(test_scenario(folder.path(), scenario).failures), refusal("scenario.toml:3", "at most 200 rows"));
}

TEST_F(Limits, OnTheListsOfSavesCharactersAndRecordings) {
    const auto too_long = ElementsAre(HasSubstr("4,000,000 entries"));
    for (const char* noun : {"save", "character"}) {
        EXPECT_THAT(told(inspect(with_list(noun, 4'000'001))), too_long);
        EXPECT_THAT(told(inspect(with_list(noun, 4))), ElementsAre(HasSubstr("a level cannot be read")));
    }

    const Content content = *load_game(folder.path());
    base::Writer entries;
    put(entries, {0, 0, 0b100'0000});
    put_count(entries, 4'000'001);
    base::Writer out = base::begin_file({"recording", 1});
    out.varint(1);
    out.block(content.pack());
    out.block(World::create(content)->save());
    out.varint(0);
    out.block(entries.bytes());
    EXPECT_THAT(told(replay(base::end_file(std::move(out)))), too_long);
}

TEST_F(Limits, ACountThatLiesIsDamage) {
    EXPECT_THAT(with_pack([](base::Writer& out) { begin_table(out, std::uint64_t{1} << 60U); }),
                refusal("forged.pack", "malformed"));
}

}  // namespace
}  // namespace mobwright::load
