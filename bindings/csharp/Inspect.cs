// Plain descriptions of actors and saves, for tools, tests and debugging. inspect.hpp says what each field holds.
using System.Collections.Generic;
using Mobwright.Interop;
using static Mobwright.Interop.Native;

namespace Mobwright {

public sealed class EffectInfo {
    public readonly string Name;
    public readonly ActorId Source;
    public readonly long? TicksLeft;
    public readonly bool Paused;
    public readonly IReadOnlyList<Setting> Vars;

    internal unsafe EffectInfo(CEffectInfo* given) {
        Name = Utf8.Read(given->Name);
        Source = given->Source;
        TicksLeft = given->TicksLeft < 0 ? (long?)null : given->TicksLeft;
        Paused = given->Paused != 0;
        Vars = given->Vars.ToSettings();
    }
}

public sealed class TimerInfo {
    public readonly string Message;
    public readonly long TicksLeft;
    public readonly IReadOnlyList<Setting> Arguments;

    internal unsafe TimerInfo(CTimerInfo* given) {
        Message = Utf8.Read(given->Message);
        TicksLeft = given->TicksLeft;
        Arguments = given->Arguments.ToSettings();
    }
}

public sealed class ItemInfo {
    public readonly string Name;
    public readonly long Count;
    public readonly bool Worn;

    internal unsafe ItemInfo(CItemInfo* given) {
        Name = Utf8.Read(given->Name);
        Count = given->Count;
        Worn = given->Worn != 0;
    }
}

public sealed class ActorInfo {
    public readonly ActorId Id, Target, Master, CorpseOf;
    public readonly ulong Key;
    public readonly uint Life;
    public readonly Status Status;
    public readonly bool Awake;
    public readonly string Kind, Level, State, Frame;
    public readonly Point Position;
    public readonly double Facing;
    public readonly IReadOnlyList<string> Tags;
    public readonly IReadOnlyList<EffectInfo> Effects;
    public readonly IReadOnlyList<TimerInfo> Timers;
    public readonly IReadOnlyList<ItemInfo> Items;
    public readonly IReadOnlyList<Setting> Vars;

    internal unsafe ActorInfo(CActorInfo* given) {
        Id = given->Id;
        Target = given->Target;
        Master = given->Master;
        CorpseOf = given->CorpseOf;
        Key = given->Key;
        Life = given->Life;
        Status = given->Status;
        Awake = given->Awake != 0;
        Kind = Utf8.Read(given->Kind);
        Level = Utf8.Read(given->Level);
        State = Utf8.Read(given->State);
        Frame = Utf8.Read(given->Frame);
        Position = given->Position;
        Facing = given->Facing;
        Tags = given->Tags.ToStrings();
        Effects = given->Effects.ToArray(item => new EffectInfo((CEffectInfo*)item));
        Timers = given->Timers.ToArray(item => new TimerInfo((CTimerInfo*)item));
        Items = given->Items.ToArray(item => new ItemInfo((CItemInfo*)item));
        Vars = given->Vars.ToSettings();
    }
}

public sealed class SaveInfo {
    public readonly uint Format;
    public readonly string Game, Difficulty;
    public readonly long Tick;
    public readonly ulong Hash, Seed, Fingerprint;
    public readonly ActorId Character;
    public readonly IReadOnlyList<ActorInfo> Actors;

    internal unsafe SaveInfo(CSaveInfo* given) {
        Format = given->Format;
        Game = Utf8.Read(given->Game);
        Difficulty = Utf8.Read(given->Difficulty);
        Tick = given->Tick;
        Hash = given->Hash;
        Seed = given->Seed;
        Fingerprint = given->Fingerprint;
        Character = given->Character;
        Actors = given->Actors.ToArray(item => new ActorInfo((CActorInfo*)item));
    }
}

/// <summary>In words for people; they may change from one release to the next.</summary>
public sealed class Explanation {
    public readonly string Answer;
    public readonly IReadOnlyList<string> Reasons;

    internal unsafe Explanation(CExplanation* given) {
        Answer = Utf8.Read(given->Answer);
        Reasons = given->Reasons.ToStrings();
    }
}

public static unsafe class Saves {
    /// <summary>Reads a save, or an exported character, without its game.</summary>
    public static Result<SaveInfo> Inspect(byte[] save) {
        CError* error = mw_inspect(save, Scratch.Size(save), out Owned info);
        return Owned.Copy(error, info, given => new SaveInfo((CSaveInfo*)given));
    }

    public static Result<byte[]> ReadFile(string path) {
        using (var c = Scratch.Open()) return Owned.Bytes(mw_read_file(c.Text(path), out Owned bytes), bytes);
    }

    /// <summary>Replaces the file only once the new bytes are whole and on the disk.</summary>
    public static Result WriteFile(string path, byte[] bytes) {
        using (var c = Scratch.Open()) return new Result(mw_write_file(c.Text(path), bytes, Scratch.Size(bytes)));
    }
}

}
