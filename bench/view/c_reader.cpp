// The work through the C API, in the shared library.
#include <chrono>

#include "harness/benchmark.hpp"
#include "mobwright/mobwright.h"
#include "view/readers.hpp"

namespace mobwright::bench::view {
namespace {

void check(const mw_error* error) {
    if (error != nullptr) throw std::runtime_error{error->message};
}

template <class Item>
const Item& at(const mw_list& list, std::size_t index) {
    return *reinterpret_cast<const Item*>(static_cast<const char*>(list.items) + index * list.stride);
}

std::uint64_t whole(double number) { return static_cast<std::uint64_t>(static_cast<std::int64_t>(number)); }

class CReader final : public Reader {
public:
    explicit CReader(const std::filesystem::path& path) {
        mw_content* content = nullptr;
        mw_bytes* save = nullptr;
        check(mw_load_game(game_folder, nullptr, &content));
        check(mw_read_file(path.c_str(), &save));
        check(mw_load(content, save->data, save->size, nullptr, &world_));
        mw_free(save);
        mw_free(content);
    }
    ~CReader() override { mw_free(world_); }

    Frame frame(std::span<const ActorId> swaps) override {
        using Clock = std::chrono::steady_clock;
        using Microseconds = std::chrono::duration<double, std::micro>;
        const Clock::time_point start = Clock::now();
        tick(swaps);
        const Clock::time_point ticked = Clock::now();
        Frame frame = read();
        frame.read_us = Microseconds{Clock::now() - ticked}.count();
        frame.tick_us = Microseconds{ticked - start}.count();
        return frame;
    }

private:
    void tick(std::span<const ActorId> swaps) {
        for (std::size_t index = 0; index < swaps.size(); ++index)
            check(mw_set_sleep(world_, swaps[index].value, index % 2 == 0 ? MW_SLEEP_ASLEEP : MW_SLEEP_AWAKE));
        const mw_list* events = nullptr;
        check(mw_step(world_, 1));
        check(mw_read_events(world_, MW_ALL_EVENTS, &events));
    }

    Frame read() {
        const mw_point low{region_low, region_low, 0};
        const mw_point high{region_high, region_high, 0};
        const mw_region region{sizeof region, nullptr, &low, &high};
        const mw_view* view = nullptr;
        check(mw_read_view(world_, &region, &view));
        std::uint64_t sum = 0;
        for (std::size_t index = 0; index < view->actors.count; ++index) {
            const auto& actor = at<mw_actor_view>(view->actors, index);
            sum += actor.id + actor.kind + whole(actor.at.x + actor.at.y + actor.previous.x + actor.previous.y);
            for (std::size_t effect = 0; effect < actor.effect_count; ++effect)
                sum += at<mw_effect_view>(view->effects, actor.first_effect + effect).name;
        }
        return {.actors = view->actors.count, .checksum = sum};
    }

    mw_world* world_ = nullptr;
};

}  // namespace

std::unique_ptr<Reader> make_c_reader(const std::filesystem::path& save) { return std::make_unique<CReader>(save); }

}  // namespace mobwright::bench::view
