// The structs of mobwright.h and net.h, field for field. A bool is a byte here, so that nothing needs marshalling.
using System;

#pragma warning disable 649  // The library assigns the fields.

namespace Mobwright.Interop {

unsafe struct CList {
    public byte* Items;
    public UIntPtr Count, Stride;

    public int Length => checked((int)Count.ToUInt64());

    public byte* At(int index) => Items + (long)Stride * index;

    public T[] ToArray<T>(Func<IntPtr, T> read) {
        var all = new T[Length];
        for (int index = 0; index < all.Length; index++) all[index] = read((IntPtr)At(index));
        return all;
    }

    /// <summary>Copies the first <c>size</c> bytes of each item: a later library's items may be longer.</summary>
    public void CopyTo(void* into, int size) {
        if ((long)Stride == size) {
            Copy(Items, into, (long)size * Length);
            return;
        }
        for (int index = 0; index < Length; index++) Copy(At(index), (byte*)into + (long)size * index, size);
    }

    public string[] ToStrings() => ToArray(item => Utf8.Read(*(byte**)item));
    public Finding[] ToFindings() => ToArray(item => new Finding((CFinding*)item));
    public Setting[] ToSettings() => ToArray(item => new Setting((CSetting*)item));

    // From the end: that was written last, and the start will be read first, so more of both is in the cache.
    static void Copy(void* from, void* into, long bytes) {
        const long Stretch = 32 * 1024;
        for (long end = bytes; end > 0; end -= Stretch) {
            long size = Math.Min(end, Stretch);
            Buffer.MemoryCopy((byte*)from + end - size, (byte*)into + end - size, size, size);
        }
    }
}

unsafe struct CBytes {
    public byte* Data;
    public UIntPtr Size;

    public byte[] ToArray() {
        var bytes = new byte[Size.ToUInt64()];
        fixed (byte* first = bytes) Buffer.MemoryCopy(Data, first, bytes.LongLength, bytes.LongLength);
        return bytes;
    }
}

unsafe struct CValue {
    public ValueKind Type; public byte Truth; public double Number; public ActorId Actor; public byte* Text;
    public Point At;
}
unsafe struct CSetting { public byte* Name; public CValue Value; }

unsafe struct CFinding {
    public Severity Severity; public int Line, Column, Width; public byte* Code, Message, Hint, File, Excerpt, Printed;
    public CList States, Difficulties;
}
unsafe struct CError { public UIntPtr Size; public byte* Code, Message; public CList Findings; }
unsafe struct CLevelInfo { public byte* Name; public uint Width, Height; }
unsafe struct CGameInfo {
    public UIntPtr Size; public byte* Name, Player, Bot; public double TickSeconds; public ulong Fingerprint;
    public CList Kinds, Items, Difficulties, Levels, Warnings;
}
unsafe struct CEvent {
    public EventType Type; public uint Life; public long Tick; public ActorId Actor, Other; public Name Kind, Name;
    public double Amount; public byte* Text; public ulong Key;
}
struct CView { public UIntPtr Size; public CList Actors, Effects; }
unsafe struct CEffectInfo {
    public byte* Name; public ActorId Source; public long TicksLeft; public byte Paused; public CList Vars;
}
unsafe struct CTimerInfo { public byte* Message; public long TicksLeft; public CList Arguments; }
unsafe struct CItemInfo { public byte* Name; public long Count; public byte Worn; }
unsafe struct CActorInfo {
    public UIntPtr Size; public ActorId Id, Target, Master, CorpseOf; public ulong Key; public uint Life;
    public Status Status; public byte Awake; public byte* Kind, Level, State, Frame; public Point Position;
    public double Facing; public CList Tags, Effects, Timers, Items, Vars;
}
unsafe struct CSaveInfo {
    public UIntPtr Size; public uint Format; public byte* Game, Difficulty; public long Tick;
    public ulong Hash, Seed, Fingerprint; public ActorId Character; public CList Actors;
}
unsafe struct CExplanation { public UIntPtr Size; public byte* Answer; public CList Reasons; }
struct CVerdict { public UIntPtr Size; public byte SameRules, Diverged; public long DivergedAt, AgreedAt; }
unsafe struct CScenarioResult {
    public byte* Name, Title, Evidence, Printed; public CList Failures; public CBytes Recording; public long Plays;
    public double Seconds;
}

unsafe struct CWorldOptions {
    public UIntPtr Size; public ulong Seed, UnwantedEvents; public byte* Difficulty, Level;
    public byte Invariants, HostSpace;
}
struct CLoadOptions { public UIntPtr Size; public ulong UnwantedEvents; public byte Invariants, DropUnknown; }
struct CReloadOptions { public UIntPtr Size; public byte DropUnknown; }
struct CRecordOptions { public UIntPtr Size; public long HashEvery; public IntPtr After; }
unsafe struct CReplayOptions { public UIntPtr Size; public long* Until; public ulong Events; public byte Invariants; }
unsafe struct CRegion { public UIntPtr Size; public byte* Level; public Point* Low, High; }
unsafe struct CSpawnOptions {
    public UIntPtr Size; public byte* Level; public Point* At; public double Facing; public CList Vars;
    public ulong Key; public ActorId Master;
}
unsafe struct CHitOptions { public UIntPtr Size; public byte* Cause; public ActorId By; }
unsafe struct CEffectOptions { public UIntPtr Size; public ActorId By; public long* Lasts; public CList Vars; }
struct CMessageOptions { public UIntPtr Size; public ActorId From; public long After; public CList Arguments; }
struct CExportOptions { public UIntPtr Size; public byte Leave; }
unsafe struct CImportOptions { public UIntPtr Size; public byte* Level; public Point* At; public byte DropUnknown; }
struct CGameOptions { public UIntPtr Size; public CList Mods; }
unsafe struct CTestOptions {
    public UIntPtr Size; public byte* Filter, Scenario; public ulong* Seed; public uint* Seeds; public CList Mods;
}

unsafe struct CPage { public byte* Shelf; public CBytes Bytes; public byte Whole; }
struct CParcel { public PeerId To; public CBytes Bytes; public byte Last; }
struct CServerOutput { public UIntPtr Size; public CList Pages, Parcels; }
unsafe struct CServerOptions {
    public UIntPtr Size; public double* ViewRange, LeaseSeconds, TenureSeconds, LingerSeconds;
    public uint* RequestsASecond; public UIntPtr* LargestMessage; public byte Coop, Pages;
}
unsafe struct CJoinOptions { public UIntPtr Size; public byte* Player, Kind, Level; public ActorId Character; }
struct CPeerOptions { public UIntPtr Size; public IntPtr Content; public ulong UnwantedEvents; }

}
