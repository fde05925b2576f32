// Fails each allocation of a few calls in turn. The call must give an error, and its world must refuse to go on.
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string_view>

#include "mobwright/mobwright.h"

namespace {

long allocations_left = -1;

void require(bool holds, const char* what) {
    if (holds) return;
    std::puts(what);
    std::exit(1);
}

bool is(const mw_error* error, std::string_view code) { return error != nullptr && error->code == code; }

/// Whether the calls needed no more than that many allocations.
bool survives_with(long allocations, const mw_content* content) {
    mw_world* world = nullptr;
    require(mw_create(content, nullptr, &world) == nullptr, "no world");
    mw_actor hero = 0;
    mw_bytes* save = nullptr;
    allocations_left = allocations;
    const mw_error* error = mw_spawn(world, "hero", nullptr, &hero);
    if (error == nullptr) error = mw_save(world, &save);
    allocations_left = -1;
    if (error != nullptr) {
        require(is(error, "out_of_memory") && save == nullptr, "a failed allocation was not reported");
        require(is(mw_step(world, 1), "broken"), "a world that was cut short went on");
    }
    mw_free(save);
    mw_free(world);
    return error == nullptr;
}

}  // namespace

void* operator new(std::size_t size) {
    if (allocations_left == 0) throw std::bad_alloc();
    if (allocations_left > 0) --allocations_left;
    if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

int main(int count, char** words) {
    mw_content* content = nullptr;
    require(count == 2 && mw_load_game(words[1], nullptr, &content) == nullptr, "no game");
    long allocations = 0;
    while (!survives_with(allocations, content)) ++allocations;
    require(allocations > 10, "hardly any allocation was made to fail");
    mw_free(content);
}
