#include "physics.hpp"

#include <algorithm>
#include <optional>
#include <utility>

using namespace mobwright;

namespace {

/// What a shape is, as Box2D's category bits.
enum Category : std::uint16_t { wall = 1, furniture = 2, creature = 4 };

float to_float(Number number) { return static_cast<float>(number.to_double()); }
b2Vec2 to_box2d(const Point& point) { return {to_float(point.x), to_float(point.y)}; }
float tick_seconds(const World& world) { return static_cast<float>(world.content().info().tick_seconds); }

/// Who is first on a line, of those categories, other than `spared` or one that the line starts in. A wall is nobody.
std::optional<ActorId> first_hit(const b2World& space, b2Vec2 from, b2Vec2 to, int categories, ActorId spared = {}) {
    struct Ray : b2RayCastCallback {
        int categories = 0;
        ActorId spared;
        std::optional<ActorId> hit;

        float ReportFixture(b2Fixture* fixture, const b2Vec2&, const b2Vec2&, float fraction) override {
            const ActorId actor{fixture->GetBody()->GetUserData().pointer};
            if ((fixture->GetFilterData().categoryBits & categories) == 0 || (actor && actor == spared)) return -1;
            hit = actor;
            return fraction;
        }
    } ray;
    ray.categories = categories;
    ray.spared = spared;
    if (b2DistanceSquared(from, to) > 0) space.RayCast(&ray, from, to);
    return ray.hit;
}

void add_shape(b2Body& body, const b2Shape& shape, Category category) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.filter.categoryBits = category;
    body.CreateFixture(&fixture);
}

}  // namespace

Physics::Physics(const Tiles& tiles) {
    const b2BodyDef fixed;
    b2Body* walls = space_.CreateBody(&fixed);
    for (std::size_t y = 0; y < tiles.size(); ++y) {
        for (std::size_t x = 0; x < tiles[y].size(); ++x) {
            if (tiles[y][x] != '#') continue;
            b2PolygonShape square;
            square.SetAsBox(0.5F, 0.5F, {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F}, 0);
            add_shape(*walls, square, wall);
        }
    }
}

void Physics::advance(World& world) {
    match_bodies(world);
    // An intent is listed for as long as it holds, so a creature with none stands still.
    for (auto& [key, each] : bodies_)
        each.body->SetLinearVelocity((each.slides ? 0.85F : 0) * each.body->GetLinearVelocity());

    for (const Intent& intent : world.intents()) take_up(world, intent);

    space_.Step(tick_seconds(world), 8, 3);
    // A fact about an actor that has gone in the meantime is refused, and does no harm.
    for (const auto& [key, each] : bodies_)
        world.moved(each.actor, {each.body->GetPosition().x, each.body->GetPosition().y});
}

void Physics::take_up(World& world, const Intent& intent) {
    const auto found = bodies_.find(intent.key);
    if (found == bodies_.end()) return;
    b2Body& body = *found->second.body;
    const b2Vec2 at = body.GetPosition();
    const b2Vec2 stride = to_box2d(intent.velocity);

    if (intent.type == IntentType::place) {
        body.SetTransform(to_box2d(intent.goal), 0);
        world.answer(intent.id, true);
    } else if (intent.type == IntentType::sight) {
        world.answer(intent.id, !first_hit(space_, at, to_box2d(intent.goal), wall | furniture, intent.other));
    } else {
        body.SetLinearVelocity(1 / tick_seconds(world) * stride);
    }

    if (intent.type == IntentType::launch) {
        b2Vec2 nose = stride;
        nose.Normalize();
        // A missile's ray starts a stride back, to find whoever has just walked onto it.
        const b2Vec2 start = body.GetFixtureList() == nullptr ? at - stride : at;
        const b2Vec2 reach = at + stride + found->second.radius * nose;
        const int stoppers = intent.through ? wall : wall | furniture | creature;
        if (const auto hit = first_hit(space_, start, reach, stoppers, intent.spared))
            world.answer(intent.id, false, *hit);
    }
}

/// Makes a body for each actor that has none, and destroys those whose actors are gone.
void Physics::match_bodies(World& world) {
    world.view({}, view_);
    for (const ActorView& actor : view_.actors) {
        auto found = bodies_.find(actor.key);
        // A key outlasts its body when the actor dies and respawns, or is loaded.
        if (found == bodies_.end() || found->second.actor != actor.id) {
            world.set_key(actor.id, ++last_key_);
            found = bodies_.emplace(last_key_, make_body(world, actor)).first;
        }
        found->second.present = true;
    }
    for (auto each = bodies_.begin(); each != bodies_.end();) {
        if (std::exchange(each->second.present, false)) {
            ++each;
        } else {
            space_.DestroyBody(each->second.body);
            each = bodies_.erase(each);
        }
    }
}

Physics::Body Physics::make_body(const World& world, const ActorView& actor) {
    const BodyInfo info = *world.body(actor.id);
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.position = {static_cast<float>(actor.at.x), static_cast<float>(actor.at.y)};
    static_assert(sizeof definition.userData.pointer >= sizeof actor.id, "store the key instead, which is smaller");
    definition.userData.pointer = actor.id.value;
    const Body made{actor.id, space_.CreateBody(&definition), to_float(info.size.x) / 2, actor.status == Status::inert};

    // What is not solid, such as a bolt or bones, gets no shape, and so is in nobody's way.
    if (info.solid) {
        b2CircleShape circle;
        circle.m_radius = made.radius;
        add_shape(*made.body, circle, made.slides ? furniture : creature);
    }
    return made;
}
