// What a game reads at each frame.
using System;
using System.Linq;
using Mobwright;
using static Expect;

static class FrameTests {
    public static void EventsComeByType(Stage s) {
        Ok(s.World.Step());
        Ok(s.World.Say(s.Hero, "héllo 🐍"));
        Ok(s.World.Use(s.Hero, "zap", s.Rival));
        Event said = s.World.ReadEvents(EventType.Said).Single();
        Event hit = s.World.ReadEvents(EventType.Damaged).Single();
        Equal(said.Text, "héllo 🐍");
        Equal((hit.Type, hit.Actor, hit.Other, hit.Life, hit.Tick, hit.Amount, hit.Key),
              (EventType.Damaged, s.Rival, s.Hero, 1U, 1L, 7.0, 5UL));
        Equal(s.World.Content.Text(hit.Kind), "hero");
        Equal(s.World.ReadEvents(EventType.Used).Single().Name, s.Content.NameOf("zap"));
    }

    public static void AViewOfYourOwnOutlastsOtherReadingsAndAContentItsDisposal(Stage s) {
        View whole = s.World.ReadView(into: new View()).Value;
        Equal(s.World.ReadView(new Region { Low = new Point(99, 99) }).Value.Actors.Count, 0);
        Equal(whole.Actors.Count, 3);
        s.World.Content.Dispose();
        Equal(s.World.Content.Text(s.Content.NameOf("hero")), "hero");
    }

    public static void AViewHoldsItsRegion(Stage s) {
        Equal(s.World.ReadView().Value.Actors.Count, 3);
        Ok(s.World.Apply(s.Rival, "poison"));
        Ok(s.World.Walk(s.Rival, new Point(12, 2)));
        var pace = new FixedStep(0.125);
        Ok(s.World.Step(pace.Advance(0.3125)));
        View view = s.World.ReadView(new Region { Low = new Point(4, 0), High = new Point(20, 9) }).Value;
        ActorView seen = view.Actors.Single();
        Equal((seen.Id, seen.Key, seen.Vital, seen.Life, seen.Status, seen.Awake),
              (s.Rival, 5UL, 99.0, 1U, Status.Alive, true));
        Equal((s.Content.Text(seen.Kind), s.Content.Text(seen.State), s.Content.Text(seen.Frame)),
              ("hero", "idle", "stand"));
        Equal(pace.PlaceOf(seen), new Point(7.5, 2));
        EffectView effect = view.EffectsOf(seen).Single();
        Equal((effect.Name, effect.TicksLeft), (s.Content.NameOf("poison"), 38L));
        Throws<ArgumentOutOfRangeException>(() => Equal(view.Actors[1].Id, s.Rival));

        s.World.Dispose();
        Equal(view.Actors[0].Id, s.Rival);
    }

    public static void AFixedStepLetsAStallGo(Stage s) {
        var pace = new FixedStep(0.25, mostTicks: 3);
        Equal((pace.Advance(0.375), pace.Blend), (1L, 0.5));
        Equal((pace.Advance(double.NaN), pace.Advance(-1), pace.Blend), (0L, 0L, 0.5));
        Equal((pace.Advance(0.125), pace.Advance(60)), (1L, 3L));
    }

    public static void IntentsAreAnsweredInTheHostsSpace(Stage s) {
        Ok(s.World.Follow(s.Rival, s.Hero));
        Ok(s.World.Step());
        Equal(s.World.ReadEvents(EventType.Asked).Single().Text, "walk");
        Intent walk = s.World.ReadIntents().Single();
        Equal((walk.Id.Actor, walk.Type, walk.Key, walk.Other, walk.Goal, walk.Velocity, walk.Diverted),
              (s.Rival, IntentType.Walk, 5UL, s.Hero, new Point(1, 2), new Point(-1, 0), false));
        Ok(s.World.Moved(s.Rival, new Point(5, 2.5)));
        Equal(s.World.Position(s.Rival).Value, new Point(5, 2.5));
        Ok(s.World.Touched(s.Rival, s.Chest));
        Equal(s.Number(s.Chest, "n"), 10);
        Ok(s.World.Answer(walk.Id, true));
        Equal(s.World.ReadIntents().Count, 0);
        Fails(s.World.Answer(walk.Id, true).Error, "stale");
    }

    public static void AFrameMakesNoGarbageInTheHostsSpace(Stage s) {
        Ok(s.World.Follow(s.Hero, s.Rival));
        Ok(s.World.Apply(s.Hero, "poison", new EffectOptions { Lasts = 1000 }));
        long cold = GarbageOfFrames(s, 10);
        That(cold > 0);  // The count works.
        Equal(GarbageOfFrames(s, 100), 0);
    }

    static long GarbageOfFrames(Stage s, int frames) {
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int frame = 0; frame < frames; frame++) {
            int letters = 0, effects = 0, intents = 0;
            Ok(s.World.Step());
            Ok(s.World.Say(s.Rival, "again"));
            bool refused = !s.World.Wear(s.Hero, "hat").Ok;
            foreach (Event news in s.World.ReadEvents()) letters += news.Text.Length;
            foreach (Intent intent in s.World.ReadIntents())
                intents += s.World.Moved(s.Hero, new Point(1, 2)).Ok ? 1 : 0;
            View view = s.World.ReadView(new Region { Level = "field", Low = new Point(-9, -9) }).Value;
            foreach (ActorView actor in view.Actors) {
                foreach (EffectView effect in view.EffectsOf(actor))
                    effects += s.World.Content.Text(effect.Name).Length;
            }
            if (!refused || letters < 5 || effects == 0 || intents == 0) throw new Exception("the frame was empty");
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
