// The calls that act on an actor. Each applies at once, and gives its refusal as a value.
using System;
using Mobwright.Interop;
using static Mobwright.Interop.Native;

namespace Mobwright {

public sealed unsafe partial class World {
    // What a player may do.

    public Result Walk(ActorId actor, Point to) => new Result(mw_walk(handle, actor, to));

    public Result Follow(ActorId actor, ActorId other) => new Result(mw_follow(handle, actor, other));

    /// <summary>One tick's walk in a direction, in degrees.</summary>
    public Result Move(ActorId actor, double heading) => new Result(mw_move(handle, actor, heading));

    public Result Stop(ActorId actor) => new Result(mw_stop(handle, actor));

    /// <summary>Uses an ability, or a carried item.</summary>
    public Result Use(ActorId actor, string what, ActorId other = default(ActorId)) {
        using (var c = Scratch.Open()) return new Result(mw_use(handle, actor, c.Text(what), other));
    }

    public Result UseAt(ActorId actor, string what, Point at) {
        using (var c = Scratch.Open()) return new Result(mw_use_at(handle, actor, c.Text(what), at));
    }

    public Result Say(ActorId actor, string words) {
        using (var c = Scratch.Open()) return new Result(mw_say(handle, actor, c.Text(words)));
    }

    public Result Interact(ActorId actor, ActorId other) => new Result(mw_interact(handle, actor, other));

    public Result Loot(ActorId actor, ActorId holder) => new Result(mw_loot(handle, actor, holder));

    public Result Wear(ActorId actor, string item) {
        using (var c = Scratch.Open()) return new Result(mw_wear(handle, actor, c.Text(item)));
    }

    public Result TakeOff(ActorId actor, string item) {
        using (var c = Scratch.Open()) return new Result(mw_take_off(handle, actor, c.Text(item)));
    }

    public Result Drop(ActorId actor, string item, long count = 1) {
        using (var c = Scratch.Open()) return new Result(mw_drop(handle, actor, c.Text(item), count));
    }

    // What only the game may do.

    public Result<ActorId> Spawn(string kind, SpawnOptions options = default(SpawnOptions)) {
        using (var c = Scratch.Open()) {
            var given = new CSpawnOptions {
                Size = (UIntPtr)sizeof(CSpawnOptions), Level = c.Text(options.Level), At = c.Optional(options.At),
                Facing = options.Facing, Vars = c.Settings(options.Vars), Key = options.Key, Master = options.Master,
            };
            Error error = Error.Of(mw_spawn(handle, c.Text(kind), &given, out ActorId actor));
            return new Result<ActorId>(actor, error);
        }
    }

    public Result Remove(ActorId actor) => new Result(mw_remove(handle, actor));

    public Result Revive(ActorId actor) => new Result(mw_revive(handle, actor));

    public Result Place(ActorId actor, string level, Point at) {
        using (var c = Scratch.Open()) return new Result(mw_place(handle, actor, c.Text(level), at));
    }

    public Result Launch(ActorId actor, Point unitsPerTick, long? ticks = null) {
        using (var c = Scratch.Open()) return new Result(mw_launch(handle, actor, unitsPerTick, c.Optional(ticks)));
    }

    public Result Damage(ActorId actor, double amount, HitOptions options = default(HitOptions)) {
        using (var c = Scratch.Open()) {
            var given = new CHitOptions {
                Size = (UIntPtr)sizeof(CHitOptions), Cause = c.Text(options.Cause), By = options.By,
            };
            return new Result(mw_damage(handle, actor, amount, &given));
        }
    }

    public Result Heal(ActorId actor, double amount, ActorId by = default(ActorId)) =>
        new Result(mw_heal(handle, actor, amount, by));

    public Result Apply(ActorId actor, string effect, EffectOptions options = default(EffectOptions)) {
        using (var c = Scratch.Open()) {
            var given = new CEffectOptions {
                Size = (UIntPtr)sizeof(CEffectOptions), By = options.By, Lasts = c.Optional(options.Lasts),
                Vars = c.Settings(options.Vars),
            };
            return new Result(mw_apply(handle, actor, c.Text(effect), &given));
        }
    }

    public Result Cure(ActorId actor, string effectOrTag) {
        using (var c = Scratch.Open()) return new Result(mw_cure(handle, actor, c.Text(effectOrTag)));
    }

    public Result Give(ActorId actor, string item, long count = 1) {
        using (var c = Scratch.Open()) return new Result(mw_give(handle, actor, c.Text(item), count));
    }

    public Result Tell(ActorId actor, string message, MessageOptions options = default(MessageOptions)) {
        using (var c = Scratch.Open()) {
            var given = new CMessageOptions {
                Size = (UIntPtr)sizeof(CMessageOptions), From = options.From, After = options.After,
                Arguments = c.Settings(options.Arguments),
            };
            return new Result(mw_tell(handle, actor, c.Text(message), &given));
        }
    }

    /// <summary>Assigns a var, "target" or "facing".</summary>
    public Result Set(ActorId actor, string name, Value value) {
        using (var c = Scratch.Open()) {
            CValue given = c.Value(value);
            return new Result(mw_set(handle, actor, c.Text(name), &given));
        }
    }

    /// <summary>A hint that calls on the first <paramref name="count"/> of these follow.</summary>
    public Result Prefetch(ActorId[] actors, int count) {
        if (count < 0 || count > (actors?.Length ?? 0)) throw new ArgumentOutOfRangeException(nameof(count));
        fixed (ActorId* first = actors) return new Result(mw_prefetch(handle, first, (UIntPtr)count));
    }

    public Result SetSleep(ActorId actor, Sleep sleep) => new Result(mw_set_sleep(handle, actor, (int)sleep));

    /// <summary>Keeps a number of the game's own with the actor, through its lives and through saves.</summary>
    public Result SetKey(ActorId actor, ulong key) => new Result(mw_set_key(handle, actor, key));

    public Result<byte[]> ExportCharacter(ActorId actor, ExportOptions options = default(ExportOptions)) {
        var given = new CExportOptions { Size = (UIntPtr)sizeof(CExportOptions), Leave = Scratch.Flag(options.Leave) };
        return Owned.Bytes(mw_export_character(handle, actor, &given, out Owned character), character);
    }

    public Result<ActorId> ImportCharacter(byte[] character, ImportOptions options = default(ImportOptions)) {
        using (var c = Scratch.Open()) {
            var given = new CImportOptions {
                Size = (UIntPtr)sizeof(CImportOptions), Level = c.Text(options.Level), At = c.Optional(options.At),
                DropUnknown = Scratch.Flag(options.DropUnknown),
            };
            CError* error = mw_import_character(handle, character, Scratch.Size(character), &given, out ActorId actor);
            return new Result<ActorId>(actor, Error.Of(error));
        }
    }

    // The host's space. What is out of date fails with the code "stale", and changes nothing.

    public Result Moved(ActorId actor, Point at) => new Result(mw_moved(handle, actor, at));

    public Result Answer(IntentId intent, bool yes, ActorId hit = default(ActorId)) =>
        new Result(mw_answer(handle, intent, Scratch.Flag(yes), hit));

    public Result Touched(ActorId actor, ActorId other) => new Result(mw_touched(handle, actor, other));
}

}
