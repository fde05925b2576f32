// Does what ../c_reader.cpp does. For each list of swaps on standard input, it writes a Frame of ../readers.hpp.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using Mobwright;

static class ViewBench {
    static void Main(string[] arguments) {
        double low = double.Parse(arguments[2], CultureInfo.InvariantCulture);
        double high = double.Parse(arguments[3], CultureInfo.InvariantCulture);
        var region = new Region { Low = new Point(low, low), High = new Point(high, high) };
        using (Content content = Content.LoadGame(arguments[0]).Value)
        using (World world = World.Load(content, File.ReadAllBytes(arguments[1])).Value)
        using (var input = new BinaryReader(new BufferedStream(Console.OpenStandardInput())))
        using (var output = new BinaryWriter(new BufferedStream(Console.OpenStandardOutput()))) {
            for (byte[] count; (count = input.ReadBytes(8)).Length == 8;) {
                var swaps = new ActorId[BitConverter.ToInt64(count, 0)];
                for (int index = 0; index < swaps.Length; index++) swaps[index] = new ActorId(input.ReadUInt64());
                Frame(world, region, swaps, output);
            }
        }
    }

    static void Frame(World world, Region region, ActorId[] swaps, BinaryWriter output) {
        long allocated = GC.GetAllocatedBytesForCurrentThread();
        long start = Stopwatch.GetTimestamp();
        for (int index = 0; index < swaps.Length; index++)
            world.SetSleep(swaps[index], index % 2 == 0 ? Sleep.Asleep : Sleep.Awake).ThrowIfFailed();
        world.Step().ThrowIfFailed();
        world.ReadEvents();
        long ticked = Stopwatch.GetTimestamp();
        View view = world.ReadView(region).Value;
        ulong checksum = Checksum(view);
        long end = Stopwatch.GetTimestamp();
        long garbage = GC.GetAllocatedBytesForCurrentThread() - allocated;

        output.Write((ticked - start) * 1e6 / Stopwatch.Frequency);
        output.Write((end - ticked) * 1e6 / Stopwatch.Frequency);
        output.Write((long)view.Actors.Count);
        output.Write(checksum);
        output.Write(garbage);
        output.Flush();
    }

    static ulong Checksum(View view) {
        ulong sum = 0;
        Items<ActorView> actors = view.Actors;
        Items<EffectView> effects = view.Effects;
        for (int index = 0; index < actors.Count; index++) {
            ref readonly ActorView actor = ref actors[index];
            sum += actor.Id.Value + actor.Kind.Index +
                   (ulong)(long)(actor.At.X + actor.At.Y + actor.Previous.X + actor.Previous.Y);
            for (int effect = 0; effect < actor.EffectCount; effect++)
                sum += effects[actor.FirstEffect + effect].Name.Index;
        }
        return sum;
    }
}
