// Packs, saves, characters, recordings and scenarios.
using System;
using System.IO;
using System.Linq;
using Mobwright;
using static Expect;

static class FileTests {
    public static void APackHoldsTheGame(Stage s) {
        using (Content packed = Content.ReadPack(s.Content.Pack()).Value) {
            GameInfo info = packed.Info;
            Equal((info.Name, info.Player, info.Bot, info.TickSeconds), ("Bindings", "hero", "", 0.1));
            Equal(info.Fingerprint, s.Content.Info.Fingerprint);
            Equal(string.Join(" ", info.Items.Concat(info.Difficulties)), "coin hat hard normal");
            Equal((info.Levels[1].Name, info.Levels[1].Width, info.Levels[1].Height), ("yard", 4U, 2U));
        }
        That(Version.TryParse(Content.LibraryVersion, out Version version));
    }

    public static void SavesAndClonesHaveTheSameFuture(Stage s) {
        Ok(s.World.Apply(s.Hero, "poison"));
        string path = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
        Ok(Saves.WriteFile(path, s.World.Save()));
        byte[] save = Saves.ReadFile(path).Value;
        File.Delete(path);
        using (World loaded = World.Load(s.Content, save, new LoadOptions { Events = EventType.Damaged }).Value)
        using (World clone = s.World.Clone()) {
            foreach (World each in new[] { s.World, loaded, clone }) Ok(each.Step(9));
            Equal((loaded.Hash(), clone.Hash()), (s.World.Hash(), s.World.Hash()));
            Equal(loaded.ReadEvents().Select(news => news.Type).Distinct().Single(), EventType.Damaged);
        }
        SaveInfo info = Saves.Inspect(s.World.Save()).Value;
        Equal((info.Game, info.Tick, info.Seed, info.Hash), ("Bindings", 9L, 3UL, s.World.Hash()));
        Equal(info.Actors[2].Kind, "chest");
    }

    public static void ACharacterTravels(Stage s) {
        byte[] character = s.World.ExportCharacter(s.Hero, new ExportOptions { Leave = true }).Value;
        Fails(s.World.Position(s.Hero).Error, "gone");
        Equal(Saves.Inspect(character).Value.Character.IsNobody, false);
        var there = new ImportOptions { Level = "yard", At = new Point(3.5, 0.5) };
        ActorInfo back = s.World.Describe(s.World.ImportCharacter(character, there).Value).Value;
        Equal((back.Level, back.Position), ("yard", new Point(3.5, 0.5)));
    }

    public static void AReloadReportsWhatItChanged(Stage s) {
        That(s.World.Content.Info.Kinds.Contains("chest"));
        using (Content changed = Content.LoadGame(Path.Combine(Runner.Game, "../chestless")).Value) {
            That(!s.World.Reload(changed).Ok);
            Ok(s.World.Reload(changed, new ReloadOptions { DropUnknown = true }));
        }
        That(!s.World.Content.Info.Kinds.Contains("chest"));
        That(s.World.Changes().Any(change => change.Code == "dropped" && change.Severity == Severity.Warning));
    }

    public static void ModsReachTheLoader(Stage s) {
        var options = new GameOptions { Mods = new[] { "no such mod" } };
        That(Content.LoadGame(Runner.Game, options).Error.Message.Contains("no such mod"));
        Error error = Testing.TestGame(Runner.Game, new TestOptions { Mods = options.Mods }).Error;
        That(error.Message.Contains("no such mod"));
    }

    public static void ARecordingGoesOnAfterALoad(Stage s) {
        Ok(s.World.Record(new RecordOptions { HashEvery = 1 }));
        Ok(s.World.Apply(s.Hero, "poison"));
        Ok(s.World.Step(4));
        ulong atFour = s.World.Hash();
        Ok(s.World.Step(4));
        using (World loaded = World.Load(s.Content, s.World.Save()).Value) {
            Ok(loaded.Record(new RecordOptions { After = s.World }));
            var options = new ReplayOptions { Until = 4, Events = EventType.Damaged };
            using (Replay replay = World.Replay(loaded.Recording(), options).Value) {
                Equal((replay.World.Hash(), replay.SameRules, replay.DivergedAt.HasValue), (atFour, true, false));
                That(replay.World.ReadEvents().Count > 0);
            }
        }
    }

    public static void ScenariosArePlayed(Stage s) {
        ScenarioResult result = Testing.TestGame(Runner.Game, new TestOptions { Seed = 4, Seeds = 1 }).Value.Single();
        Equal((result.Name, result.Title, result.Passed, result.Plays > 1), ("poison", "Poison hurts", true, true));
        result = Testing.TestGame(Runner.Game, new TestOptions { Scenario = "\ntitle = = 1" }).Value.Single();
        Equal(result.Failures[0].Line, 2);
    }
}
