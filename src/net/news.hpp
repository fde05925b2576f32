// Events between worlds.
#pragma once

#include "net/messages.hpp"

namespace mobwright::net {

/// `now` is the tick of the message that carries it.
News news_of(const Event& event, const content::Game& game, Tick now);

bool could_be_news(const News& news, Tick now);

/// Adds it to the world's own events, with the key that the actor has there.
void report(world::State& state, const News& news, Tick now);

}  // namespace mobwright::net
