// Each call reaches the world with all its options.
using System.Linq;
using Mobwright;
using static Expect;

static class CallTests {
    public static void APlayerActs(Stage s) {
        World world = s.World;
        Ok(world.Interact(s.Hero, s.Chest));
        Equal(s.Number(s.Chest, "n"), 1);
        Ok(world.Loot(s.Hero, s.Chest));
        Ok(world.Drop(s.Hero, "coin", 2));
        Ok(world.Give(s.Hero, "hat"));
        Ok(world.Wear(s.Hero, "hat"));
        ActorInfo info = world.Describe(s.Hero).Value;
        Equal(info.Items.Single(item => item.Name == "coin").Count, 3);
        That(info.Items.Single(item => item.Name == "hat").Worn);
        Ok(world.TakeOff(s.Hero, "hat"));
        That(!world.Describe(s.Hero).Value.Items.Any(item => item.Worn));

        Ok(world.Use(s.Hero, "zap", s.Rival));
        Equal(s.Number(s.Rival, "health"), 93);
        Fails(world.Use(s.Hero, "zap", s.Rival).Error, "cooldown");
        Ok(world.Follow(s.Hero, s.Rival));
        Ok(world.Step());
        Ok(world.Stop(s.Hero));
        Ok(world.Step());
        Equal(world.Position(s.Hero).Value, new Point(2, 2));
        Ok(world.Move(s.Hero, 270));
        Equal(world.Position(s.Hero).Value, new Point(2, 1));
    }

    public static void AnIdIsWrittenAsInErrors(Stage s) {
        Ok(s.World.Remove(s.Chest));
        That(s.World.Stop(s.Chest).Error.Message.Contains($"the actor {s.Chest} is gone"));
    }

    public static void ThreadsChangeNothing(Stage s) {
        Ok(s.World.Place(s.Rival, "yard", new Point(0.5, 0.5)));
        Ok(s.World.Walk(s.Hero, new Point(9, 9)));
        Ok(s.World.Walk(s.Rival, new Point(3.5, 0.5)));
        using (World alone = s.World.Clone()) {
            Ok(s.World.Lend(-1));
            Ok(s.World.Lend(System.Environment.ProcessorCount + 1));
            Ok(s.World.Step(3));
            Ok(alone.Step(3));
            That(s.World.Position(s.Rival).Value.X > 2);
            That(s.World.Save().SequenceEqual(alone.Save()));
        }
    }

    public static void TheGameActs(Stage s) {
        World world = s.World;
        Ok(world.Damage(s.Hero, 10, new HitOptions { Cause = "fire", By = s.Rival }));
        Ok(world.Heal(s.Hero, 0.5, s.Rival));
        Equal(world.ReadEvents(EventType.Healed).Single().Other, s.Rival);
        Equal(s.Number(s.Hero, "health"), 80.5);
        Ok(world.Apply(s.Hero, "poison",
                       new EffectOptions { By = s.Rival, Lasts = 9, Vars = new[] { new Setting("dose", 3) } }));
        Ok(world.Tell(s.Hero, "count",
                      new MessageOptions { From = s.Rival, After = 2, Arguments = new[] { new Setting("by", 4) } }));
        ActorInfo info = world.Describe(s.Hero).Value;
        EffectInfo poison = info.Effects.Single();
        Equal((poison.Name, poison.Source, poison.TicksLeft.Value, poison.Paused), ("poison", s.Rival, 9L, false));
        Equal(poison.Vars.Single().Value.Number, 3);
        TimerInfo timer = info.Timers.Single();
        Equal((timer.Message, timer.TicksLeft, timer.Arguments[0].Name), ("count", 2L, "by"));
        Ok(world.Launch(s.Hero, new Point(0, -0.5), 2));
        Ok(world.Step(3));
        Ok(world.Cure(s.Hero, "poison"));
        Ok(world.Step(3));
        Equal((s.Number(s.Hero, "health"), s.Number(s.Hero, "n")), (77.5, 4.0));
        Equal(world.Position(s.Hero).Value, new Point(1, 1));

        Ok(world.Prefetch(new[] { s.Rival, default(ActorId) }, 2));
        Ok(world.SetSleep(s.Rival, Sleep.Asleep));
        That(!world.Describe(s.Rival).Value.Awake);
        Ok(world.Damage(s.Hero, 1000));
        Ok(world.Revive(s.Hero));
        Ok(world.Place(s.Hero, "yard", new Point(2.5, 0.5)));
        Ok(world.SetKey(s.Hero, ulong.MaxValue));
        info = world.Describe(s.Hero).Value;
        Equal((info.Id, info.Life, info.Key, info.Status), (s.Hero, 2U, ulong.MaxValue, Status.Alive));
        Equal((info.Kind, info.Level, info.Position), ("hero", "yard", new Point(2.5, 0.5)));
        Ok(world.Remove(s.Chest));
        Census census = world.TakeCensus();
        Equal((census.Actors, census.Deaths, census.Faults, world.Violations().Count), (2L, 1L, 0L, 0));
    }

    public static void EveryTypeOfValueComesBack(Stage s) {
        var vars = new[] {
            new Setting("n", -2.25), new Setting("brave", true), new Setting("friend", s.Rival),
            new Setting("title", "hat"), new Setting("den", Value.Place("yard", new Point(1, 2, 3))),
        };
        ActorId spawned = s.World.Spawn("hero", new SpawnOptions { Level = "yard", Facing = 45, Vars = vars }).Value;
        Equal(s.World.Describe(spawned).Value.Facing, 45);
        foreach (Setting setting in vars) {
            Ok(s.World.Set(s.Hero, setting.Name, setting.Value));
            foreach (ActorId actor in new[] { s.Hero, spawned }) {
                Value got = s.World.Get(actor, setting.Name).Value, set = setting.Value;
                Equal((got.Kind, got.Number, got.Truth, got.Actor, got.Text, got.At),
                      (set.Kind, set.Number, set.Truth, set.Actor, set.Text ?? "", set.At));
            }
        }
    }

    public static void QuestionsAreAnswered(Stage s) {
        That(s.World.Actors("player").Value.SequenceEqual(new[] { s.Hero, s.Rival }));
        Equal(s.World.Tiles("yard").Value[1], ".#~.");
        BodyInfo body = s.World.Body(s.Hero).Value;
        Equal((body.Size.X, body.Size.Y, body.Stride, body.Solid, body.Flies), (0.8, 0.6, 1.0, true, false));
        Explanation why = s.World.Why(s.Hero, Question.Stat, "max_health").Value;
        That(why.Answer.Contains("100") && why.Reasons.Count > 0);
        That(s.World.NextDeadline() > s.World.Tick);
        var options = new WorldOptions { Difficulty = "hard", Level = "yard" };
        using (World other = World.Create(s.Content, options).Value) {
            Equal(other.NextDeadline(), null);
            ActorId hero = other.Spawn("hero", new SpawnOptions { Level = "yard" }).Value;
            Equal(other.Get(hero, "max_health").Value.Number, 50);
        }
    }
}
