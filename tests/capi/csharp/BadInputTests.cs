// Bad input is an error value with a message, and changes nothing.
using System;
using Mobwright;
using static Expect;

static class BadInputTests {
    public static void Nulls(Stage s) {
        ulong before = s.World.Hash();
        Error[] errors = {
            Content.LoadGame(null).Error, Content.ReadPack(null).Error, World.Create(null).Error,
            Content.LoadGame(Runner.Game, new GameOptions { Mods = new string[1] }).Error,
            World.Load(null, s.World.Save()).Error, World.Load(s.Content, null).Error, World.Replay(null).Error,
            s.World.Reload(null).Error, s.World.Spawn(null).Error, s.World.Say(s.Hero, null).Error,
            s.World.Set(s.Hero, "title", (string)null).Error, s.World.Get(s.Hero, null).Error,
            s.World.Spawn("hero", new SpawnOptions { Vars = new Setting[1] }).Error,
            s.World.ImportCharacter(null).Error, Saves.Inspect(null).Error,
            Saves.ReadFile(null).Error, Testing.TestGame(null).Error,
        };
        foreach (Error error in errors) Fails(error, "null");
        That(!s.Content.NameOf(null).IsKnown);
        That(!World.Load(s.Content, new byte[0]).Ok);
        Equal(s.World.Hash(), before);
    }

    public static void StaleIds(Stage s) {
        Ok(s.World.Remove(s.Chest));
        foreach (ActorId stale in new[] { s.Chest, default(ActorId), new ActorId(ulong.MaxValue) }) {
            Fails(s.World.Damage(stale, 1).Error, "gone");
            Fails(s.World.Describe(stale).Error, "gone");
            Fails(s.World.Get(stale, "n").Error, "gone");
            That(!s.World.Position(stale).TryGet(out Point at));
        }
        Equal(s.Content.Text(new Name(uint.MaxValue)), "");
    }

    public static void AnUnknownWordIsNotTheEmptyOne(Stage s) {
        Name unknown = s.Content.NameOf("posion"), empty = s.Content.NameOf("");
        Equal((unknown.IsKnown, unknown.IsEmpty, empty.IsKnown, empty.IsEmpty), (false, false, true, true));
        That(unknown != s.World.ReadView().Value.Actors[0].Cast);
    }

    public static void TextThatCannotBeUtf8(Stage s) {
        foreach (string text in new[] { "hero\ud800", "hero\udc00x", "hero\ud800\ud800", "hero\0ine" }) {
            Fails(s.World.Spawn(text).Error, "encoding");
            Fails(s.World.Say(s.Hero, text).Error, "encoding");
            That(!s.Content.NameOf(text).IsKnown);
        }
    }

    public static void Numbers(Stage s) {
        ulong before = s.World.Hash();
        foreach (double bad in new[] { double.NaN, double.PositiveInfinity, double.NegativeInfinity }) {
            Fails(s.World.Walk(s.Hero, new Point(bad, 0)).Error, "not_finite");
            Fails(s.World.Spawn("hero", new SpawnOptions { At = new Point(0, 0, bad) }).Error, "not_finite");
            Fails(s.World.ReadView(new Region { High = new Point(0, bad) }).Error, "not_finite");
            Fails(s.World.Set(s.Hero, "n", bad).Error, "not_finite");
        }
        Fails(s.World.SetSleep(s.Hero, (Sleep)256).Error, "out_of_range");
        Fails(s.World.Why(s.Hero, (Question)(-1)).Error, "out_of_range");
        Fails(s.World.Step(-1).Error, "out_of_range");
        Equal(s.World.Hash(), before);
    }

    public static void OnlyMisuseThrows(Stage s) {
        Throws<MobwrightException>(() => Equal(s.World.Spawn("dragon").Value, s.Hero));
        s.Content.Dispose();
        Equal(s.World.Content.Info.Name, "Bindings");
        Throws<ObjectDisposedException>(() => World.Create(s.Content));
        s.World.Dispose();
        Throws<ObjectDisposedException>(() => s.World.Step());
    }
}
