// Scenarios and soak. testing.hpp and soak.hpp say what each field holds.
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

public sealed class SoakSituation {
    public readonly string Name;
    public readonly long Count;

    internal unsafe SoakSituation(CSoakSituation* given) {
        Name = Utf8.Read(given->Name);
        Count = given->Count;
    }
}

public sealed class SoakViolation {
    public readonly ulong Seed;
    public readonly Finding Finding;
    public readonly IReadOnlyList<string> Actions;
    public readonly byte[] Recording;

    internal unsafe SoakViolation(CSoakViolation* given) {
        Seed = given->Seed;
        Finding = given->Finding.ToFindings()[0];
        Actions = given->Actions.ToStrings();
        Recording = given->Recording.ToArray();
    }
}

public sealed class SoakResult {
    public readonly long Actions, Ticks;
    public readonly IReadOnlyList<SoakSituation> Situations;
    public readonly IReadOnlyList<SoakViolation> Violations;

    internal unsafe SoakResult(CSoakResult* given) {
        Actions = given->Actions;
        Ticks = given->Ticks;
        Situations = given->Situations.ToArray(item => new SoakSituation((CSoakSituation*)item));
        Violations = given->Violations.ToArray(item => new SoakViolation((CSoakViolation*)item));
    }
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
                Seeds = options.Seeds.HasValue ? &seeds : null, CheckOnly = Scratch.Flag(options.CheckOnly),
                Mods = c.Texts(options.Mods),
            };
            return Owned.Copy(mw_test_game(c.Text(path), &given, out Owned results), results,
                              list => ((CList*)list)->ToArray(item => new ScenarioResult((CScenarioResult*)item)));
        }
    }

    /// <summary>Seeded random play with the invariants on.</summary>
    public static Result<SoakResult> Soak(Content content, SoakOptions options = default(SoakOptions)) {
        uint runs = options.Runs ?? 0;
        var given = new CSoakOptions {
            Size = (UIntPtr)sizeof(CSoakOptions), Runs = options.Runs.HasValue ? &runs : null, Seed = options.Seed,
            Peers = options.Peers,
        };
        CError* error = mw_soak(Content.HandleOf(content), &given, out Owned result);
        return Owned.Copy(error, result, found => new SoakResult((CSoakResult*)found));
    }
}

}
