// The built-ins about floors and ceilings. In a level that has none, the floor is at 0 and the ceiling out of reach.
#include "rules/fixings.hpp"
#include "rules/heights.hpp"
#include "rules/natives.hpp"

namespace mobwright::rules {
namespace {

using content::Builtin;
using sim::Call;
using space::Room;

Room room_at(const Call& call) {
    const Scene& scene = call.scene;
    const Where there = call.has(0) ? where(call, 0) : Where{scene.spot(call.self()), call.self(), true};
    Room room;
    if (there.here && scene.level.sectors != nullptr) {
        const bool fixed = there.slot != no_slot && scene.detail(there.slot).fixing;
        const std::uint16_t sector = fixed ? sector_of(scene, there.slot) : content::no_sector;
        room = sector != content::no_sector ? scene.level.sectors->rooms[sector]
                                            : scene.level.sectors->room_for(there.box(scene));
    }
    return room == Room{} ? Room{.floor = 0} : room;
}

template <Number Room::* height>
void heights_beside(Call& call) {
    const space::Sectors* sectors = call.scene.level.sectors;
    std::vector<Word>& lists = call.scene.worker.lists;
    const std::size_t first = lists.size();
    if (const std::uint16_t own = sector_of(call.scene, call.self()); own != content::no_sector) {
        for (const std::uint32_t line : sectors->plan.sectors[own].lines) {
            const content::Edge& edge = sectors->plan.lines[line];
            const std::uint16_t other = edge.front == own ? edge.back : edge.front;
            if (other != own && other != content::no_sector) lists.emplace_back(sectors->rooms[other].*height);
        }
    }
    call.give_list(first);
}

void echo(Call& call) {
    const std::vector<Ref>& echoes = call.scene.level.record.echoes;
    const std::uint16_t sector = echoes.empty() ? content::no_sector : sector_of(call.scene, call.self());
    call.give(sector != content::no_sector && sector < echoes.size() ? echoes[sector] : Ref{});
}

}  // namespace

void add_height_natives(NativeTable& table) {
    table[Builtin::lift] = [](Call& call) {
        call.give(lift(call.scene, call.self(), call[0].number(), call.has(1) && call[1].flag()) == Refusal::none);
    };
    table[Builtin::floor_at] = [](Call& call) { call.give(room_at(call).floor); };
    table[Builtin::ceiling_at] = [](Call& call) { call.give(room_at(call).ceiling); };
    table[Builtin::floors_beside] = heights_beside<&Room::floor>;
    table[Builtin::ceilings_beside] = heights_beside<&Room::ceiling>;
    table[Builtin::echo] = echo;
}

}  // namespace mobwright::rules
