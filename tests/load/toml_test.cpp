#include <gmock/gmock.h>

#include <string>

#include "load/draft.hpp"
#include "load/scratch.hpp"

namespace mobwright::load {
namespace {

using content::Node;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

Node parsed(const std::string& text) {
    Draft draft;
    draft.add_text("a.toml", text);
    EXPECT_THAT(told(draft.findings()), IsEmpty()) << text;
    return draft.source().root;
}

std::vector<std::string> mistakes(const std::string& text) {
    Draft draft;
    draft.add_text("a.toml", text);
    return told(draft.findings());
}

std::string shown(content::Span span) {
    return std::to_string(span.line) + ":" + std::to_string(span.column) + "+" + std::to_string(span.width);
}

/// Everything in a tree, places too.
std::string shown(const Node& node) {
    std::string text = node.key + "@" + shown(node.key_span) + "=" + node.text + to_string(node.number) + "@" +
                       shown(node.span) + (node.flag ? "!" : "") + "(";
    for (std::size_t at = 0; at < node.text.size(); ++at) text += shown(node.span_of(at, 1)) + " ";
    for (const Node& child : node.children) text += shown(child);
    return text + ")";
}

/// Where a part of the only string in some TOML was written.
std::string place_of(std::string_view part, const std::string& text) {
    const Node string = parsed(text).children.at(0);
    EXPECT_THAT(string.text, HasSubstr(std::string{part}));
    return shown(string.span_of(string.text.find(part), part.size()));
}

std::int64_t millionths(const std::string& written) {
    return parsed("a = " + written).children.at(0).number.millionths();
}

TEST(Toml, KeysAndValuesKnowTheirPlaces) {
    const Node root = parsed("[kind.\"é b\"]\nz = [1, true]\non.hurt = { x = -2.50 }\n");
    const Node& kind = root.children.at(0).children.at(0);
    EXPECT_EQ(kind.key, "é b");
    EXPECT_EQ(shown(kind.key_span), "1:7+5");
    ASSERT_EQ(kind.children.size(), 2U);
    const Node& hurt = kind.children[0].children.at(0);
    EXPECT_EQ(shown(hurt.key_span), "3:4+4");
    EXPECT_EQ(shown(hurt.span), "3:11+13");
    EXPECT_EQ(shown(hurt.children.at(0).span), "3:17+5");
    const Node& list = kind.children[1];
    EXPECT_EQ(shown(list.span), "2:5+9");
    EXPECT_EQ(shown(list.children.at(1).span), "2:9+4");
    EXPECT_TRUE(list.children[1].flag);
    EXPECT_EQ(kind.find("z"), &list);
    EXPECT_EQ(kind.find("y"), nullptr);
}

TEST(Toml, APartOfEveryFormOfStringIsFound) {
    EXPECT_EQ(place_of("bad", R"(a = "x bad")"), "1:8+3");
    EXPECT_EQ(place_of("bad", R"(a = 'x\n bad')"), "1:10+3");
    EXPECT_EQ(place_of("bäd", R"("é" = "日本 bäd")"), "1:11+3");
    EXPECT_EQ(place_of("bad", R"(a = "\"\t\u00e9\u65e5\U0001F40D\\ bad")"), "1:35+3");
    EXPECT_EQ(place_of("bad", R"(a = "x\nbad")"), "1:9+3");
    EXPECT_EQ(place_of("\"bad\"", R"(a = "x \"bad\" y")"), "1:8+7");
    EXPECT_EQ(place_of("bad", "a = \"\"\"bad\n\"\"\""), "1:8+3");
    EXPECT_EQ(place_of("bad", "a = \"\"\"\nbad\"\"\""), "2:1+3");
    EXPECT_EQ(place_of("bad", "a = '''\r\nx\\\r\n\r\n\tbad'''"), "4:2+3");
    EXPECT_EQ(place_of("bad", "a = \"\"\"x \\  \n\n   y bad\"\"\""), "3:6+3");
    EXPECT_EQ(place_of("bad", "a = \"\"\"\\\n  bad\"\"\""), "2:3+3");
    EXPECT_EQ(place_of("bad", "a = \"\"\"\\\n\u00A0 x\nbad\"\"\""), "3:1+3");
    EXPECT_EQ(place_of("bad\"\"", "a = \"\"\"\"\" bad\"\"\"\"\""), "1:11+5");
}

TEST(Toml, ASpanStopsAtTheEndOfItsLine) {
    EXPECT_EQ(place_of("two\nthree", "a = '''\none two\nthree'''"), "2:5+3");
    EXPECT_EQ(shown(parsed("a = 'xy'").children.at(0).span_of(2, 0)), "1:8+1");
    EXPECT_EQ(shown(parsed("a = ''").children.at(0).span_of(9, 9)), "1:6+1");
}

TEST(Toml, NumbersAreExact) {
    EXPECT_EQ(millionths("0.1"), 100'000);
    EXPECT_EQ(millionths("9_000_000_000_000.000001"), 9'000'000'000'000'000'001);
    EXPECT_EQ(millionths("9223372036854.775807"), Number::limit);
    EXPECT_EQ(millionths("-0.0000005"), -1);
    EXPECT_EQ(millionths("0.3333334999"), 333'333);
    EXPECT_EQ(millionths("+25e-1 # remark"), 2'500'000);
    EXPECT_EQ(millionths("1E3"), 1'000'000'000);
    EXPECT_EQ(millionths("0.0e300"), 0);
    EXPECT_EQ(millionths("0xff"), 255'000'000);
}

TEST(Toml, ValuesThatAGameCannotHoldAreAllReported) {
    EXPECT_THAT(mistakes("a = inf\nb = nan\nc = [9223372036855]\nd = -1e20\ne = 2024-01-02\nf = 07:30:00\ng = 1e-9"),
                ElementsAre(StartsWith("a.toml:1:5 out_of_range"), StartsWith("a.toml:2:5 out_of_range"),
                            StartsWith("a.toml:3:6 out_of_range"), StartsWith("a.toml:4:5 out_of_range"),
                            HasSubstr("5:5 wrong_type: a game has no dates"), StartsWith("a.toml:6:5 wrong_type"),
                            HasSubstr("counts as 0")));
}

TEST(Toml, HoweverAFileWasSavedItGivesTheSameTree) {
    const std::string clean = shown(parsed("a = 1\nb = '''\nx\n y'''\n"));
    EXPECT_EQ(shown(parsed("\xEF\xBB\xBF"
                           "a = 1\nb = '''\nx\n y'''\n")),
              clean);
    EXPECT_EQ(shown(parsed("a = 1\r\nb = '''\r\nx\r\n y'''\r\n")), clean);
    EXPECT_EQ(shown(parsed("a = 1\rb = '''\rx\r y'''\r")), clean);
    EXPECT_EQ(shown(parsed("a\t=\t1\nb\t=\t'''\nx\n y'''")), clean);
}

TEST(Toml, TheUsualSlipsAreNamed) {
    using namespace std::string_literals;
    struct Case {
        std::string text;
        std::string place;
        std::string words;
    };
    const std::vector<Case> cases{
        {"\xFF\xFE\x61\0=\0\x31\0"s, "1:1", "UTF-16 / save it again with the encoding UTF-8"},
        {"\0\x61\0=\0\x31"s, "1:1", "UTF-16"},
        {"a = 1\nb = 'caf\xE9'", "2:9", "not UTF-8"},
        {"a = '\xED\xA0\x80'", "1:6", "not UTF-8"},
        {"a = 1\n\0\0\0"s, "2:1", "zero byte"},
        {"a = “rat”", "1:5", "curly quote / type the straight quote"},
        {"a = \"rat”\nb = 1", "1:9", "curly quote cannot close"},
        {"a = \"rat\nb = 1", "1:5", "not closed"},
        {"a = \"rat", "1:5", "not closed"},
        {"a = 1,5", "1:5", "decimal comma"},
        {"a = { b = 0,4, c = 1 }", "1:11", "decimal comma"},
        {"a = .5", "1:5", "a digit on each side"},
        {"a\xC2\xA0= 1", "1:2", "non-breaking space"},
        {"a = −1", "1:5", "minus"},
        {"a = 60s", "1:5", "write \"60s\""},
        {"a = { b = rat }", "1:11", "write \"rat\""},
        {"a = True", "1:5", "write true or false"},
        {"a = \"maps\\cave.tmj\"", "1:11", "backslash twice"},
        {"a = { b = 1,\nc = 2 }", "1:13", "on one line"},
        {"a = 1\na = 2", "2:5", "only once"},
        {"// remark", "1:1", "begins with #"},
        {"```toml\na = 1", "1:1", "code fence"},
        {"<<<<<<< HEAD\n", "1:1", "merge conflict"},
        {"[kind.king cobra]", "1:12", "name with spaces"},
        {"[=a]", "1:2", "not valid TOML"},
    };
    for (const Case& slip : cases) {
        EXPECT_THAT(mistakes(slip.text),
                    ElementsAre(AllOf(StartsWith("a.toml:" + slip.place + " "), HasSubstr(slip.words))))
            << slip.text;
    }
}

TEST(Toml, EachTableWithASyntaxErrorIsReported) {
    EXPECT_THAT(mistakes("[a]\nx = 1,5\n[b]\ny = 2\n[c]\nz = rat\n"),
                ElementsAre(StartsWith("a.toml:2:5"), StartsWith("a.toml:6:5")));
}

TEST(Toml, DeepNestingIsRefused) {
    const std::string key = repeated("a.", 90'000) + "a";
    for (const std::string& text : {key + " = 1", "[" + key + "]", "a = " + repeated("[", 90'000),
                                    "a = " + repeated("{a.a.a.a = ", 200) + "1" + repeated("}", 200)}) {
        EXPECT_THAT(mistakes(text), ElementsAre(HasSubstr("too_deep")));
    }
    EXPECT_EQ(parsed("a = '" + key + "' # " + key).children.at(0).text, key);
}

TEST(Toml, AVeryLongLineKeepsItsColumns) {
    const Node root = parsed("a = [" + repeated("'é',", 50'000) + "]");
    EXPECT_EQ(shown(root.children.at(0).children.at(49'999).span), "1:200002+3");
}

TEST(Source, FilesMergeAndTheFirstOfTwoValuesStays) {
    Draft draft;
    draft.add_text("a.toml", "[kind.rat]\nsize = 1\n[kind.wolf]");
    draft.add_text("b.toml", "[kind.snake]\n[kind.bat]\n[kind.rat]\nage = 3\nsize = 2");
    EXPECT_THAT(told(draft.findings()), ElementsAre(AllOf(StartsWith("b.toml:5:1 duplicate_key: 'kind.rat.size'"),
                                                          HasSubstr("also at a.toml:2"))));
    const Node& kinds = draft.source().root.children.at(0);
    std::vector<std::string> names;
    names.reserve(kinds.children.size());
    for (const Node& kind : kinds.children) names.push_back(kind.key);
    ASSERT_THAT(names, ElementsAre("bat", "rat", "snake", "wolf"));
    EXPECT_EQ(kinds.children[1].children.at(0).number, 3);
    EXPECT_EQ(kinds.children[1].children.at(1).number, 1);
}

TEST(Source, AnOverlayCombinesTablesAndReplacesTheRest) {
    Node table = parsed("a = { b = 1, d = [1, 2], e = { f = 1 } }");
    content::overlay(table, parsed("a = { c = 2, d = [3], e = 4 }"));
    const auto& members = table.children.at(0).children;
    ASSERT_EQ(members.size(), 4U);
    EXPECT_EQ(members[0].number, 1);
    EXPECT_EQ(members[1].number, 2);
    EXPECT_EQ(members[2].children.size(), 1U);
    EXPECT_EQ(members[3].number, 4);
}

}  // namespace
}  // namespace mobwright::load
