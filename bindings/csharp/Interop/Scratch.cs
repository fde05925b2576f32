// Arguments in the form that C takes them.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Mobwright.Interop {

/// <summary>Unmanaged memory for one call: <c>using (var c = Scratch.Open())</c>. It makes no garbage.</summary>
sealed unsafe class Scratch : IDisposable {
    [ThreadStatic] static Scratch spare;
    readonly List<IntPtr> blocks = new List<IntPtr>();

    public static Scratch Open() {
        Scratch scratch = spare ?? new Scratch();
        spare = null;
        return scratch;
    }

    public void Dispose() {
        foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
        blocks.Clear();
        spare = this;
    }

    public static byte Flag(bool truth) => truth ? (byte)1 : (byte)0;

    /// <summary>A null array is given a length, so that the library calls it null rather than empty.</summary>
    public static UIntPtr Size(byte[] bytes) => (UIntPtr)(ulong)(bytes?.LongLength ?? 1);

    public static UIntPtr Size(ArraySegment<byte> bytes) => (UIntPtr)(bytes.Array == null ? 1 : bytes.Count);

    public static ArraySegment<byte> Whole(byte[] bytes) =>
        bytes == null ? default(ArraySegment<byte>) : new ArraySegment<byte>(bytes);

    public byte* Text(string text) {
        if (text == null) return null;
        byte* bytes = Room(text.Length * (long)Utf8.MostBytesPerChar + 1);
        Utf8.Write(text, bytes);
        return bytes;
    }

    public Point* Optional(Point? point) {
        if (!point.HasValue) return null;
        var copy = (Point*)Room(sizeof(Point));
        *copy = point.Value;
        return copy;
    }

    public long* Optional(long? ticks) {
        if (!ticks.HasValue) return null;
        var copy = (long*)Room(sizeof(long));
        *copy = ticks.Value;
        return copy;
    }

    public double* Optional(double? number) {
        if (!number.HasValue) return null;
        var copy = (double*)Room(sizeof(double));
        *copy = number.Value;
        return copy;
    }

    public uint* Optional(uint? number) {
        if (!number.HasValue) return null;
        var copy = (uint*)Room(sizeof(uint));
        *copy = number.Value;
        return copy;
    }

    public UIntPtr* OptionalSize(uint? number) {
        if (!number.HasValue) return null;
        var copy = (UIntPtr*)Room(sizeof(UIntPtr));
        *copy = (UIntPtr)number.Value;
        return copy;
    }

    public CValue Value(Value value) => new CValue {
        Type = value.Kind, Truth = Flag(value.Truth), Number = value.Number, Actor = value.Actor,
        Text = Text(value.Text), At = value.At,
    };

    public CList Settings(IReadOnlyList<Setting> settings) {
        CList list = List(settings?.Count ?? 0, sizeof(CSetting));
        for (int index = 0; index < list.Length; index++) {
            Setting setting = settings[index];
            *(CSetting*)list.At(index) = new CSetting { Name = Text(setting.Name), Value = Value(setting.Value) };
        }
        return list;
    }

    public CList Texts(IReadOnlyList<string> texts) {
        CList list = List(texts?.Count ?? 0, sizeof(byte*));
        for (int index = 0; index < list.Length; index++) *(byte**)list.At(index) = Text(texts[index]);
        return list;
    }

    /// <summary>A null list is given a length, as a null array is.</summary>
    public CList Pages(IReadOnlyList<Page> pages) {
        if (pages == null) return new CList { Count = (UIntPtr)1 };
        CList list = List(pages.Count, sizeof(CPage));
        for (int index = 0; index < list.Length; index++) {
            Page page = pages[index];
            *(CPage*)list.At(index) = page == null
                ? default(CPage)
                : new CPage { Shelf = Text(page.Shelf), Bytes = Bytes(page.Bytes), Whole = Flag(page.Whole) };
        }
        return list;
    }

    CBytes Bytes(byte[] bytes) {
        var copy = new CBytes { Size = Size(bytes) };
        if (bytes == null || bytes.Length == 0) return copy;
        copy.Data = Room(bytes.Length);
        Marshal.Copy(bytes, 0, (IntPtr)copy.Data, bytes.Length);
        return copy;
    }

    CList List(int count, int stride) => count == 0
        ? default(CList)
        : new CList { Items = Room((long)count * stride), Count = (UIntPtr)count, Stride = (UIntPtr)stride };

    byte* Room(long bytes) {
        IntPtr block = Marshal.AllocHGlobal((IntPtr)bytes);
        blocks.Add(block);
        return (byte*)block;
    }
}

}
