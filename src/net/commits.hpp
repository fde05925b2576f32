// A peer's commit, into the ledger.
#pragma once

#include "net/ledger.hpp"

namespace mobwright::net {

/// Takes all of it, or with an error none. It was made at the peer's tick `made_at`, under the present epoch.
Result<> accept(Ledger& ledger, Link& link, const Commit& commit, Tick made_at);

}  // namespace mobwright::net
