// How Mobwright reports failure. Bad input and refusals are values; only asking a failed result for its value throws.
using System;
using System.Collections.Generic;
using Mobwright.Interop;

namespace Mobwright {

public enum Severity { Error, Warning }

/// <summary>One mistake or refusal. <c>ToString</c> prints it as a compiler would.</summary>
public sealed class Finding {
    public readonly Severity Severity;
    public readonly string Code, Message, Hint, File, Excerpt;
    public readonly int Line, Column, Width;
    public readonly IReadOnlyList<string> States, Difficulties;
    readonly string printed;

    internal unsafe Finding(CFinding* finding) {
        Severity = finding->Severity;
        Code = Utf8.Read(finding->Code);
        Message = Utf8.Read(finding->Message);
        Hint = Utf8.Read(finding->Hint);
        File = Utf8.Read(finding->File);
        Excerpt = Utf8.Read(finding->Excerpt);
        Line = finding->Line;
        Column = finding->Column;
        Width = finding->Width;
        States = finding->States.ToStrings();
        Difficulties = finding->Difficulties.ToStrings();
        printed = Utf8.Read(finding->Printed);
    }

    public override string ToString() => printed;
}

/// <summary>Why something failed.</summary>
public sealed class Error {
    /// <summary>A stable word, such as "gone".</summary>
    public readonly string Code;
    /// <summary>Every finding, as a compiler would print it.</summary>
    public readonly string Message;
    public readonly IReadOnlyList<Finding> Findings;

    [ThreadStatic] static TextCache<Error> refusals;

    unsafe Error(CError* error) {
        Code = Utf8.Read(error->Code);
        Message = Utf8.Read(error->Message);
        Findings = Array.AsReadOnly(error->Findings.ToFindings());
    }

    /// <summary>A game may be refused the same thing at every frame, so those errors are shared.</summary>
    internal static unsafe Error Of(CError* error) {
        if (error == null) return null;
        if (error->Findings.Length != 1 || *((CFinding*)error->Findings.Items)->File != 0) return new Error(error);
        refusals = refusals ?? new TextCache<Error>();
        return refusals.Find(error->Message) ?? refusals.Add(error->Message, new Error(error));
    }

    public override string ToString() => Message;
}

public sealed class MobwrightException : Exception {
    public Error Error { get; }

    internal MobwrightException(Error error) : base(error.Message.TrimEnd('\n')) { Error = error; }
}

/// <summary>
/// Success, or an error. It may be ignored. A rule's refusal is also an event; a wrong name, id or argument is not.
/// </summary>
public readonly struct Result {
    /// <summary>Null after a success.</summary>
    public readonly Error Error;

    internal unsafe Result(CError* error) { Error = Error.Of(error); }

    public bool Ok => Error == null;

    public void ThrowIfFailed() {
        if (!Ok) throw new MobwrightException(Error);
    }
}

/// <summary>A value, or the error that stood in its way.</summary>
public readonly struct Result<T> {
    /// <summary>Null after a success.</summary>
    public readonly Error Error;
    readonly T value;

    internal Result(T value, Error error = null) {
        this.value = error == null ? value : default(T);
        Error = error;
    }

    internal Result(Error error) : this(default(T), error) {}

    public bool Ok => Error == null;

    /// <exception cref="MobwrightException">The call failed.</exception>
    public T Value => Ok ? value : throw new MobwrightException(Error);

    public void ThrowIfFailed() {
        if (!Ok) throw new MobwrightException(Error);
    }

    public bool TryGet(out T found) {
        found = value;
        return Ok;
    }
}

}
