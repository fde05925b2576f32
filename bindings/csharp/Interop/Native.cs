// The functions of mobwright.h.
using System;
using System.Runtime.InteropServices;

namespace Mobwright.Interop {

static unsafe partial class Native {
    const string Library = "libmobwright";
    const CallingConvention Cdecl = CallingConvention.Cdecl;

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void mw_free(IntPtr owned);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern byte* mw_version();
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_read_pack(byte[] pack, UIntPtr size, out Owned content);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_pack(Owned content, out Owned pack);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_info(Owned content, out CGameInfo* info);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Name mw_name_of(Owned content, byte* text);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern byte* mw_text(Owned content, Name name);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_create(Owned content, CWorldOptions* options, out Owned world);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_load(
        Owned content, byte[] save, UIntPtr size, CLoadOptions* options, out Owned world);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_clone(Owned world, out Owned clone);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_reload(Owned world, Owned content, CReloadOptions* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_changes(Owned world, out Owned findings);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_step(Owned world, long ticks);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_lend(Owned world, uint count, RunThreads run, IntPtr context);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_save(Owned world, out Owned save);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_record(Owned world, CRecordOptions* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_recording(Owned world, out Owned recording);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_replay(
        byte[] recording, UIntPtr size, CReplayOptions* options, out Owned world, ref CVerdict verdict);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_read_events(Owned world, ulong types, out CList* events);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_read_view(Owned world, CRegion* region, out CView* view);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_read_intents(Owned world, out CList* intents);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_walk(Owned world, ActorId actor, Point to);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_follow(Owned world, ActorId actor, ActorId other);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_move(Owned world, ActorId actor, double heading);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_stop(Owned world, ActorId actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_use(Owned world, ActorId actor, byte* what, ActorId other);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_use_at(Owned world, ActorId actor, byte* what, Point at);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_say(Owned world, ActorId actor, byte* words);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_interact(Owned world, ActorId actor, ActorId other);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_loot(Owned world, ActorId actor, ActorId holder);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_wear(Owned world, ActorId actor, byte* item);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_take_off(Owned world, ActorId actor, byte* item);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_drop(Owned world, ActorId actor, byte* item, long count);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_spawn(Owned world, byte* kind, CSpawnOptions* options, out ActorId actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_remove(Owned world, ActorId actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_revive(Owned world, ActorId actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_place(Owned world, ActorId actor, byte* level, Point at);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_launch(Owned world, ActorId actor, Point unitsPerTick, long* ticks);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_damage(Owned world, ActorId actor, double amount, CHitOptions* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_heal(Owned world, ActorId actor, double amount, ActorId by);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_apply(Owned world, ActorId actor, byte* effect, CEffectOptions* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_cure(Owned world, ActorId actor, byte* effectOrTag);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_give(Owned world, ActorId actor, byte* item, long count);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_tell(Owned world, ActorId actor, byte* message, CMessageOptions* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_set(Owned world, ActorId actor, byte* var, CValue* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_prefetch(Owned world, ActorId* actors, UIntPtr count);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_set_sleep(Owned world, ActorId actor, int sleep);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_set_key(Owned world, ActorId actor, ulong key);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_export_character(
        Owned world, ActorId actor, CExportOptions* options, out Owned character);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_import_character(
        Owned world, byte[] character, UIntPtr size, CImportOptions* options, out ActorId actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_moved(Owned world, ActorId actor, Point at);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_answer(Owned world, IntentId intent, byte yes, ActorId hit);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_touched(Owned world, ActorId actor, ActorId other);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_content_of(Owned world, out Owned content);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_now(Owned world, out long tick);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_next_deadline(Owned world, out long tick);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_hash(Owned world, out ulong hash);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_take_census(Owned world, ref Census census);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_actors(Owned world, byte* tag, out Owned actors);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_get(Owned world, ActorId actor, byte* statOrVar, out CValue value);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_position(Owned world, ActorId actor, out Point position);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_body(Owned world, ActorId actor, ref BodyInfo body);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_tiles(Owned world, byte* level, out Owned rows);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_describe(Owned world, ActorId actor, out Owned info);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_why(
        Owned world, ActorId actor, int question, byte* name, ActorId other, out Owned explanation);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_violations(Owned world, out Owned findings);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_inspect(byte[] save, UIntPtr size, out Owned info);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_load_game(byte* path, CGameOptions* options, out Owned content);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_read_file(byte* path, out Owned bytes);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_write_file(byte* path, byte[] bytes, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern CError* mw_test_game(byte* path, CTestOptions* options, out Owned scenarioResults);
}

}
