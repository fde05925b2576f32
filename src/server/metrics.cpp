#include "server/metrics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "net/census.hpp"

namespace mobwright::server {
namespace {

constexpr double shortest = 1e-6;
constexpr double growth = 1.05;

double bound_of(std::size_t bucket) { return shortest * std::pow(growth, static_cast<double>(bucket)); }

/// 0 where the system does not say.
std::uint64_t resident_bytes() {
    std::ifstream status("/proc/self/status");
    std::uint64_t kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmRSS:") status >> kilobytes;
    }
    return kilobytes * 1024;
}

}  // namespace

void Durations::add(double seconds) {
    const double bucket = std::ceil(std::log(std::max(seconds, shortest) / shortest) / std::log(growth));
    ++buckets_[std::min(static_cast<std::size_t>(bucket), buckets_.size() - 1)];
    ++count;
    sum += seconds;
    longest = std::max(longest, seconds);
}

double Durations::quantile(double share) const {
    std::uint64_t seen = 0;
    for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
        seen += buckets_[bucket];
        if (static_cast<double>(seen) >= share * static_cast<double>(count)) return std::min(bound_of(bucket), longest);
    }
    return longest;
}

std::uint64_t Durations::up_to(double seconds) const {
    std::uint64_t seen = 0;
    for (std::size_t bucket = 0; bucket < buckets_.size() && bound_of(bucket) <= seconds; ++bucket)
        seen += buckets_[bucket];
    return seen;
}

std::string exposition(const Metrics& metrics, const Server& server, std::uintmax_t stored_bytes) {
    std::string text;
    const auto add = [&](std::string_view name, std::string_view help, std::uint64_t value) {
        text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n{0} {3}\n", name, help,
                            name.ends_with("_total") ? "counter" : "gauge", value);
    };
    const Census world = server.world().census();
    const net::ServerCensus census = net::census_of(server);
    add("mobwright_tick", "The world's clock.", static_cast<std::uint64_t>(server.world().tick()));
    add("mobwright_actors", "Actors in the world.", world.actors);
    add("mobwright_awake_actors", "Actors that are not hibernating.", world.awake);
    add("mobwright_leased_actors", "Actors that players own.", census.leased);
    add("mobwright_peers", "Players and viewers who have joined.", census.peers);
    add("mobwright_stored_bytes", "The size of the world's file, with its log.", stored_bytes);
    add("mobwright_deaths_total", "Deaths since the world was made.", world.deaths);
    add("mobwright_faults_total", "Scripts that went wrong since the world was made.", world.faults);
    add("mobwright_requests_total", "Calls that players have made.", census.requests);
    add("mobwright_commits_total", "Commits that owners have made.", census.commits);
    add("mobwright_grants_total", "Actors that were granted to players.", census.grants);
    add("mobwright_lapses_total", "Leases that ended with actors in them.", census.lapses);
    add("mobwright_updates_total", "Changes to one actor, sent to one peer.", census.updates);
    add("mobwright_refusals_total", "Requests and connections that were refused.", census.refusals + metrics.barred);
    add("mobwright_dropped_total", "Clients that were dropped for not reading.", metrics.dropped);
    add("mobwright_received_bytes_total", "Bytes of the protocol that came in.", metrics.bytes_in);
    add("mobwright_sent_bytes_total", "Bytes of the protocol that went out.", metrics.bytes_out);
    if (const std::uint64_t resident = resident_bytes(); resident > 0)
        add("process_resident_memory_bytes", "Resident memory size in bytes.", resident);

    const Durations& ticks = metrics.ticks;
    constexpr std::string_view name = "mobwright_tick_seconds";
    text +=
        fmt::format("# HELP {0} The work of a tick, with its messages and its storing.\n# TYPE {0} histogram\n", name);
    for (const double bound : {0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0})
        text += fmt::format("{}_bucket{{le=\"{}\"}} {}\n", name, bound, ticks.up_to(bound));
    return text +
           fmt::format("{0}_bucket{{le=\"+Inf\"}} {1}\n{0}_sum {2}\n{0}_count {1}\n", name, ticks.count, ticks.sum);
}

}  // namespace mobwright::server
