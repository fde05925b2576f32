// The game around the manual's fragments of C#: all that they use and do not declare.
using Mobwright;

partial class Host {
    readonly World world = World.Create(Content.LoadGame("games/marsh").Value).Value;
    readonly FixedStep pace = new FixedStep(0.1);
    readonly Peer peer = new Peer();
    readonly byte[] buffer = new byte[16];
    readonly int received = 0;
    readonly double seconds = 0.25;
    readonly bool jumped = true;
    ActorId hero, snake;
    int drawn;

    void Draw(Name kind, Point place) => ++drawn;
    void Beep() { }
    void StandUp(ActorId actor) { }
    void Send(byte[] bytes) { }

    static int Main() {
        var host = new Host();
        host.hero = host.world.Spawn("hero").Value;
        host.snake = host.world.Spawn("snake").Value;
        host.RunFragments();
        return host.drawn > 0 ? 0 : 1;
    }
}
