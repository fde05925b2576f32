// Making, stepping, saving and recording a world.
using System;
using System.Collections.Generic;
using Mobwright.Interop;
using static Mobwright.Interop.Native;

namespace Mobwright {

/// <summary>
/// A running world. Each method has the contract of its namesake in world.hpp. Use one from one thread at a time.
/// </summary>
public sealed unsafe partial class World : IDisposable {
    readonly Owned handle;
    Content content;
    bool borrowed;

    World(Owned handle) { this.handle = handle; }

    public static Result<World> Create(Content content, WorldOptions options = default(WorldOptions)) {
        using (var c = Scratch.Open()) {
            var given = new CWorldOptions {
                Size = (UIntPtr)sizeof(CWorldOptions), Seed = options.Seed, UnwantedEvents = Unwanted(options.Events),
                Difficulty = c.Text(options.Difficulty), Level = c.Text(options.Level),
                Invariants = Scratch.Flag(options.Invariants), HostSpace = Scratch.Flag(options.HostSpace),
            };
            return Owned.Keep(mw_create(Content.HandleOf(content), &given, out Owned world), world, Wrap);
        }
    }

    /// <summary>With changed content the save is adapted, as <see cref="Changes"/> tells, or refused.</summary>
    public static Result<World> Load(Content content, byte[] save, LoadOptions options = default(LoadOptions)) {
        CLoadOptions given = ToC(options);
        CError* error = mw_load(Content.HandleOf(content), save, Scratch.Size(save), &given, out Owned world);
        return Owned.Keep(error, world, Wrap);
    }

    /// <summary>Plays a recording, which holds its own game.</summary>
    public static Result<Replay> Replay(byte[] recording, ReplayOptions options = default(ReplayOptions)) {
        using (var c = Scratch.Open()) {
            var given = new CReplayOptions {
                Size = (UIntPtr)sizeof(CReplayOptions), Until = c.Optional(options.Until), Events = options.Events.Bits,
                Invariants = Scratch.Flag(options.Invariants),
            };
            var verdict = new CVerdict { Size = (UIntPtr)sizeof(CVerdict) };
            CError* error = mw_replay(recording, Scratch.Size(recording), &given, out Owned world, ref verdict);
            return Owned.Keep(error, world, kept => new Replay(Wrap(kept), verdict));
        }
    }

    /// <summary>The world's own handle on its game. It is disposed of with the world, and at a reload.</summary>
    public Content Content {
        get {
            if (KnownContent != null) return content;
            return content = Owned.Keep(mw_content_of(handle, out Owned game), game, Content.Wrap).Value;
        }
    }

    public World Clone() => Owned.Keep(mw_clone(handle, out Owned clone), clone, Wrap).Value;

    /// <summary>Goes on under other content, as a save and a load would. Names must be looked up again.</summary>
    public Result Reload(Content changed, ReloadOptions options = default(ReloadOptions)) {
        var given = new CReloadOptions {
            Size = (UIntPtr)sizeof(CReloadOptions), DropUnknown = Scratch.Flag(options.DropUnknown),
        };
        var result = new Result(mw_reload(handle, Content.HandleOf(changed), &given));
        if (result.Ok && changed != content) ForgetContent();
        return result;
    }

    /// <summary>What the last load, reload or import had to change to fit the content.</summary>
    public IReadOnlyList<Finding> Changes() => Findings(mw_changes(handle, out Owned list), list);

    public Result Step(long ticks = 1) => new Result(mw_step(handle, ticks));

    /// <summary>
    /// Levels then step on up to so many threads of .NET's pool, which makes a little garbage each tick. A count of 1
    /// or less takes them back.
    /// </summary>
    public Result Lend(int threads) {
        int count = Math.Min(Math.Max(threads, 1), Threads.Most);
        return new Result(mw_lend(handle, (uint)count, Threads.Run, (IntPtr)count));
    }

    /// <exception cref="MobwrightException">It is a peer's world, which cannot be saved.</exception>
    public byte[] Save() => Owned.Bytes(mw_save(handle, out Owned save), save).Value;

    public Result Record(RecordOptions options = default(RecordOptions)) {
        Owned after = HandleOf(options.After);
        bool held = false;
        try {
            after.DangerousAddRef(ref held);
            var given = new CRecordOptions {
                Size = (UIntPtr)sizeof(CRecordOptions), HashEvery = options.HashEvery,
                After = after.DangerousGetHandle(),
            };
            return new Result(mw_record(handle, &given));
        } finally {
            if (held) after.DangerousRelease();
        }
    }

    public byte[] Recording() => Owned.Bytes(mw_recording(handle, out Owned recording), recording).Value;

    /// <summary>It does nothing to the world of a server or a peer, which goes with its owner.</summary>
    public void Dispose() {
        if (!borrowed) Release();
    }

    /// <summary>From now on it is a server's or a peer's, which alone calls <see cref="Release"/>.</summary>
    internal World Borrowed() {
        borrowed = true;
        return this;
    }

    internal void Release() {
        ForgetContent();
        handle.Dispose();
    }

    /// <summary>The handle that <see cref="Content"/> has given out, if that is still open.</summary>
    internal Owned KnownContent => content == null || content.Handle.IsClosed ? null : content.Handle;

    internal void ForgetContent() {
        content?.Dispose();
        content = null;
    }

    internal static CLoadOptions ToC(LoadOptions options) => new CLoadOptions {
        Size = (UIntPtr)sizeof(CLoadOptions), UnwantedEvents = Unwanted(options.Events),
        Invariants = Scratch.Flag(options.Invariants), DropUnknown = Scratch.Flag(options.DropUnknown),
    };

    internal static World Wrap(Owned handle) => new World(handle);
    internal static Owned HandleOf(World world) => world?.handle ?? Owned.None;
    internal static ulong Unwanted(EventTypes? wanted) => ~(wanted ?? EventTypes.All).Bits;
    static Finding[] Findings(CError* error, Owned list) =>
        Owned.Copy(error, list, given => ((CList*)given)->ToFindings()).Value;
}

/// <summary>A recording that has been played. Disposing of it disposes of its world.</summary>
public sealed class Replay : IDisposable {
    /// <summary>As it was left: at the end, at <c>Until</c>, or where it diverged.</summary>
    public readonly World World;
    /// <summary>False if a release with other rules made it. No hash is then compared.</summary>
    public readonly bool SameRules;
    /// <summary>The first tick at which a hash differed, and the last at which one agreed; null if none did.</summary>
    public readonly long? DivergedAt, AgreedAt;

    internal Replay(World world, CVerdict verdict) {
        World = world;
        SameRules = verdict.SameRules != 0;
        if (verdict.Diverged == 0) return;
        DivergedAt = verdict.DivergedAt;
        AgreedAt = verdict.AgreedAt;
    }

    public void Dispose() => World.Dispose();
}

}
