#include "space/body_index.hpp"

#include <bit>

#include "base/prefetch.hpp"

namespace mobwright::space {

void BodyIndex::insert(std::uint32_t key, const Box& body) {
    if (key >= links_.size()) links_.resize(std::size_t{key} + 1);
    if (links_.size() > heads_.size()) {
        heads_.assign(std::bit_ceil(links_.size()), none);
        for (std::uint32_t each = 0; each < links_.size(); ++each) {
            if (links_[each].cell < large) relink(each);
        }
    }
    const Number half = std::max(body.half_x, body.half_y);
    if (half.millionths() >> shift_ > 0) {
        links_[key].cell = large;
        return large_.push_back(key);
    }
    widest_half_ = std::max(widest_half_, half);
    links_[key] = {.cell = cell_at(body.centre),
                   .x = bounded(body.centre.x),
                   .y = bounded(body.centre.y),
                   .half = half.millionths()};
    relink(key);
}

void BodyIndex::prefetch() const {
    base::prefetch_all(std::span(heads_));
    base::prefetch_all(std::span(links_));
}

void BodyIndex::erase(std::uint32_t key) {
    if (links_[key].cell == large) {
        std::erase(large_, key);
    } else {
        unlink(key);
    }
    links_[key].cell = absent;
}

void BodyIndex::relink(std::uint32_t key) {
    Link& link = links_[key];
    std::uint32_t& head = heads_[bucket(link.cell)];
    link.next = head;
    link.previous = none;
    if (head != none) links_[head].previous = key;
    head = key;
}

void BodyIndex::unlink(std::uint32_t key) {
    const Link& link = links_[key];
    (link.previous == none ? heads_[bucket(link.cell)] : links_[link.previous].next) = link.next;
    if (link.next != none) links_[link.next].previous = link.previous;
}

}  // namespace mobwright::space
