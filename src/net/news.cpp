#include "net/news.hpp"

#include "base/events.hpp"

namespace mobwright::net {

News news_of(const Event& event, const content::Game& game, Tick now) {
    return {.type = static_cast<std::uint8_t>(event.type),
            .actor = Ref::to(event.actor, static_cast<std::uint16_t>(event.life)),
            .kind = game[event.kind].kind,
            .ago = now - event.tick,
            .name = event.name,
            .other = event.other,
            .amount = event.amount,
            .text = std::string(event.text)};
}

bool could_be_news(const News& news, Tick now) {
    return news.type < event_type_count && news.actor && news.kind && news.ago <= now &&
           news.ago >= now - record::last_tick && news.text.size() <= world::longest_speech;
}

void report(world::State& state, const News& news, Tick now) {
    const world::Found actor = state.find(news.actor.id());
    sim::EventLog& log = state.worker.log;
    log.events.push_back({.type = static_cast<EventType>(news.type),
                          .life = news.actor.life(),
                          .tick = now - news.ago,
                          .actor = news.actor.id(),
                          .kind = state.game[news.kind].name,
                          .name = news.name,
                          .other = news.other,
                          .amount = news.amount,
                          .text = news.text.empty() ? "" : log.keep(news.text),
                          .key = actor ? actor.level->actors.extra(actor.slot).detail.key : 0});
}

}  // namespace mobwright::net
