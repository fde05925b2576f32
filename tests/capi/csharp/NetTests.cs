// A server and its peers in one process.
using System;
using System.Collections.Generic;
using System.Linq;
using Mobwright;
using static Expect;

sealed class Seat {
    public Peer Peer;
    public PeerId Id;
    public readonly List<Notice> Notices = new List<Notice>();

    public int Count(NoticeType type, ActorId actor) => Notices.Count(each => each.Type == type && each.Actor == actor);
    public double Health(ActorId actor) => Peer.World.Get(actor, "health").Value.Number;
    public Status Shown(ActorId actor) => Peer.World.ReadView().Value.Actors.Single(each => each.Id == actor).Status;
}

/// <summary>The stage's world in a server. Ann has the game, and Bob, who plays the rival, is sent it.</summary>
sealed class Party : IDisposable {
    public Server Server;
    public readonly Seat Ann, Bob;
    public readonly List<Page> Pages = new List<Page>();

    public Party(Stage s, bool coop = false) {
        Server = Server.Create(s.World, new ServerOptions { Pages = true, Coop = coop }).Value;
        Ann = new Seat { Peer = new Peer(new PeerOptions { Content = s.Content, Events = EventType.Said }) };
        Bob = new Seat { Peer = new Peer() };
        That(Ann.Peer.World == null);
        Connect(s.Rival);
    }

    public void Connect(ActorId bobs) {
        Ann.Id = Server.Connect(new JoinOptions { Player = "ann" }).Value;
        Bob.Id = Server.Connect(new JoinOptions { Player = "bob", Character = bobs }).Value;
        Play(3);
    }

    public void Play(int ticks) {
        Seat[] seats = { Ann, Bob };
        for (; ticks > 0; ticks--) {
            foreach (Seat seat in seats) InHalves(seat.Peer.TakeOutput(), half => Server.Receive(seat.Id, half));
            Server.Step();
            ServerOutput output = Server.TakeOutput();
            Pages.AddRange(output.Pages);
            foreach (Seat seat in seats) {
                foreach (Parcel parcel in output.Parcels.Where(each => each.To == seat.Id))
                    InHalves(parcel.Bytes, seat.Peer.Receive);
                Ok(seat.Peer.Step());
                seat.Notices.AddRange(seat.Peer.ReadNotices());
            }
        }
    }

    public void Dispose() {
        Server.Dispose();
        Ann.Peer.Dispose();
        Bob.Peer.Dispose();
    }

    static void InHalves(byte[] bytes, Func<ArraySegment<byte>, Result> receive) {
        int half = bytes.Length / 2;
        Ok(receive(new ArraySegment<byte>(bytes, 0, half)));
        Ok(receive(new ArraySegment<byte>(bytes, half, bytes.Length - half)));
    }
}

static class NetTests {
    public static void TwoPeersJoinAndOneLeaves(Stage s) {
        using (var p = new Party(s, coop: true)) {
            Equal(p.Bob.Peer.Character, s.Rival);
            Equal(p.Server.Character(p.Ann.Id), p.Ann.Peer.Character);
            Equal(p.Bob.Peer.World.Content.Text(p.Bob.Peer.Level), "field");
            Notice rival = p.Ann.Notices.First(each => each.Actor == s.Rival);
            Equal((rival.Type, rival.Kind), (NoticeType.Appeared, s.Content.NameOf("hero")));
            p.Play(5);
            Equal(p.Server.Owner(s.Rival), p.Bob.Id);
            p.Server.Disconnect(p.Bob.Id);
            That(p.Server.Character(p.Bob.Id).IsNobody);
        }
    }

    public static void APlayersCallArrives(Stage s) {
        using (var p = new Party(s)) {
            Ok(p.Bob.Peer.World.Use(s.Rival, "zap", s.Hero));
            Equal((p.Bob.Peer.Unacknowledged, s.Number(s.Hero, "health")), (1L, 100.0));
            int seenByAnn = 0, seenByBob = 0;
            for (int tick = 0; tick < 4; tick++) {
                p.Play(1);
                seenByAnn += p.Ann.Peer.World.ReadEvents(EventType.Damaged).Count;
                seenByBob += p.Bob.Peer.World.ReadEvents(EventType.Damaged).Count;
            }
            Equal((s.Number(s.Hero, "health"), p.Ann.Health(s.Hero), seenByAnn, seenByBob), (93.0, 93.0, 0, 1));
            Equal(p.Bob.Peer.Unacknowledged, 0L);
            Fails(p.Bob.Peer.World.Damage(s.Hero, 1).Error, "not_owner");
        }
    }

    public static void AnActorIsHandedOverAndBack(Stage s) {
        using (var p = new Party(s)) {
            Ok(p.Server.HandOver(s.Hero, p.Ann.Id));
            p.Play(4);
            Equal((p.Server.Owner(s.Hero), p.Ann.Peer.Owns(s.Hero), p.Bob.Peer.Owns(s.Hero)), (p.Ann.Id, true, false));
            Equal(p.Ann.Count(NoticeType.Granted, s.Hero), 1);
            Ok(p.Ann.Peer.World.Damage(s.Hero, 5));
            Ok(p.Ann.Peer.World.SetKey(s.Hero, 77));
            Ok(p.Server.HandOver(s.Hero, PeerId.Server));
            p.Play(5);
            Equal((p.Server.Owner(s.Hero).IsServer, p.Bob.Health(s.Hero)), (true, 95.0));
            Equal(p.Ann.Notices.Single(each => each.Type == NoticeType.Revoked).Key, 77UL);
        }
    }

    public static void AFallenBodyIsToldToStand(Stage s) {
        using (var p = new Party(s)) {
            Fails(p.Ann.Peer.BodyMade(s.Hero, "chest").Error, "wrong_kind");
            Ok(p.Ann.Peer.BodyMade(s.Hero, "hero"));
            Ok(p.Ann.Peer.BodyFell(s.Hero));
            p.Play(16);
            Equal((p.Ann.Shown(s.Hero), p.Ann.Count(NoticeType.StandUp, s.Hero)), (Status.Down, 2));
            Ok(p.Ann.Peer.BodyStood(s.Hero));
            p.Play(2);
            Equal((p.Ann.Shown(s.Hero), p.Ann.Count(NoticeType.StandUp, s.Hero)), (Status.Alive, 2));
        }
    }

    public static void APeersFrameMakesNoGarbage(Stage s) {
        using (var p = new Party(s)) {
            Ok(p.Ann.Peer.BodyFell(s.Hero));
            p.Play(15);
            That(GarbageOfFrames(p, 3) > 0);  // The count works.
            Equal(GarbageOfFrames(p, 50), 0);
        }
    }

    static long GarbageOfFrames(Party p, int frames) {
        long garbage = 0;
        Peer peer = p.Ann.Peer;
        for (int frame = 0; frame < frames; frame++) {
            p.Server.Step();
            byte[] bytes = p.Server.TakeOutput().Parcels.Where(each => each.To == p.Ann.Id)
                .SelectMany(each => each.Bytes).ToArray();
            long before = GC.GetAllocatedBytesForCurrentThread();
            Ok(peer.Receive(bytes));
            Ok(peer.Step());
            int letters = 0;
            foreach (Notice notice in peer.ReadNotices()) letters += peer.World.Content.Text(notice.Kind).Length;
            garbage += GC.GetAllocatedBytesForCurrentThread() - before;
            Equal(letters, "hero".Length);
        }
        return garbage;
    }

    public static void PagesRestoreAServer(Stage s) {
        using (var p = new Party(s)) {
            ActorId ann = p.Ann.Peer.Character;
            Ok(s.World.Damage(ann, 30));
            p.Play(1);
            Restart(p, s.Content, s.Rival);
            Equal((p.Server.Character(p.Ann.Id), p.Server.World.Get(ann, "health").Value.Number), (ann, 70.0));
            Ok(p.Server.World.Heal(ann, 5));
            p.Play(3);
            Equal(p.Bob.Health(ann), 75);
        }
    }

    public static void AReconnectionBringsOtherContent(Stage s) {
        using (var p = new Party(s))
        using (Content changed = Content.LoadGame(Runner.Game + "/../chestless").Value) {
            World world = p.Bob.Peer.World;
            That(world.Content.Info.Fingerprint != changed.Info.Fingerprint);
            p.Ann.Peer.Dispose();
            p.Ann.Peer = new Peer();
            Restart(p, changed, s.Rival);
            Equal((p.Bob.Peer.World, world.Content.Info.Fingerprint), (world, changed.Info.Fingerprint));
        }
    }

    static void Restart(Party p, Content content, ActorId bobs) {
        p.Server.Dispose();
        p.Server = Server.Restore(content, p.Pages, load: new LoadOptions { DropUnknown = true }).Value;
        p.Ann.Peer.Reconnect();
        p.Bob.Peer.Reconnect();
        p.Connect(bobs);
    }

    public static void ABorrowedWorldGoesWithItsOwner(Stage s) {
        using (var p = new Party(s)) {
            Equal(p.Server.World, s.World);
            World[] worlds = { s.World, p.Ann.Peer.World };
            foreach (World world in worlds) world.Dispose();
            Ok(s.World.Damage(s.Hero, 1));
            p.Play(3);
            Equal((s.World.Tick, p.Ann.Health(s.Hero)), (6L, 99.0));
            p.Dispose();
            foreach (World world in worlds) Throws<ObjectDisposedException>(() => world.ReadView());
            Throws<ObjectDisposedException>(() => p.Server.Step());
            Throws<ObjectDisposedException>(() => p.Ann.Peer.ReadNotices());
        }
    }

    public static void BadInputIsAnError(Stage s) {
        ulong before = s.World.Hash();
        Fails(Server.Create(s.World, new ServerOptions { LeaseSeconds = double.NaN }).Error, "not_finite");
        ServerOptions[] wrong = {
            new ServerOptions { ViewRange = 0 }, new ServerOptions { TenureSeconds = -1 },
            new ServerOptions { LingerSeconds = -1 }, new ServerOptions { RequestsASecond = 0 },
            new ServerOptions { LargestMessage = 1 },
        };
        foreach (ServerOptions options in wrong) Fails(Server.Create(s.World, options).Error, "out_of_range");
        Equal(s.World.Hash(), before);
        using (var p = new Party(s)) {
            Error[] nulls = {
                Server.Create(null).Error, Server.Restore(null, p.Pages).Error, Server.Restore(s.Content, null).Error,
                Server.Restore(s.Content, new Page[1]).Error,
                Server.Restore(s.Content, new[] { new Page("game", null) }).Error,
                p.Server.Receive(p.Ann.Id, null).Error, p.Ann.Peer.Receive(null).Error,
                p.Ann.Peer.BodyMade(s.Hero, null).Error,
            };
            foreach (Error error in nulls) Fails(error, "null");
            Fails(Server.Create(s.World).Error, "shared");
            Fails(p.Server.Connect(new JoinOptions { Player = "eve\ud800" }).Error, "encoding");
            Fails(p.Server.Connect(new JoinOptions { Level = "moon" }).Error, "unknown_name");
            PeerId stranger = p.Server.Connect().Value;
            That(!p.Server.Receive(stranger, Enumerable.Repeat((byte)0xFF, 64).ToArray()).Ok);
            Equal(p.Server.TakeOutput().Parcels.Single(each => each.Last).To, stranger);
            p.Play(1);
            Equal((p.Server.Character(p.Ann.Id), p.Server.Character(p.Bob.Id)), (p.Ann.Peer.Character, s.Rival));
        }
    }

    public static void ASharedWorldIsNotSteppedAndAPeersIsNotKept(Stage s) {
        using (var p = new Party(s)) {
            Fails(p.Server.World.Step().Error, "shared");
            Fails(p.Ann.Peer.World.Step().Error, "shared");
            Fails(p.Ann.Peer.World.Record().Error, "shared");
            Throws<MobwrightException>(() => p.Ann.Peer.World.Save());
        }
    }
}
