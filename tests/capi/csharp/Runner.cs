// Runs every public static method of the classes whose names end in "Tests". The argument is the game's folder.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Mobwright;

static class Runner {
    public static string Game;

    static int Main(string[] arguments) {
        Game = arguments[0];
        MethodInfo[] tests = typeof(Runner).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
        int failed = 0;
        foreach (MethodInfo test in tests) {
            try {
                using (var stage = new Stage(hostSpace: test.Name.EndsWith("InTheHostsSpace")))
                    test.Invoke(null, new object[] { stage });
            } catch (TargetInvocationException failure) {
                Console.WriteLine($"{test.Name} failed: {failure.InnerException}");
                failed++;
            }
        }
        Console.WriteLine($"{tests.Length - failed} of {tests.Length} tests passed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }
}

/// <summary>Two heroes and a chest.</summary>
sealed class Stage : IDisposable {
    public readonly Content Content = Content.LoadGame(Runner.Game).Value;
    public readonly World World;
    public readonly ActorId Hero, Rival, Chest;

    public Stage(bool hostSpace) {
        World = World.Create(Content, new WorldOptions { Seed = 3, HostSpace = hostSpace, Invariants = true }).Value;
        Hero = World.Spawn("hero", new SpawnOptions { At = new Point(1, 2) }).Value;
        Rival = World.Spawn("hero", new SpawnOptions { At = new Point(6, 2), Key = 5 }).Value;
        Chest = World.Spawn("chest", new SpawnOptions { At = new Point(1, 3) }).Value;
    }

    public double Number(ActorId actor, string name) => World.Get(actor, name).Value.Number;

    public void Dispose() {
        Content.Dispose();
        World.Dispose();
    }
}

static class Expect {
    public static void Equal<T>(T found, T expected, [CallerLineNumber] int line = 0) {
        if (!Equals(found, expected)) throw new Exception($"line {line}: found {found}, expected {expected}");
    }

    public static void That(bool holds, [CallerLineNumber] int line = 0) =>
        Equal(holds, true, line);

    public static void Ok(Result result) => result.ThrowIfFailed();

    public static void Fails(Error error, string code, [CallerLineNumber] int line = 0) {
        Equal(error?.Code, code, line);
        That(error.Findings[0].Message != "" && error.Message.Contains(error.Findings[0].Message), line);
    }

    public static void Throws<T>(Action action) where T : Exception {
        try {
            action();
        } catch (T) {
            return;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }
}
