// One world shared by a server and its peers, for C99. The rules at the top of mobwright.h hold here too, and each
// function has the contract of its namesake in net.hpp.
// - Every function of mobwright.h takes the world of a server or a peer. Step the server or the peer, not its world.
// - Such an mw_world is one more handle on that server or peer. Free each handle once, in any order: all that they
//   share lasts until the last is freed. Use them from one thread at a time.
#ifndef MOBWRIGHT_NET_H
#define MOBWRIGHT_NET_H

#include "mobwright/mobwright.h"

#ifdef __cplusplus
extern "C" {
#endif

// clang-format off
typedef struct mw_server mw_server;
typedef struct mw_peer mw_peer;
typedef uint64_t mw_peer_id;  ///< One connection to a server. 0 is the server itself.

enum { MW_NOTICE_APPEARED, MW_NOTICE_VANISHED, MW_NOTICE_GRANTED, MW_NOTICE_REVOKED, MW_NOTICE_STAND_UP };

typedef struct mw_notice { int32_t type; mw_name kind; mw_actor actor; uint64_t key; } mw_notice;
typedef struct mw_page { const char* shelf; mw_bytes bytes; bool whole; } mw_page;
typedef struct mw_parcel { mw_peer_id to; mw_bytes bytes; bool last; } mw_parcel;
/// Of mw_page and mw_parcel. Store all the pages or none, and only then send the parcels.
typedef struct mw_server_output { size_t size; mw_list pages, parcels; } mw_server_output;

typedef struct mw_server_options {
    size_t size;
    const double *view_range, *lease_seconds, *tenure_seconds, *linger_seconds;
    const uint32_t* requests_a_second;
    const size_t* largest_message;
    bool coop, pages;
} mw_server_options;
typedef struct mw_join_options { size_t size; const char *player, *kind, *level; mw_actor character; } mw_join_options;
typedef struct mw_peer_options { size_t size; const mw_content* content; uint64_t unwanted_events; } mw_peer_options;

// A server.

/// The server takes the world over, and `world` becomes a handle on the server's, which you still free. After an error
/// it is as it was. One that is a server's or a peer's already fails with "shared".
MW_API const mw_error* mw_create_server(mw_world* world, const mw_server_options* options, mw_server** server);
/// `pages` are mw_page, those of each shelf in their order.
MW_API const mw_error* mw_restore_server(const mw_content* content, mw_list pages, const mw_server_options* options,
                                         const mw_load_options* load, mw_server** server);
MW_API const mw_error* mw_server_world(mw_server* server, mw_world** world);
MW_API const mw_error* mw_server_connect(mw_server* server, const mw_join_options* options, mw_peer_id* peer);
MW_API const mw_error* mw_server_receive(mw_server* server, mw_peer_id from, const void* bytes, size_t size);
MW_API const mw_error* mw_server_disconnect(mw_server* server, mw_peer_id peer);
MW_API const mw_error* mw_server_step(mw_server* server);
MW_API const mw_error* mw_server_take_output(mw_server* server, mw_server_output** output);
MW_API const mw_error* mw_server_hand_over(mw_server* server, mw_actor actor, mw_peer_id to);
MW_API const mw_error* mw_server_owner(const mw_server* server, mw_actor actor, mw_peer_id* owner);
MW_API const mw_error* mw_server_character(const mw_server* server, mw_peer_id peer, mw_actor* character);

// A peer.

MW_API const mw_error* mw_create_peer(const mw_peer_options* options, mw_peer** peer);
MW_API const mw_error* mw_peer_reconnect(mw_peer* peer);
MW_API const mw_error* mw_peer_receive(mw_peer* peer, const void* bytes, size_t size);
MW_API const mw_error* mw_peer_step(mw_peer* peer);
MW_API const mw_error* mw_peer_take_output(mw_peer* peer, mw_bytes** bytes);
/// It gives NULL, and no error, until the peer has joined. From then on a handle stays good, through reconnections too.
MW_API const mw_error* mw_peer_world(mw_peer* peer, mw_world** world);
/// False if the names of `content` may not be its world's, as when a server has sent its game after a reconnection.
MW_API const mw_error* mw_peer_has_content(const mw_peer* peer, const mw_content* content, bool* has);
MW_API const mw_error* mw_peer_character(const mw_peer* peer, mw_actor* character);
MW_API const mw_error* mw_peer_level(const mw_peer* peer, mw_name* level);
MW_API const mw_error* mw_peer_owns(const mw_peer* peer, mw_actor actor, bool* owns);
MW_API const mw_error* mw_peer_unacknowledged(const mw_peer* peer, size_t* calls);
/// Of mw_notice, lent until this is next called on `peer`, or that is freed.
MW_API const mw_error* mw_peer_read_notices(mw_peer* peer, const mw_list** notices);
MW_API const mw_error* mw_peer_body_made(mw_peer* peer, mw_actor actor, const char* kind);
MW_API const mw_error* mw_peer_body_fell(mw_peer* peer, mw_actor actor);
MW_API const mw_error* mw_peer_body_stood(mw_peer* peer, mw_actor actor);
// clang-format on

#ifdef __cplusplus
}
#endif
#endif
