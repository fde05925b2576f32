// Options. Whatever is left out has its default; world.hpp and net.hpp say what each means.
using System.Collections.Generic;

namespace Mobwright {

public struct WorldOptions {
    public ulong Seed;
    public string Difficulty;
    /// <summary>When set, the world has this level alone.</summary>
    public string Level;
    /// <summary>The types to report; all of them when null.</summary>
    public EventTypes? Events;
    public bool Invariants;
    /// <summary>The game moves the bodies and judges sight; see <see cref="World.ReadIntents"/>.</summary>
    public bool HostSpace;
}

public struct LoadOptions {
    /// <summary>The types to report; all of them when null.</summary>
    public EventTypes? Events;
    public bool Invariants;
    /// <summary>Leave out what the game no longer defines, as when a mod is switched off.</summary>
    public bool DropUnknown;
}

public struct ReplayOptions {
    public long? Until;
    /// <summary>The types to keep, from the last load on; by default none.</summary>
    public EventTypes Events;
    public bool Invariants;
}

public struct SpawnOptions {
    public string Level;
    public Point? At;
    public double Facing;
    public IReadOnlyList<Setting> Vars;
    public ulong Key;
    /// <summary>As if this actor had spawned it.</summary>
    public ActorId Master;
}

public struct HitOptions {
    /// <summary>A tag such as "fire".</summary>
    public string Cause;
    public ActorId By;
}

public struct EffectOptions {
    public ActorId By;
    public long? Lasts;
    public IReadOnlyList<Setting> Vars;
}

public struct MessageOptions {
    public ActorId From;
    public long After;
    public IReadOnlyList<Setting> Arguments;
}

public struct ReloadOptions {
    public bool DropUnknown;
}

public struct RecordOptions {
    /// <summary>The ticks between hashes. With 0 they are as close as they can be at a small cost.</summary>
    public long HashEvery;
    /// <summary>A world whose recording this one continues, as after a load.</summary>
    public World After;
}

public struct ExportOptions {
    /// <summary>Remove it and its pets from the world, as at a logout.</summary>
    public bool Leave;
}

public struct ImportOptions {
    public string Level;
    public Point? At;
    public bool DropUnknown;
}

public struct GameOptions {
    /// <summary>Folders laid over the game, each over those before it.</summary>
    public IReadOnlyList<string> Mods;
}

public struct TestOptions {
    public string Filter;
    /// <summary>TOML text to play in place of the game's own scenarios.</summary>
    public string Scenario;
    public ulong? Seed;
    public uint? Seeds;
    public IReadOnlyList<string> Mods;
}

public struct ServerOptions {
    /// <summary>Players own their characters and the creatures near them, and can cheat.</summary>
    public bool Coop;
    public double? ViewRange, LeaseSeconds, TenureSeconds, LingerSeconds;
    public uint? RequestsASecond;
    /// <summary>From a peer, in bytes.</summary>
    public uint? LargestMessage;
    /// <summary>Give pages to store, for <see cref="Server.Restore"/>.</summary>
    public bool Pages;
}

public struct JoinOptions {
    /// <summary>With none it is a viewer, which sees a whole level and cannot act.</summary>
    public string Player;
    public string Kind, Level;
    /// <summary>An actor to play, in place of a new character.</summary>
    public ActorId Character;
}

public struct PeerOptions {
    /// <summary>A server with other content refuses it. With none, the server sends its own.</summary>
    public Content Content;
    /// <summary>The types to report; all of them when null.</summary>
    public EventTypes? Events;
}

public enum Sleep { Automatic, Asleep, Awake }

public enum Question { Stat, Use, Move, Death, Sleep, Waiting }

}
