// Lends a world the threads of .NET's own pool.
using System;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

namespace Mobwright.Interop {

[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
delegate void RunThreads(IntPtr context, IntPtr work, IntPtr job);

static class Threads {
    /// <summary>Each is a call in every tick, whether or not there is work left for it.</summary>
    internal const int Most = 1024;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    delegate void Work(IntPtr job);

    /// <summary>Its context is the count. It is static, so that it outlives every world.</summary>
    internal static readonly RunThreads Run = (count, work, job) => {
        Work each = Marshal.GetDelegateForFunctionPointer<Work>(work);
        Parallel.For(0, (int)count, _ => each(job));
    };
}

}
