// Scenarios. testing.hpp says what each field holds.
using System;
using System.Collections.Generic;
using Mobwright.Interop;
using static Mobwright.Interop.Native;

namespace Mobwright {

public sealed class ScenarioResult {
    public readonly string Name, Title, Evidence, Printed;
    public readonly IReadOnlyList<Finding> Failures;
    public readonly byte[] Recording;
    public readonly long Plays;
    public readonly double Seconds;

    internal unsafe ScenarioResult(CScenarioResult* given) {
        Name = Utf8.Read(given->Name);
        Title = Utf8.Read(given->Title);
        Evidence = Utf8.Read(given->Evidence);
        Printed = Utf8.Read(given->Printed);
        Failures = given->Failures.ToFindings();
        Recording = given->Recording.ToArray();
        Plays = given->Plays;
        Seconds = given->Seconds;
    }

    public bool Passed => Failures.Count == 0;
}

public static unsafe class Testing {
    /// <summary>Plays every scenario in the game's scenarios/ folder.</summary>
    public static Result<ScenarioResult[]> TestGame(string path, TestOptions options = default(TestOptions)) {
        ulong seed = options.Seed ?? 0;
        uint seeds = options.Seeds ?? 0;
        using (var c = Scratch.Open()) {
            var given = new CTestOptions {
                Size = (UIntPtr)sizeof(CTestOptions), Filter = c.Text(options.Filter),
                Scenario = c.Text(options.Scenario), Seed = options.Seed.HasValue ? &seed : null,
                Seeds = options.Seeds.HasValue ? &seeds : null, Mods = c.Texts(options.Mods),
            };
            return Owned.Copy(mw_test_game(c.Text(path), &given, out Owned results), results,
                              list => ((CList*)list)->ToArray(item => new ScenarioResult((CScenarioResult*)item)));
        }
    }
}

}
