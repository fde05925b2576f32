// A program written against release 1 of the C# binding. usage: Program GAME MOD SCRATCH_FILE
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Mobwright;

static class Program {
    static void Expect(bool holds, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) {
        if (holds) return;
        Console.Error.WriteLine($"{file}:{line}: error: this no longer holds");
        Environment.Exit(1);
    }

    static void Must(params Result[] results) {
        foreach (Result result in results) result.ThrowIfFailed();
    }

    static double Number(World world, ActorId actor, string name) => world.Get(actor, name).Value.Number;
    static ActorId First(World world, string tag) => world.Actors(tag).Value[0];
    static Setting[] One(string name, Value value) => new[] { new Setting(name, value) };

    static ActorId Spawn(World world, string kind, double x) =>
        world.Spawn(kind, new SpawnOptions { Level = "yard", At = new Point(x, 0), Key = 7 }).Value;

    static void Begins<T>(string names) => Expect(string.Join(" ", Enum.GetNames(typeof(T))).StartsWith(names));

    static void Enumerations() {
        Begins<EventType>("Spawned Removed Damaged Healed Died Fell Rose EffectApplied EffectEnded StateEntered " +
                          "TargetChanged Slept Woke CastStarted CastStopped Used ItemGained ItemLost Wore TookOff " +
                          "Said Arrived Emitted Refused Fault Asked");
        Begins<IntentType>("Walk Step Launch Place Sight");
        Begins<NoticeType>("Appeared Vanished Granted Revoked StandUp");
        Begins<Question>("Stat Use Move Death Sleep Waiting");
        Begins<Severity>("Error Warning");
        Begins<Sleep>("Automatic Asleep Awake");
        Begins<Status>("Inert Alive Down Dead");
        Begins<ValueKind>("Number Bool Actor Text Place");
    }

    static void Definitions(Content content) {
        GameInfo game = content.Info;
        LevelInfo pass = game.Levels[0];
        Expect(game.Name == "Towers" && game.Player == "builder" && game.Bot == "bot" && game.TickSeconds == 0.1);
        Expect(game.Kinds[0] == "arrow tower" && game.Items[1] == "boots" && game.Difficulties[0] == "hard");
        Expect(pass.Name == "pass" && pass.Width == 16 && pass.Height == 7);
        Expect(game.Warnings.All(warning => warning.Severity == Severity.Warning) && Content.LibraryVersion != "");
        Expect(content.Text(new Name(content.NameOf("slow").Index)) == "slow");
        Expect(!content.NameOf("no such word").IsKnown);
        using (Content again = Content.ReadPack(content.Pack()).Value)
            Expect(again.Info.Fingerprint == game.Fingerprint);
        Result<Content> refused = Content.ReadPack(new byte[3]);
        Expect(!refused.Ok && !refused.TryGet(out _) && refused.Error.Message != "");
        Expect(refused.Error.Findings.Count > 0);
        try {
            refused.ThrowIfFailed();
            Expect(false);
        } catch (MobwrightException failure) {
            Expect(failure.Error.Code == refused.Error.Code);
        }
        Value place = Value.Place("yard", new Point(1, 2, 3)), truth = true, text = "frost";
        Expect(place.Kind == ValueKind.Place && place.At.Z == 3 && truth.Truth && text.Text == "frost");
    }

    static void APlayer(World world) {
        ActorId me = Spawn(world, "builder", 0), plot = Spawn(world, "plot", 9);
        Result far = world.Use(me, "build arrow", plot);
        Expect(!far.Ok && far.Error.Code == "range" && new ActorId(me.Value) == me);
        Expect(world.UseAt(me, "build arrow", new Point(9, 0)).Error.Code == "range");
        Must(world.Move(me, 0), world.Walk(me, new Point(5, 0)), world.Step(2), world.Stop(me), world.Step(5));
        Expect(world.Position(me).Value == new Point(1.5, 0));
        Must(world.Follow(me, plot), world.Step(20), world.Interact(me, plot), world.Say(me, "Mine"));
        Must(world.Use(me, "build arrow", plot));
        Items<Event> events = world.ReadEvents(EventTypes.None | EventType.Said | EventType.Used);
        Event used = events[2];
        Expect(events.Count == 3 && events[0].Text == "Free" && used.Type == EventType.Used && used.Tick == 27);
        Expect(used.Actor == me && used.Other == plot && used.Life == 1 && used.Key == 7);
        Expect(used.Kind == world.Content.NameOf("builder") && world.Content.Text(used.Name) == "build arrow");

        ActorId runner = Spawn(world, "runner", 8);
        Must(world.Step(30));
        Expect(world.ReadEvents().Last(news => news.Type == EventType.Damaged).Amount == 3);
        ActorId remains = First(world, "remains");
        Expect(world.Describe(remains).Value.CorpseOf == runner);
        Expect(world.Describe(First(world, "tower")).Value.Master == me);
        Must(world.Loot(me, remains), world.Give(me, "bomb", 4), world.Drop(me, "bomb", 2), world.Wear(me, "boots"));
        BodyInfo body = world.Body(me).Value;
        Expect(body.Size == new Point(0.5, 0.5) && body.Stride == 1 && body.Flies && !body.Solid);
        foreach (ItemInfo item in world.Describe(me).Value.Items)
            Expect(item.Name == "bomb" ? item.Count == 5 : item.Worn);
        Must(world.TakeOff(me, "boots"));
        Census census = world.TakeCensus();
        Expect(census.Actors == 5 && census.Awake == 5 && census.Deaths == 1 && census.Faults == 0);
        Expect(Number(world, me, "gold") == 25 && Number(world, me, "speed") == 5 && world.Violations().Count == 0);
    }

    static void AHost(World world) {
        ActorId me = world.Spawn("builder").Value;
        ActorId grunt = world.Spawn("grunt", new SpawnOptions { Facing = 90, Vars = One("rank", 2) }).Value;
        Must(world.Lend(2), world.Damage(grunt, 15, new HitOptions { Cause = "blast", By = me }), world.Heal(grunt, 2));
        Must(world.Heal(grunt, 3, by: me));
        Must(world.Apply(grunt, "slow", new EffectOptions { By = me, Lasts = 9, Vars = One("share", 0.25) }));
        Must(world.Set(grunt, "target", me), world.SetSleep(grunt, Sleep.Asleep), world.SetKey(grunt, 8));
        ActorInfo info = world.Describe(grunt).Value;
        EffectInfo slow = info.Effects[0];
        Expect(info.Id == grunt && info.Life == 1 && info.Kind == "grunt" && info.Tags.Contains("creep"));
        Expect(info.Key == 8);
        Expect(info.Level == "pass" && info.Position.Y == 3.5 && info.Facing == 90 && info.State == "idle");
        Expect(info.Frame == "" && info.Status == Status.Alive && !info.Awake && info.Target == me);
        Expect(info.Vars.Single(each => each.Name == "health").Value.Number == 30);
        Expect(Number(world, grunt, "speed") == 0.5);
        Expect(slow.Name == "slow" && slow.Source == me && slow.TicksLeft == 9 && !slow.Paused && slow.Vars.Count == 1);
        Explanation why = world.Why(grunt, Question.Stat, "speed").Value;
        Expect(why.Answer != "" && why.Reasons.Count > 0 && world.Get(grunt, "target").Value.Actor == me);
        Must(world.Cure(grunt, "cold"), world.Remove(grunt));

        Must(world.Tell(me, "paid", new MessageOptions { From = me, After = 4, Arguments = One("coins", 6) }));
        TimerInfo timer = world.Describe(me).Value.Timers[0];
        Expect(timer.Message == "paid" && timer.TicksLeft == 4 && timer.Arguments[0].Value.Number == 6);
        Must(world.Place(me, "yard", new Point(1, 1)), world.Launch(me, new Point(0, 1), 2), world.Step(4));
        Expect(Number(world, me, "gold") == 36 && world.Position(me).Value == new Point(1, 3));
        Must(world.Damage(me, 99));
        Expect(world.Tick == 4 && world.NextDeadline() == 54 && world.Revive(me).Ok && world.ReadEvents().Count == 1);
        Expect(world.Tiles("pass").Value[2] == "#~~~~~~~~~~~~..#" && EventTypes.All.Has(EventType.Died));
    }

    static void AFrameWithItsOwnPhysics(World world, FixedStep pace) {
        ActorId me = Spawn(world, "builder", 0), plot = Spawn(world, "plot", 9);
        Must(world.Apply(me, "slow"), world.Follow(me, plot), world.Step(pace.Advance(0.15)));
        Intent walk = world.ReadIntents()[0];
        Expect(walk.Type == IntentType.Walk && walk.Id == new IntentId(me, walk.Id.Life, walk.Id.Number));
        Expect(walk.Key == 7);
        Expect(walk.Id.Actor == me && walk.Other == plot && walk.Goal.X == 9 && walk.Velocity.X == 0.25);
        Expect(walk.Within >= 0 && walk.Spared.IsNobody && !walk.Diverted && !walk.Through);
        Must(world.Moved(me, new Point(8, 0)), world.Answer(walk.Id, false, plot), world.Touched(me, plot));
        Expect(world.ReadEvents(EventType.Emitted).Count == 2);

        var region = new Region { Level = "yard", Low = new Point(7, -1), High = new Point(8.1, 1) };
        View view = world.ReadView(region, new View()).Value;
        ref readonly ActorView seen = ref view.Actors[0];
        Expect(view.Actors.Count == 1 && seen.Id == me && seen.Key == 7 && seen.At.X == 8 && seen.Previous.Y == 0);
        Expect(seen.Facing == 0 && seen.Progress == 1 && seen.Vital == 20 && seen.Life == 1 && seen.Awake);
        Expect(seen.Kind != seen.State && seen.Frame.IsEmpty && seen.Cast.IsEmpty && seen.Status == Status.Alive);
        Expect(seen.EffectCount == 1 && view.Effects[seen.FirstEffect].Name == world.Content.NameOf("slow"));
        foreach (EffectView effect in view.EffectsOf(seen)) Expect(effect.TicksLeft == 19);
        Expect(pace.PlaceOf(seen).X > 3.9 && Math.Abs(pace.Blend - 0.5) < 0.01);
    }

    static void Files(Content content, Content rich, string scratch) {
        World world = World.Create(rich, new WorldOptions { Seed = 5 }).Value;
        Must(world.Record(new RecordOptions { HashEvery = 1 }));
        ActorId bot = world.Spawn("bot").Value;
        Must(world.Apply(bot, "gilded"), world.Step(50), Saves.WriteFile(scratch, world.Save()));
        byte[] save = Saves.ReadFile(scratch).Value;
        SaveInfo info = Saves.Inspect(save).Value;
        Expect(info.Format >= 1 && info.Game == "Towers" && info.Difficulty == "normal" && info.Tick == 50);
        Expect(info.Hash == world.Hash() && info.Seed == 5 && info.Fingerprint == rich.Info.Fingerprint);
        Expect(info.Character.IsNobody && info.Actors.Count(actor => actor.Kind == "arrow tower") == 4);

        var options = new LoadOptions { Events = EventTypes.None, Invariants = true, DropUnknown = true };
        World loaded = World.Load(rich, save, options).Value, twin = world.Clone();
        Must(loaded.Record(new RecordOptions { After = world }), loaded.Step(50), twin.Step(50));
        var until = new ReplayOptions { Until = 70, Events = EventTypes.All, Invariants = true };
        using (Replay again = World.Replay(loaded.Recording(), until).Value)
            Expect(again.World.Tick == 70 && again.SameRules && again.DivergedAt == null && again.AgreedAt == null);
        Must(twin.Set(bot, "gold", 1234));
        Expect(loaded.Hash() != twin.Hash());

        Must(twin.Reload(content, new ReloadOptions { DropUnknown = true }));
        Expect(twin.Changes().Any(change => change.Code == "dropped"));
        byte[] character = loaded.ExportCharacter(bot, new ExportOptions { Leave = true }).Value;
        var arrival = new ImportOptions { Level = "yard", At = new Point(4, 4), DropUnknown = true };
        Expect(twin.Position(twin.ImportCharacter(character, arrival).Value).Value == new Point(4, 4));
        foreach (World each in new[] { world, loaded, twin }) each.Dispose();
    }

    static void AServer(Content content, Server server, Peer peer) {
        var ann = new JoinOptions { Player = "ann", Kind = "builder", Level = "pass", Character = default(ActorId) };
        PeerId id = server.Connect(ann).Value;
        var pages = new List<Page>();
        Action exchange = () => {
            for (int tick = 0; tick < 10; ++tick) {
                byte[] bytes = peer.TakeOutput();
                Must(tick == 0 ? server.Receive(id, bytes) : server.Receive(id, new ArraySegment<byte>(bytes)));
                server.Step();
                ServerOutput output = server.TakeOutput();
                pages.AddRange(output.Pages.Select(page => new Page(page.Shelf, page.Bytes, page.Whole)));
                foreach (Parcel parcel in output.Parcels) {
                    Expect(parcel.To == new PeerId(id.Value) && !parcel.Last);
                    Must(tick == 0 ? peer.Receive(parcel.Bytes) : peer.Receive(new ArraySegment<byte>(parcel.Bytes)));
                }
                Must(peer.Step());
            }
        };
        exchange();
        ActorId me = peer.Character;
        Notice mine = peer.ReadNotices().Single(notice => notice.Actor == me);
        Expect(mine.Type == NoticeType.Appeared && mine.Key == 0 && content.Text(peer.Level) == "pass");
        Expect(me == server.Character(id) && server.Owner(me) == PeerId.Server && !id.IsServer);
        Must(peer.BodyMade(me, content.Text(mine.Kind)), peer.BodyFell(me), peer.BodyStood(me));
        Must(peer.World.Use(me, "build arrow", peer.World.Actors("plot").Value[1]));
        Expect(peer.Unacknowledged == 1);
        server.Disconnect(id);
        peer.Reconnect();
        id = server.Connect(ann).Value;
        exchange();
        Must(server.HandOver(me, id));
        exchange();
        Expect(peer.Owns(me) && Number(server.World, me, "gold") == 20);
        using (Server restored = Server.Restore(content, pages).Value)
            Expect(First(restored.World, "tower") == First(server.World, "tower"));
    }

    static void ItsTests(string game, string[] mods) {
        var options = new TestOptions { Filter = "splash", Seed = 4, Seeds = 2, Mods = mods };
        ScenarioResult splash = Testing.TestGame(game, options).Value.Single();
        Expect(splash.Name == "splash" && splash.Passed && splash.Plays > 2 && splash.Seconds >= 0);
        const string story =
            "title = 'No'\ncast = ['grunt']\nstory = '''\nwhen grunt: stop()\nthen grunt.health == 0'''";
        ScenarioResult failed = Testing.TestGame(game, new TestOptions { Scenario = story }).Value.Single();
        Finding finding = failed.Failures[0];
        Expect(failed.Title == "No" && failed.Recording.Length > 0 && finding.Line == 5 && finding.Column == 1);
        Expect(finding.Width > 0 && finding.States.Count == 0 && finding.Difficulties.Count == 0);
        string[] parts = { finding.File, finding.Message, finding.Hint, finding.Excerpt, failed.Evidence };
        Expect(parts.All(failed.Printed.Contains));
    }

    static void Main(string[] arguments) {
        string[] mods = { arguments[1] };
        var shared = new ServerOptions {
            Coop = false, ViewRange = 30, LeaseSeconds = 2, TenureSeconds = 3, LingerSeconds = 10,
            RequestsASecond = 120, LargestMessage = 65536, Pages = true
        };
        using (Content content = Content.LoadGame(arguments[0]).Value)
        using (Content rich = Content.LoadGame(arguments[0], new GameOptions { Mods = mods }).Value) {
            Func<WorldOptions, World> create = options => World.Create(content, options).Value;
            Enumerations();
            Definitions(content);
            using (World world = create(new WorldOptions { Level = "yard", Invariants = true })) APlayer(world);
            using (World world = create(new WorldOptions { Difficulty = "hard", Events = EventType.Died }))
                AHost(world);
            using (World world = create(new WorldOptions { HostSpace = true }))
            AFrameWithItsOwnPhysics(world, new FixedStep(0.1, 4));
            Files(content, rich, arguments[2]);
            using (Server server = Server.Create(create(new WorldOptions()), shared).Value)
            using (var peer = new Peer(new PeerOptions { Content = content, Events = EventTypes.All }))
                AServer(content, server, peer);
            ItsTests(arguments[0], mods);
        }
    }
}
