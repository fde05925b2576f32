// Lists that are read at every frame.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Mobwright {

/// <summary>Part of a managed array that the next frame fills again. A <c>foreach</c> makes no garbage.</summary>
public readonly struct Items<T> : IReadOnlyList<T> {
    readonly T[] array;
    readonly int first;

    internal Items(T[] array, int first, int count) {
        this.array = array;
        this.first = first;
        Count = count;
    }

    public int Count { get; }

    /// <summary>A reference, so that a large item need not be copied.</summary>
    public ref readonly T this[int index] {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get {
            if ((uint)index >= (uint)Count) ThrowOutOfRange();
            return ref array[first + index];
        }
    }

    T IReadOnlyList<T>.this[int index] => this[index];

    internal Items<T> Slice(uint start, uint count) {
        if ((long)start + count > Count) ThrowOutOfRange();
        return new Items<T>(array, first + (int)start, (int)count);
    }

    /// <summary>These items' own array if it has the room, or else a larger one.</summary>
    internal T[] Room(int count) => array != null && array.Length >= count ? array : new T[count + count / 2 + 16];

    static void ThrowOutOfRange() => throw new ArgumentOutOfRangeException("index");

    public Enumerator GetEnumerator() => new Enumerator(array, first, first + Count);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public struct Enumerator : IEnumerator<T> {
        readonly T[] array;
        readonly int end;
        int at;

        internal Enumerator(T[] array, int first, int end) {
            this.array = array;
            this.end = end;
            at = first - 1;
        }

        public T Current => array[at];
        object IEnumerator.Current => Current;

        public bool MoveNext() => ++at < end;
        void IEnumerator.Reset() => throw new NotSupportedException();
        public void Dispose() {}
    }
}

}
