// The server of a shared world. net.hpp says what each field holds.
using System;
using System.Collections.Generic;
using Mobwright.Interop;
using static Mobwright.Interop.Native;

namespace Mobwright {

/// <summary>
/// Each method has the contract of its namesake in net.hpp. Use it and its world from one thread at a time.
/// </summary>
public sealed unsafe class Server : IDisposable {
    readonly Owned handle;

    Server(Owned handle, World world) {
        this.handle = handle;
        World = world.Borrowed();
    }

    /// <summary>It takes the world over, as its <see cref="World"/>. After an error the world is still yours.</summary>
    public static Result<Server> Create(World world, ServerOptions options = default(ServerOptions)) {
        using (var c = Scratch.Open()) {
            CServerOptions given = ToC(c, options);
            CError* error = mw_create_server(World.HandleOf(world), &given, out Owned server);
            return Owned.Keep(error, server, kept => new Server(kept, world));
        }
    }

    /// <summary>From stored pages, those of each shelf in their order.</summary>
    public static Result<Server> Restore(Content content, IReadOnlyList<Page> pages,
                                         ServerOptions options = default(ServerOptions),
                                         LoadOptions load = default(LoadOptions)) {
        using (var c = Scratch.Open()) {
            CServerOptions given = ToC(c, options);
            CLoadOptions loading = World.ToC(load);
            CError* error =
                mw_restore_server(Content.HandleOf(content), c.Pages(pages), &given, &loading, out Owned server);
            return Owned.Keep(error, server, kept => new Server(kept, WorldOf(kept)));
        }
    }

    /// <summary>It is disposed of with the server, and its own <c>Dispose</c> does nothing.</summary>
    public World World { get; }

    /// <summary>A stream has opened.</summary>
    public Result<PeerId> Connect(JoinOptions options = default(JoinOptions)) {
        using (var c = Scratch.Open()) {
            var given = new CJoinOptions {
                Size = (UIntPtr)sizeof(CJoinOptions), Player = c.Text(options.Player), Kind = c.Text(options.Kind),
                Level = c.Text(options.Level), Character = options.Character,
            };
            Error error = Error.Of(mw_server_connect(handle, &given, out PeerId peer));
            return new Result<PeerId>(peer, error);
        }
    }

    public Result Receive(PeerId from, byte[] bytes) => Receive(from, Scratch.Whole(bytes));

    /// <summary>Bytes from that stream, cut anywhere.</summary>
    public Result Receive(PeerId from, ArraySegment<byte> bytes) {
        fixed (byte* array = bytes.Array)
            return new Result(mw_server_receive(handle, from, array + bytes.Offset, Scratch.Size(bytes)));
    }

    public void Disconnect(PeerId peer) => new Result(mw_server_disconnect(handle, peer)).ThrowIfFailed();

    /// <summary>One tick of the world, and of leases.</summary>
    public void Step() => new Result(mw_server_step(handle)).ThrowIfFailed();

    /// <summary>All that is to be stored and sent since it was last asked. Ask after each step.</summary>
    public ServerOutput TakeOutput() {
        CError* error = mw_server_take_output(handle, out Owned output);
        return Owned.Copy(error, output, given => new ServerOutput((CServerOutput*)given)).Value;
    }

    /// <summary>To that peer, or with <see cref="PeerId.Server"/> back. It takes a round trip.</summary>
    public Result HandOver(ActorId actor, PeerId to) => new Result(mw_server_hand_over(handle, actor, to));

    public PeerId Owner(ActorId actor) {
        new Result(mw_server_owner(handle, actor, out PeerId owner)).ThrowIfFailed();
        return owner;
    }

    public ActorId Character(PeerId peer) {
        new Result(mw_server_character(handle, peer, out ActorId character)).ThrowIfFailed();
        return character;
    }

    public void Dispose() {
        World.Release();
        handle.Dispose();
    }

    static World WorldOf(Owned server) => Owned.Keep(mw_server_world(server, out Owned world), world, World.Wrap).Value;

    static CServerOptions ToC(Scratch c, ServerOptions options) => new CServerOptions {
        Size = (UIntPtr)sizeof(CServerOptions), ViewRange = c.Optional(options.ViewRange),
        LeaseSeconds = c.Optional(options.LeaseSeconds), TenureSeconds = c.Optional(options.TenureSeconds),
        LingerSeconds = c.Optional(options.LingerSeconds), RequestsASecond = c.Optional(options.RequestsASecond),
        LargestMessage = c.OptionalSize(options.LargestMessage), Coop = Scratch.Flag(options.Coop),
        Pages = Scratch.Flag(options.Pages),
    };
}

/// <summary>A piece of a server's stored world.</summary>
public sealed class Page {
    public readonly string Shelf;
    public readonly byte[] Bytes;
    /// <summary>It replaces the shelf's earlier pages. With no bytes it only removes them.</summary>
    public readonly bool Whole;

    public Page(string shelf, byte[] bytes, bool whole = false) {
        Shelf = shelf;
        Bytes = bytes;
        Whole = whole;
    }

    internal unsafe Page(CPage* given) : this(Utf8.Read(given->Shelf), given->Bytes.ToArray(), given->Whole != 0) {}
}

public sealed class Parcel {
    public readonly PeerId To;
    public readonly byte[] Bytes;
    /// <summary>It is a refusal. Send it, and close the connection.</summary>
    public readonly bool Last;

    internal unsafe Parcel(CParcel* given) {
        To = given->To;
        Bytes = given->Bytes.ToArray();
        Last = given->Last != 0;
    }
}

/// <summary>Store all the pages or none, and only then send the parcels.</summary>
public sealed class ServerOutput {
    public readonly IReadOnlyList<Page> Pages;
    public readonly IReadOnlyList<Parcel> Parcels;

    internal unsafe ServerOutput(CServerOutput* given) {
        Pages = given->Pages.ToArray(item => new Page((CPage*)item));
        Parcels = given->Parcels.ToArray(item => new Parcel((CParcel*)item));
    }
}

}
