// What a peer may be sent of an actor that it does not own.
#pragma once

#include "mobwright/events.hpp"
#include "record/actor.hpp"

namespace mobwright::net {

/// Takes out the fields, vars and items that are not for this audience.
void withhold(record::Actor& actor, record::Seen audience, const content::Game& game);

/// Who may be told of an event of an actor of that kind.
record::Seen audience_of(EventType type, const content::Kind& kind);

}  // namespace mobwright::net
