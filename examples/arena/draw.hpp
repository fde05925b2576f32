// Draws a fight from its view. It changes nothing.
#pragma once

#include <SDL.h>

#include <map>
#include <string_view>

#include "fight.hpp"

struct Sprite;

class Painter {
public:
    Painter(SDL_Renderer* renderer, const mobwright::Content& content);

    /// In the window's pixels.
    static SDL_Point size_of(const Tiles& tiles);

    void draw(const Fight& fight, const mobwright::FixedStep& pace, std::string_view notice) const;

private:
    // Places and lengths are in dots, of which a tile has twelve each way.
    void box(double x, double y, double width, double height, Uint32 rgba) const;
    void text(double middle, double y, std::string_view words, double dot, Uint32 rgba) const;
    void draw_tiles(const Tiles& tiles) const;
    void draw_actor(const Fight& fight, const mobwright::ActorView& actor, mobwright::Vector at) const;
    void draw_flash(const Flash& flash, double age) const;

    SDL_Renderer* renderer_;
    // Names are looked up once, so that a frame compares only handles.
    std::map<mobwright::Name, const Sprite*> sprites_;
    mobwright::Name poison_, swing_, max_health_, kills_;
};
