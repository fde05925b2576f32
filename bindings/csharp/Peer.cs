// A player's or a viewer's end of a shared world. net.hpp says what each field holds.
using System;
using Mobwright.Interop;
using static Mobwright.Interop.Native;

#pragma warning disable 649  // A notice is copied from the library as bytes.

namespace Mobwright {

/// <summary>
/// Each method has the contract of its namesake in net.hpp. Use it and its world from one thread at a time.
/// </summary>
public sealed unsafe class Peer : IDisposable {
    readonly Owned handle;
    Items<Notice> notices;

    public Peer(PeerOptions options = default(PeerOptions)) {
        Owned content = Content.HandleOf(options.Content);
        bool held = false;
        try {
            content.DangerousAddRef(ref held);
            var given = new CPeerOptions {
                Size = (UIntPtr)sizeof(CPeerOptions), Content = content.DangerousGetHandle(),
                UnwantedEvents = World.Unwanted(options.Events),
            };
            handle = Owned.Keep(mw_create_peer(&given, out Owned peer), peer, kept => kept).Value;
        } finally {
            if (held) content.DangerousRelease();
        }
    }

    /// <summary>
    /// Null until it has joined, and then always the same. It is disposed of with the peer, and its own <c>Dispose</c>
    /// does nothing. If a server sends its game after a reconnection, the world has a new <c>Content</c>.
    /// </summary>
    public World World { get; private set; }

    public ActorId Character {
        get {
            new Result(mw_peer_character(handle, out ActorId character)).ThrowIfFailed();
            return character;
        }
    }

    /// <summary>The level that its character, or a viewer, is in.</summary>
    public Name Level {
        get {
            new Result(mw_peer_level(handle, out Name level)).ThrowIfFailed();
            return level;
        }
    }

    /// <summary>How many of its calls the server has yet to acknowledge.</summary>
    public long Unacknowledged {
        get {
            new Result(mw_peer_unacknowledged(handle, out UIntPtr calls)).ThrowIfFailed();
            return (long)calls;
        }
    }

    /// <summary>The stream broke, and a new one has opened.</summary>
    public void Reconnect() => new Result(mw_peer_reconnect(handle)).ThrowIfFailed();

    public Result Receive(byte[] bytes) => Receive(Scratch.Whole(bytes));

    /// <summary>Bytes from the server, cut anywhere. After an error, close the stream.</summary>
    public Result Receive(ArraySegment<byte> bytes) {
        Result result;
        fixed (byte* array = bytes.Array)
            result = new Result(mw_peer_receive(handle, array + bytes.Offset, Scratch.Size(bytes)));
        FollowWelcome();
        return result;
    }

    /// <summary>One tick, in place of the world's own step.</summary>
    public Result Step() => new Result(mw_peer_step(handle));

    /// <summary>The bytes to send now. The first are its hello.</summary>
    public byte[] TakeOutput() => Owned.Bytes(mw_peer_take_output(handle, out Owned bytes), bytes).Value;

    public bool Owns(ActorId actor) {
        new Result(mw_peer_owns(handle, actor, out byte owns)).ThrowIfFailed();
        return owns != 0;
    }

    /// <summary>The unread notices, in order.</summary>
    public Items<Notice> ReadNotices() {
        new Result(mw_peer_read_notices(handle, out CList* list)).ThrowIfFailed();
        Notice[] array = notices.Room(list->Length);
        fixed (Notice* first = array) list->CopyTo(first, sizeof(Notice));
        notices = new Items<Notice>(array, 0, list->Length);
        GC.KeepAlive(handle);
        return notices;
    }

    /// <summary>The game has a body for the actor. Another kind than the actor's fails with "wrong_kind".</summary>
    public Result BodyMade(ActorId actor, string kind) {
        using (var c = Scratch.Open()) return new Result(mw_peer_body_made(handle, actor, c.Text(kind)));
    }

    public Result BodyFell(ActorId actor) => new Result(mw_peer_body_fell(handle, actor));

    public Result BodyStood(ActorId actor) => new Result(mw_peer_body_stood(handle, actor));

    public void Dispose() {
        World?.Release();
        handle.Dispose();
    }

    /// <summary>A server's welcome makes the world, and a later one may bring other content.</summary>
    void FollowWelcome() {
        if (World == null) {
            mw_peer_world(handle, out Owned world);
            if (world.IsInvalid) world.Dispose();
            else World = World.Wrap(world).Borrowed();
            return;
        }
        Owned known = World.KnownContent;
        if (known != null && mw_peer_has_content(handle, known, out byte has) == null && has == 0)
            World.ForgetContent();
    }
}

/// <summary>Later releases add types at the end.</summary>
public enum NoticeType { Appeared, Vanished, Granted, Revoked, StandUp }

/// <summary>Laid out as mw_notice.</summary>
public readonly struct Notice {
    public readonly NoticeType Type;
    public readonly Name Kind;
    public readonly ActorId Actor;
    public readonly ulong Key;
}

}
