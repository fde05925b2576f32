// A game's definitions, checked and compiled.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using Mobwright.Interop;
using static Mobwright.Interop.Native;

namespace Mobwright {

public sealed class LevelInfo {
    public readonly string Name;
    public readonly uint Width, Height;

    internal unsafe LevelInfo(CLevelInfo* level) {
        Name = Utf8.Read(level->Name);
        Width = level->Width;
        Height = level->Height;
    }
}

public sealed class GameInfo {
    public readonly string Name, Player, Bot;
    public readonly double TickSeconds;
    public readonly ulong Fingerprint;
    public readonly IReadOnlyList<string> Kinds, Items, Difficulties;
    public readonly IReadOnlyList<LevelInfo> Levels;
    public readonly IReadOnlyList<Finding> Warnings;

    internal unsafe GameInfo(CGameInfo* game) {
        Name = Utf8.Read(game->Name);
        Player = Utf8.Read(game->Player);
        Bot = Utf8.Read(game->Bot);
        TickSeconds = game->TickSeconds;
        Fingerprint = game->Fingerprint;
        Kinds = game->Kinds.ToStrings();
        Items = game->Items.ToStrings();
        Difficulties = game->Difficulties.ToStrings();
        Levels = game->Levels.ToArray(level => new LevelInfo((CLevelInfo*)level));
        Warnings = game->Warnings.ToFindings();
    }
}

/// <summary>Immutable, and safe to share between worlds and threads. A world may outlive it.</summary>
public sealed unsafe class Content : IDisposable {
    internal readonly Owned Handle;
    readonly ConcurrentDictionary<uint, string> texts = new ConcurrentDictionary<uint, string>();

    internal Content(Owned handle) {
        Handle = handle;
        new Result(mw_info(handle, out CGameInfo* info)).ThrowIfFailed();
        Info = new GameInfo(info);
        GC.KeepAlive(handle);
    }

    /// <summary>That of the library, such as "0.1.0".</summary>
    public static string LibraryVersion => Utf8.Read(mw_version());

    /// <summary>Reads a game folder, or a pack. The error holds every mistake, with its file and line.</summary>
    public static Result<Content> LoadGame(string path, GameOptions options = default(GameOptions)) {
        using (var c = Scratch.Open()) {
            var given = new CGameOptions { Size = (UIntPtr)sizeof(CGameOptions), Mods = c.Texts(options.Mods) };
            return Owned.Keep(mw_load_game(c.Text(path), &given, out Owned content), content, Wrap);
        }
    }

    public static Result<Content> ReadPack(byte[] pack) =>
        Owned.Keep(mw_read_pack(pack, Scratch.Size(pack), out Owned content), content, Wrap);

    public GameInfo Info { get; }

    /// <summary>The handle of a word that the game uses anywhere; for any other, one that is not known.</summary>
    public Name NameOf(string text) {
        using (var c = Scratch.Open()) return mw_name_of(Handle, c.Text(text));
    }

    /// <summary>It makes each string once. An unknown name gives "".</summary>
    public string Text(Name name) {
        if (texts.TryGetValue(name.Index, out string text)) return text;
        text = Utf8.Read(mw_text(Handle, name));
        GC.KeepAlive(Handle);
        return texts.GetOrAdd(name.Index, text);
    }

    /// <summary>The whole game as one file.</summary>
    public byte[] Pack() => Owned.Bytes(mw_pack(Handle, out Owned pack), pack).Value;

    public void Dispose() => Handle.Dispose();

    internal static Content Wrap(Owned handle) => new Content(handle);
    internal static Owned HandleOf(Content content) => content?.Handle ?? Owned.None;
}

}
