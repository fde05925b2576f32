// What a game reads at each frame. Each is copied to managed memory that the next call of the same method fills again.
using System;
using Mobwright.Interop;
using static Mobwright.Interop.Native;

namespace Mobwright {

public sealed unsafe partial class World {
    readonly TextCache<string> eventTexts = new TextCache<string>();
    readonly View ownView = new View();
    Items<Event> events;
    Items<Intent> intents;

    /// <summary>The unread events, in order. A step discards those of earlier steps.</summary>
    public Items<Event> ReadEvents() => ReadEvents(EventTypes.All);

    public Items<Event> ReadEvents(EventTypes types) {
        new Result(mw_read_events(handle, types.Bits, out CList* list)).ThrowIfFailed();
        int count = list->Length;
        Event[] array = events.Room(count);
        for (int index = 0; index < count; index++) {
            var given = (CEvent*)list->At(index);
            array[index] = new Event(given, *given->Text == 0 ? "" : EventText(given->Text));
        }
        GC.KeepAlive(handle);
        return events = new Items<Event>(array, 0, count);
    }

    /// <summary>The actors whose bodies are in the region. It fills your view, or else the world's own.</summary>
    public Result<View> ReadView(Region region = default(Region), View into = null) {
        View view = into ?? ownView;
        using (var c = Scratch.Open()) {
            var given = new CRegion {
                Size = (UIntPtr)sizeof(CRegion), Level = c.Text(region.Level), Low = c.Optional(region.Low),
                High = c.Optional(region.High),
            };
            Error error = Error.Of(mw_read_view(handle, &given, out CView* lent));
            if (error == null) view.Fill(lent);
            GC.KeepAlive(handle);
            return new Result<View>(view, error);
        }
    }

    /// <summary>All that is open now, in a world with the host's space. One that is no longer listed is over.</summary>
    public Items<Intent> ReadIntents() {
        new Result(mw_read_intents(handle, out CList* list)).ThrowIfFailed();
        Intent[] array = intents.Room(list->Length);
        fixed (Intent* first = array) list->CopyTo(first, sizeof(Intent));
        intents = new Items<Intent>(array, 0, list->Length);
        GC.KeepAlive(handle);
        return intents;
    }

    string EventText(byte* text) => eventTexts.Find(text) ?? eventTexts.Add(text, Utf8.Read(text));
}

}
