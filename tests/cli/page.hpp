// Stands in for the page: it sends requests, and reads messages as web/src/protocol.js does.
#pragma once

#include <cstring>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace mobwright::test {

class Page {
public:
    /// Bytes from the binary, cut anywhere.
    void receive(std::span<const std::byte> bytes) {
        unread_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        all.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        while (take_message()) {
        }
    }

    void send(const Json& request) const { write(request.dump() + "\n"); }

    /// The latest message of that type, or null.
    Json& operator[](const std::string& type) { return latest_[type]; }

    /// The bytes that a slice of that message stands for.
    std::string slice(const std::string& type, const Json& where) { return tails_[type].substr(where[0], where[1]); }

    /// The actors of the latest frame: `id`, `kind`, `x`, `vital`, `owner` and `copy`.
    std::vector<Json> actors(std::size_t pane = 0) {
        const std::string packed = slice("frame", latest_["frame"]["panes"][pane]["actors"]);
        std::vector<Json> actors;
        for (std::size_t at = 0; at < packed.size(); at += 88) {
            actors.push_back({{"id", static_cast<std::uint64_t>(number_at<double>(packed, at))},
                              {"x", number_at<float>(packed, at + 24)},
                              {"vital", number_at<float>(packed, at + 56)},
                              {"kind", latest_["game"]["kinds"][number_at<std::uint16_t>(packed, at + 76)]["name"]},
                              {"owner", number_at<std::uint16_t>(packed, at + 82)},
                              {"copy", (number_at<std::uint16_t>(packed, at + 84) & 32U) != 0}});
        }
        return actors;
    }

    std::vector<Json> of_kind(const std::string& kind) { return matching(actors(), {{"kind", kind}}); }

    /// The code of the latest failure, which is then forgotten.
    std::string failure() {
        Json failed = std::exchange(latest_["failed"], nullptr);
        return failed.is_null() ? "none" : failed["findings"][0]["code"];
    }

    std::function<void(const std::string&)> write;
    std::vector<Json> events;
    std::size_t frames = 0;
    std::string all;

private:
    template <class Number>
    static Number number_at(const std::string& bytes, std::size_t at) {
        Number number{};
        std::memcpy(&number, &bytes[at], sizeof number);
        return number;
    }

    /// A browser is told where each message ends. Here, the last slice tells.
    static std::size_t length_of_tail(const Json& json) {
        std::size_t length = 0;
        if (!json.is_structured()) return length;
        for (const auto& [key, value] : json.items()) {
            const bool named = key == "actors" || key == "effects" || key == "cells" || key == "gids" || key == "bytes";
            const bool is_slice = named && value.is_array() && value.size() == 2 && value[0].is_number();
            length = std::max(length, is_slice ? std::size_t{value[0]} + std::size_t{value[1]} : length_of_tail(value));
        }
        return length;
    }

    bool take_message() {
        if (unread_.size() < 4) return false;
        const std::size_t length = number_at<std::uint32_t>(unread_, 0);
        const std::size_t tail = (4 + length + 7) / 8 * 8;
        if (unread_.size() < tail) return false;
        const Json message = Json::parse(unread_.substr(4, length));
        const std::size_t end = tail + length_of_tail(message);
        if (unread_.size() < end) return false;
        latest_[message["type"]] = message;
        tails_[message["type"]] = unread_.substr(tail, end - tail);
        unread_.erase(0, end);
        if (message["type"] != "frame") return true;
        ++frames;
        events.insert(events.end(), message["events"].begin(), message["events"].end());
        return true;
    }

    std::string unread_;
    std::map<std::string, Json> latest_;
    std::map<std::string, std::string> tails_;
};

}  // namespace mobwright::test
