// What a world tells and asks its host. events.hpp and intents.hpp say what each field holds.
using System;
using Mobwright.Interop;

#pragma warning disable 649  // An intent is copied from the library as bytes.

namespace Mobwright {

/// <summary>Later releases add types at the end.</summary>
public enum EventType {
    Spawned, Removed, Damaged, Healed, Died, Fell, Rose, EffectApplied, EffectEnded, StateEntered, TargetChanged, Slept,
    Woke, CastStarted, CastStopped, Used, ItemGained, ItemLost, Wore, TookOff, Said, Arrived, Emitted, Refused, Fault,
    Asked,
}

/// <summary>A set of event types: <c>EventTypes.None | EventType.Died | EventType.Fell</c>.</summary>
public readonly struct EventTypes {
    internal readonly ulong Bits;

    EventTypes(ulong bits) { Bits = bits; }

    public static EventTypes None => new EventTypes(0);
    public static EventTypes All => new EventTypes(ulong.MaxValue);

    public bool Has(EventType type) => (Bits & Bit(type)) != 0;

    public static implicit operator EventTypes(EventType type) => new EventTypes(Bit(type));
    public static EventTypes operator |(EventTypes one, EventTypes other) => new EventTypes(one.Bits | other.Bits);

    static ulong Bit(EventType type) => (uint)type < 64 ? 1UL << (int)type : 0;
}

public readonly struct Event {
    public readonly EventType Type;
    public readonly uint Life;
    public readonly long Tick;
    public readonly ActorId Actor, Other;
    public readonly Name Kind, Name;
    public readonly double Amount;
    public readonly string Text;
    public readonly ulong Key;

    internal unsafe Event(CEvent* given, string text) {
        Type = given->Type;
        Life = given->Life;
        Tick = given->Tick;
        Actor = given->Actor;
        Other = given->Other;
        Kind = given->Kind;
        Name = given->Name;
        Amount = given->Amount;
        Text = text;
        Key = given->Key;
    }
}

public enum IntentType { Walk, Step, Launch, Place, Sight }

/// <summary>Never the same for two intents.</summary>
public readonly struct IntentId : IEquatable<IntentId> {
    public readonly ActorId Actor;
    public readonly uint Life, Number;

    public IntentId(ActorId actor, uint life, uint number) {
        Actor = actor;
        Life = life;
        Number = number;
    }

    public bool Equals(IntentId other) => Actor == other.Actor && Life == other.Life && Number == other.Number;
    public override bool Equals(object other) => other is IntentId && Equals((IntentId)other);
    public override int GetHashCode() => unchecked((Actor.GetHashCode() * 31 + (int)Life) * 31 + (int)Number);
    public static bool operator ==(IntentId one, IntentId other) => one.Equals(other);
    public static bool operator !=(IntentId one, IntentId other) => !one.Equals(other);
}

/// <summary>Laid out as mw_intent.</summary>
public readonly struct Intent {
    public readonly IntentId Id;
    public readonly IntentType Type;
    readonly byte diverted, through;
    public readonly ulong Key;
    public readonly ActorId Other, Spared;
    public readonly Point Goal, Velocity;
    public readonly double Within;

    public bool Diverted => diverted != 0;
    public bool Through => through != 0;
}

}
