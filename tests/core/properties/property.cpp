#include "core/properties/property.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <cstdlib>
#include <set>
#include <sstream>
#include <string>

namespace mobwright::property {
namespace {

std::set<std::string, std::less<>>& edges_reached() {
    static std::set<std::string, std::less<>> edges;
    return edges;
}

}  // namespace

void check(int cases, std::initializer_list<std::string_view> edges, const std::function<void()>& property) {
    // rc::check takes its seed and its count from the environment alone, and is random without them.
    rc::detail::TestParams params;
    params.seed = 1;
    if (std::getenv("RC_PARAMS") != nullptr) params = rc::detail::configuration().testParams;
    params.maxSuccess = params.maxSuccess * cases / 100;

    edges_reached().clear();
    rc::detail::TestListenerAdapter silent;
    const auto result = rc::detail::checkProperty(rc::detail::toProperty([&] { property(); }), {}, params, silent, {});
    if (!result.is<rc::detail::SuccessResult>()) {
        std::ostringstream report;
        rc::detail::printResultMessage(result, report);
        FAIL() << "with seed " << params.seed << ": " << report.str();
    }
    for (const std::string_view edge : edges) {
        EXPECT_TRUE(edges_reached().contains(edge)) << "no case reached: " << edge;
    }
}

void reached(std::string_view edge, bool when) {
    if (when && !edges_reached().contains(edge)) edges_reached().emplace(edge);
}

std::int64_t between(std::int64_t low, std::int64_t high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

std::uint64_t any_bits() {
    const std::uint64_t ones = ~std::uint64_t{0} >> (one_in(4) ? 0 : between(0, 63));
    if (one_in(4)) return ones + static_cast<std::uint64_t>(between(-2, 2));
    return ones & *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>());
}

Number any_number() {
    std::int64_t size = 0;
    switch (between(0, 7)) {
        case 0: size = between(0, 3); break;
        case 1: size = between(0, 20) * Number::scale / 2; break;
        case 2: size = between(1, 2000) * Number::scale / 2 + between(-1, 1); break;
        case 3: size = Number::limit - between(0, 3); break;
        default: size = static_cast<std::int64_t>(any_bits() >> 1);
    }
    return Number::from_millionths(one_in(2) ? -size : size);
}

}  // namespace mobwright::property
