// Text to and from C.
using System.Collections.Generic;
using System.Text;

namespace Mobwright.Interop {

static unsafe class Utf8 {
    public const int MostBytesPerChar = 3;

    public static int Length(byte* text) {
        int length = 0;
        while (text[length] != 0) length++;
        return length;
    }

    public static string Read(byte* text) => *text == 0 ? "" : Encoding.UTF8.GetString(text, Length(text));

    /// <summary>
    /// Half a surrogate pair would be replaced, and a zero would end the text, both in silence. So the first of them is
    /// written as a byte that UTF-8 never has, which the library refuses.
    /// </summary>
    public static void Write(string text, byte* into) {
        int sound = 0;
        while (sound < text.Length && text[sound] != '\0') {
            if (!char.IsSurrogate(text[sound])) sound++;
            else if (char.IsSurrogatePair(text, sound)) sound += 2;
            else break;
        }
        fixed (char* chars = text) into += Encoding.UTF8.GetBytes(chars, sound, into, sound * MostBytesPerChar);
        if (sound < text.Length) *into++ = 0xFF;
        *into = 0;
    }
}

/// <summary>Remembers what was made from a C text, so that seeing the text again makes no garbage.</summary>
sealed unsafe class TextCache<T> where T : class {
    const int MostEntries = 4096;
    readonly Dictionary<ulong, KeyValuePair<byte[], T>> entries = new Dictionary<ulong, KeyValuePair<byte[], T>>();

    public T Find(byte* text) {
        if (!entries.TryGetValue(Hash(text), out KeyValuePair<byte[], T> entry)) return null;
        byte[] known = entry.Key;
        for (int at = 0; at < known.Length; at++) {
            if (known[at] != text[at]) return null;
        }
        return text[known.Length] == 0 ? entry.Value : null;
    }

    public T Add(byte* text, T made) {
        if (entries.Count == MostEntries) entries.Clear();
        byte[] bytes = new CBytes { Data = text, Size = (System.UIntPtr)Utf8.Length(text) }.ToArray();
        entries[Hash(text)] = new KeyValuePair<byte[], T>(bytes, made);
        return made;
    }

    static ulong Hash(byte* text) {
        ulong hash = 14695981039346656037;  // FNV-1a.
        for (; *text != 0; text++) hash = unchecked((hash ^ *text) * 1099511628211);
        return hash;
    }
}

}
