// Memory of the library's that we must free.
using System;
using System.Runtime.InteropServices;

namespace Mobwright.Interop {

sealed unsafe class Owned : SafeHandle {
    /// <summary>Stands for a null argument, which the library then refuses.</summary>
    internal static readonly Owned None = new Owned();

    public Owned() : base(IntPtr.Zero, true) {}

    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>The call's error, or else a copy of what it gave. Either way the handle is freed.</summary>
    internal static Result<T> Copy<T>(CError* error, Owned given, Func<IntPtr, T> read) {
        using (given) return error != null ? new Result<T>(Error.Of(error)) : new Result<T>(read(given.handle));
    }

    /// <summary>The call's error, or else an object that keeps the handle.</summary>
    internal static Result<T> Keep<T>(CError* error, Owned given, Func<Owned, T> wrap) {
        if (error == null) return new Result<T>(wrap(given));
        using (given) return new Result<T>(Error.Of(error));
    }

    internal static Result<byte[]> Bytes(CError* error, Owned given) =>
        Copy(error, given, bytes => ((CBytes*)bytes)->ToArray());

    protected override bool ReleaseHandle() {
        Native.mw_free(handle);
        return true;
    }
}

}
