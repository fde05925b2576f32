// The functions of net.h.
using System;
using System.Runtime.InteropServices;

namespace Mobwright.Interop {

static unsafe partial class Native {
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_create_server(Owned world, CServerOptions* options, out Owned server);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_restore_server(
        Owned content, CList pages, CServerOptions* options, CLoadOptions* load, out Owned server);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_server_world(Owned server, out Owned world);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_server_connect(Owned server, CJoinOptions* options, out PeerId peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_server_receive(Owned server, PeerId from, byte* bytes, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_server_disconnect(Owned server, PeerId peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_server_step(Owned server);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_server_take_output(Owned server, out Owned output);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_server_hand_over(Owned server, ActorId actor, PeerId to);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_server_owner(Owned server, ActorId actor, out PeerId owner);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_server_character(Owned server, PeerId peer, out ActorId character);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_create_peer(CPeerOptions* options, out Owned peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_reconnect(Owned peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_receive(Owned peer, byte* bytes, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_step(Owned peer);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_take_output(Owned peer, out Owned bytes);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_world(Owned peer, out Owned world);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_has_content(Owned peer, Owned content, out byte has);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_character(Owned peer, out ActorId character);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_level(Owned peer, out Name level);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_owns(Owned peer, ActorId actor, out byte owns);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_unacknowledged(Owned peer, out UIntPtr calls);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_read_notices(Owned peer, out CList* notices);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_body_made(Owned peer, ActorId actor, byte* kind);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_body_fell(Owned peer, ActorId actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_peer_body_stood(Owned peer, ActorId actor);
}

}
