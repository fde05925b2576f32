// One game, played through C and through C++ side by side.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "mobwright/load.hpp"
#include "mobwright/mobwright.h"
#include "mobwright/world.hpp"

namespace mobwright::test {

inline constexpr const char* game_folder = MOBWRIGHT_SOURCE_DIR "/tests/capi/game";

/// A failure ends the test.
inline void ok(const mw_error* error) {
    if (error != nullptr) throw std::runtime_error(error->message);
}

template <class T>
T ok(Result<T> result) {
    if (!result) throw std::runtime_error(to_string(result.error()));
    return *std::move(result);
}

inline std::string code_of(const mw_error* error) { return error != nullptr ? error->code : "ok"; }

template <class T>
const T& at(const mw_list& list, std::size_t index) {
    if (index >= list.count) throw std::out_of_range("the list is too short");
    return *reinterpret_cast<const T*>(static_cast<const char*>(list.items) + index * list.stride);
}

template <class T>
T sized() {
    T fresh{};
    fresh.size = sizeof(T);
    return fresh;
}

/// Takes a result as `&owned`, and frees it.
template <class T>
class Owned {
public:
    Owned() = default;
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { mw_free(held_); }

    T** operator&() {
        mw_free(std::exchange(held_, nullptr));
        return &held_;
    }
    operator T*() const { return held_; }
    T* operator->() const { return held_; }

private:
    T* held_ = nullptr;
};

class Both : public testing::Test {
protected:
    explicit Both(bool host_space = false)
        : cpp(ok(World::create(cpp_content, {.seed = 3, .host_space = host_space}))) {
        auto options = sized<mw_world_options>();
        options.seed = 3;
        options.host_space = host_space;
        ok(mw_load_game(game_folder, nullptr, &content));
        ok(mw_create(content, &options, &world));
        hero = spawn("hero", 1, 2);
        rival = spawn("hero", 6, 2);
        chest = spawn("chest", 1, 3);
    }

    mw_actor spawn(const char* kind, double x, double y) {
        const mw_point place{x, y, 0};
        auto options = sized<mw_spawn_options>();
        options.at = &place;
        mw_actor actor = 0;
        ok(mw_spawn(world, kind, &options, &actor));
        EXPECT_EQ(actor, ok(cpp.spawn(kind, {.at = Point{x, y}})).value);
        return actor;
    }

    static std::uint64_t hash_of(const mw_world* world) {
        std::uint64_t hash = 0;
        ok(mw_hash(world, &hash));
        return hash;
    }

    Content cpp_content = ok(load_game(game_folder));
    World cpp;
    Owned<mw_content> content;
    Owned<mw_world> world;
    mw_actor hero = 0;
    mw_actor rival = 0;
    mw_actor chest = 0;
};

}  // namespace mobwright::test
