// How one record differs from an earlier one that the other end has too. It is made from the field lists, so a new
// field needs nothing here.
#pragma once

#include "net/lexicon.hpp"

namespace mobwright::net {

/// Each brings `known` up to date. The actor is expected to have moved by `drift`, so one that keeps its course takes a
/// single byte.
void put_delta(base::Writer& out, Lexicon& lexicon, Tick now, record::Actor& known, const Point& drift,
               const record::Actor& actor);
void get_delta(base::Reader& in, const Lexicon& lexicon, Tick now, record::Actor& known, const Point& drift);

}  // namespace mobwright::net
