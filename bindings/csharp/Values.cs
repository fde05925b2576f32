// The small values that cross the API.
using System;
using Mobwright.Interop;

namespace Mobwright {

/// <summary>An actor through all its lives. An id is never reused, and the default one names nobody.</summary>
public readonly struct ActorId : IEquatable<ActorId> {
    const int SerialBits = 28;

    public readonly ulong Value;

    public ActorId(ulong value) { Value = value; }

    public bool IsNobody => Value == 0;

    public bool Equals(ActorId other) => Value == other.Value;
    public override bool Equals(object other) => other is ActorId && Equals((ActorId)other);
    public override int GetHashCode() => Value.GetHashCode();
    /// <summary>"issuer:serial", such as "3:17", as in errors and the command's output.</summary>
    public override string ToString() => $"{Value >> SerialBits}:{Value & ((1UL << SerialBits) - 1)}";
    public static bool operator ==(ActorId one, ActorId other) => one.Equals(other);
    public static bool operator !=(ActorId one, ActorId other) => !one.Equals(other);
}

/// <summary>One connection to a server. The default one stands for the server itself.</summary>
public readonly struct PeerId : IEquatable<PeerId> {
    public readonly ulong Value;

    public PeerId(ulong value) { Value = value; }

    public static PeerId Server => default(PeerId);
    public bool IsServer => Value == 0;

    public bool Equals(PeerId other) => Value == other.Value;
    public override bool Equals(object other) => other is PeerId && Equals((PeerId)other);
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => IsServer ? "the server" : $"peer {Value}";
    public static bool operator ==(PeerId one, PeerId other) => one.Equals(other);
    public static bool operator !=(PeerId one, PeerId other) => !one.Equals(other);
}

/// <summary>
/// A word of the content, as a handle: see <see cref="Content.NameOf"/>. The default one is empty. It means nothing
/// under other content, as after a reload.
/// </summary>
public readonly struct Name : IEquatable<Name> {
    /// <summary>Opaque: do not store it, or index by it.</summary>
    public readonly uint Index;

    public Name(uint index) { Index = index; }

    public bool IsEmpty => Index == 0;
    /// <summary>False for a word that the game lacks, which equals nothing that a world reports.</summary>
    public bool IsKnown => Index != uint.MaxValue;

    public bool Equals(Name other) => Index == other.Index;
    public override bool Equals(object other) => other is Name && Equals((Name)other);
    public override int GetHashCode() => (int)Index;
    public static bool operator ==(Name one, Name other) => one.Equals(other);
    public static bool operator !=(Name one, Name other) => !one.Equals(other);
}

/// <summary>A position in a level's units. The world keeps six decimals of it.</summary>
public readonly struct Point : IEquatable<Point> {
    public readonly double X, Y, Z;

    public Point(double x, double y, double z = 0) {
        X = x;
        Y = y;
        Z = z;
    }

    public bool Equals(Point other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
    public override bool Equals(object other) => other is Point && Equals((Point)other);
    public override int GetHashCode() => unchecked((X.GetHashCode() * 31 + Y.GetHashCode()) * 31 + Z.GetHashCode());
    public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    public static bool operator ==(Point one, Point other) => one.Equals(other);
    public static bool operator !=(Point one, Point other) => !one.Equals(other);
}

public enum ValueKind { Number, Bool, Actor, Text, Place }

/// <summary>What a stat or var holds. <c>Kind</c> says which field counts; a place has a level's name too.</summary>
public readonly struct Value {
    public readonly ValueKind Kind;
    public readonly double Number;
    public readonly bool Truth;
    public readonly ActorId Actor;
    public readonly string Text;
    public readonly Point At;

    Value(ValueKind kind, double number = 0, bool truth = false, ActorId actor = default(ActorId), string text = null,
          Point at = default(Point)) {
        Kind = kind;
        Number = number;
        Truth = truth;
        Actor = actor;
        Text = text;
        At = at;
    }

    internal unsafe Value(CValue value)
        : this(value.Type, value.Number, value.Truth != 0, value.Actor, Utf8.Read(value.Text), value.At) {}

    public static Value Place(string level, Point at) => new Value(ValueKind.Place, text: level, at: at);
    public static implicit operator Value(double number) => new Value(ValueKind.Number, number: number);
    public static implicit operator Value(bool truth) => new Value(ValueKind.Bool, truth: truth);
    public static implicit operator Value(ActorId actor) => new Value(ValueKind.Actor, actor: actor);
    public static implicit operator Value(string text) => new Value(ValueKind.Text, text: text);
}

/// <summary>A var and its value.</summary>
public readonly struct Setting {
    public readonly string Name;
    public readonly Value Value;

    public Setting(string name, Value value) {
        Name = name;
        Value = value;
    }

    internal unsafe Setting(CSetting* setting) : this(Utf8.Read(setting->Name), new Value(setting->Value)) {}
}

}
