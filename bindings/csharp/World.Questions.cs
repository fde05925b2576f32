// Questions about a world. They change nothing.
using System;
using System.Collections.Generic;
using Mobwright.Interop;
using static Mobwright.Interop.Native;

#pragma warning disable 649  // The library fills in a body.

namespace Mobwright {

public sealed unsafe partial class World {
    public long Tick {
        get {
            new Result(mw_now(handle, out long tick)).ThrowIfFailed();
            return tick;
        }
    }

    /// <summary>The next tick at which anything is due, if anything is.</summary>
    public long? NextDeadline() {
        new Result(mw_next_deadline(handle, out long tick)).ThrowIfFailed();
        return tick < 0 ? (long?)null : tick;
    }

    /// <summary>Covers all that a save holds. It costs about as much as one.</summary>
    public ulong Hash() {
        new Result(mw_hash(handle, out ulong hash)).ThrowIfFailed();
        return hash;
    }

    public Census TakeCensus() {
        var census = new Census((UIntPtr)sizeof(Census));
        new Result(mw_take_census(handle, ref census)).ThrowIfFailed();
        return census;
    }

    /// <summary>By level, then by id. A tag may also be the name of a kind.</summary>
    public Result<ActorId[]> Actors(string tag = null) {
        using (var c = Scratch.Open()) {
            CError* error = mw_actors(handle, c.Text(tag), out Owned actors);
            return Owned.Copy(error, actors, list => ((CList*)list)->ToArray(id => *(ActorId*)id));
        }
    }

    /// <summary>Reads a stat, a var, "target" or "facing".</summary>
    public Result<Value> Get(ActorId actor, string statOrVar) {
        using (var c = Scratch.Open()) {
            Error error = Error.Of(mw_get(handle, actor, c.Text(statOrVar), out CValue value));
            var result = new Result<Value>(error == null ? new Value(value) : default(Value), error);
            GC.KeepAlive(handle);
            return result;
        }
    }

    public Result<Point> Position(ActorId actor) {
        Error error = Error.Of(mw_position(handle, actor, out Point at));
        return new Result<Point>(at, error);
    }

    public Result<BodyInfo> Body(ActorId actor) {
        var body = new BodyInfo((UIntPtr)sizeof(BodyInfo));
        Error error = Error.Of(mw_body(handle, actor, ref body));
        return new Result<BodyInfo>(body, error);
    }

    /// <summary>A text for each row of a level, in which # blocks, ~ stops feet and . is open.</summary>
    public Result<string[]> Tiles(string level = null) {
        using (var c = Scratch.Open()) {
            CError* error = mw_tiles(handle, c.Text(level), out Owned rows);
            return Owned.Copy(error, rows, list => ((CList*)list)->ToStrings());
        }
    }

    public Result<ActorInfo> Describe(ActorId actor) =>
        Owned.Copy(mw_describe(handle, actor, out Owned info), info, given => new ActorInfo((CActorInfo*)given));

    /// <summary><c>name</c> is the stat, or the ability or item, and <c>other</c> is the ability's target.</summary>
    public Result<Explanation> Why(ActorId actor, Question question, string name = null,
                                   ActorId other = default(ActorId)) {
        using (var c = Scratch.Open()) {
            CError* error = mw_why(handle, actor, (int)question, c.Text(name), other, out Owned explanation);
            return Owned.Copy(error, explanation, given => new Explanation((CExplanation*)given));
        }
    }

    /// <summary>The first hundred broken invariants, if they are switched on.</summary>
    public IReadOnlyList<Finding> Violations() => Findings(mw_violations(handle, out Owned list), list);
}

/// <summary>Laid out as mw_census.</summary>
public readonly struct Census {
    internal readonly UIntPtr Bytes;
    public readonly long Actors, Awake, Deaths, Faults;

    internal Census(UIntPtr bytes) : this() { Bytes = bytes; }
}

/// <summary>A box around an actor's position, with its feet at that height. Laid out as mw_body_info.</summary>
public readonly struct BodyInfo {
    internal readonly UIntPtr Bytes;
    public readonly Point Size;
    /// <summary>How far it walks in a tick.</summary>
    public readonly double Stride;
    readonly byte solid, flies;

    internal BodyInfo(UIntPtr bytes) : this() { Bytes = bytes; }

    public bool Solid => solid != 0;
    public bool Flies => flies != 0;
}

}
