// What a renderer reads each frame. view.hpp says what each field holds.
using System;
using Mobwright.Interop;

#pragma warning disable 649  // Views are copied from the library as bytes.

namespace Mobwright {

/// <summary>Part of a level. By default it is the whole of the level in which players start.</summary>
public struct Region {
    public string Level;
    public Point? Low, High;
}

public enum Status : byte { Inert, Alive, Down, Dead }

/// <summary>Laid out as mw_effect_view.</summary>
public readonly struct EffectView {
    public readonly Name Name;
    /// <summary>-1 when it has no time limit.</summary>
    public readonly long TicksLeft;
}

/// <summary>Laid out as mw_actor_view.</summary>
public readonly struct ActorView {
    public readonly ActorId Id;
    public readonly ulong Key;
    public readonly Point At, Previous;
    public readonly double Facing, Progress, Vital;
    public readonly Name Kind, State, Frame, Cast;
    public readonly uint Life;
    /// <summary>Among <see cref="View.Effects"/>.</summary>
    public readonly int FirstEffect, EffectCount;
    public readonly Status Status;
    readonly byte awake;

    public bool Awake => awake != 0;
}

/// <summary>A copy in managed memory, which stays as it is until it is next filled.</summary>
public sealed class View {
    /// <summary>By id.</summary>
    public Items<ActorView> Actors { get; private set; }

    public Items<EffectView> Effects { get; private set; }

    public Items<EffectView> EffectsOf(in ActorView actor) =>
        Effects.Slice((uint)actor.FirstEffect, (uint)actor.EffectCount);

    internal unsafe void Fill(CView* view) {
        ActorView[] actorArray = Actors.Room(view->Actors.Length);
        fixed (ActorView* first = actorArray) view->Actors.CopyTo(first, sizeof(ActorView));
        Actors = new Items<ActorView>(actorArray, 0, view->Actors.Length);
        EffectView[] effectArray = Effects.Room(view->Effects.Length);
        fixed (EffectView* first = effectArray) view->Effects.CopyTo(first, sizeof(EffectView));
        Effects = new Items<EffectView>(effectArray, 0, view->Effects.Length);
    }
}

/// <summary>Turns the lengths of frames into whole ticks: <c>world.Step(pace.Advance(seconds))</c>.</summary>
public sealed class FixedStep {
    readonly double tickSeconds;
    readonly long mostTicks;

    /// <summary>After a stall, the time beyond <c>mostTicks</c> is let go.</summary>
    public FixedStep(double tickSeconds, long mostTicks = 8) {
        this.tickSeconds = tickSeconds;
        this.mostTicks = Math.Min(Math.Max(mostTicks, 1), 1L << 40);
    }

    /// <summary>How far the frame is from the last tick to the next, from 0 towards 1.</summary>
    public double Blend { get; private set; }

    /// <summary>How many ticks are due. A time that is negative or not a number counts as none.</summary>
    public long Advance(double seconds) {
        double ticks = seconds / tickSeconds;
        double owed = Math.Min(ticks > 0 ? Blend + ticks : Blend, mostTicks + 0.999);
        long due = (long)(owed + 1e-9);
        Blend = Math.Max(0, owed - due);
        return due;
    }

    /// <summary>Where to draw the actor in this frame.</summary>
    public Point PlaceOf(in ActorView actor) => new Point(
        Between(actor.Previous.X, actor.At.X), Between(actor.Previous.Y, actor.At.Y),
        Between(actor.Previous.Z, actor.At.Z));

    double Between(double from, double to) => from + (to - from) * Blend;
}

}
