// A snake bites a rat and leaves. The world is saved and loaded, and the poison goes on working.
//
//     mcs -unsafe -recurse:'../../bindings/csharp/*.cs' Hello.cs -out:Hello.exe
//     mono Hello.exe ../hello/game        (with libmobwright.so installed, or its folder in LD_LIBRARY_PATH)
using System;
using Mobwright;

static class Hello {
    static void Play(World world, int ticks) {
        world.Step(ticks);
        foreach (Event news in world.ReadEvents()) {
            string type = news.Type.ToString().ToLowerInvariant();
            Console.Write($"tick {news.Tick}: {world.Content.Text(news.Kind)} {type}");
            if (news.Type == EventType.Damaged) Console.Write($" by {news.Amount}");
            if (!news.Name.IsEmpty) Console.Write($" ({world.Content.Text(news.Name)})");
            Console.WriteLine();
        }
    }

    static int Main(string[] arguments) {
        EventTypes news = EventTypes.None | EventType.Damaged | EventType.Removed | EventType.Died;
        try {
            using (Content content = Content.LoadGame(arguments.Length > 0 ? arguments[0] : "../hello/game").Value)
            using (World world = World.Create(content, new WorldOptions { Seed = 7, Events = news }).Value) {
                world.Spawn("rat", new SpawnOptions { At = new Point(6, 0) }).ThrowIfFailed();
                world.Spawn("snake", new SpawnOptions { At = new Point(0, 0) }).ThrowIfFailed();
                Play(world, 6);

                using (World loaded = World.Load(content, world.Save(), new LoadOptions { Events = news }).Value) {
                    Console.WriteLine("saved and loaded");
                    Play(loaded, 20);
                }
            }
            return 0;
        } catch (MobwrightException failure) {
            Console.Error.WriteLine(failure.Message);
            return 1;
        }
    }
}
