using System;

namespace Stemcall
{
    /// <summary>
    /// Why a call failed or a connection closed. Timeout means that the outcome is unknown; Unavailable, that the call
    /// never started.
    /// </summary>
    public enum Code : byte
    {
        // Generated from Code.java by ClientConstantsTest.
        UnknownCall = 1,
        TooLarge = 2,
        Malformed = 3,
        RateLimited = 4,
        Forbidden = 5,
        NotFound = 6,
        Refused = 7,
        ScriptError = 8,
        Timeout = 9,
        Unavailable = 10,
        Protocol = 11,
        Unauthenticated = 12,
        SlowReader = 13,
        Replaced = 14,
        Shutdown = 15,
        Outdated = 16,
        // End of generated lines.
    }

    /// <summary>A failed call or connection.</summary>
    public class StemcallException : Exception
    {
        public StemcallException(Code code, string reason) : base(code + ": " + reason)
        {
            Code = code;
            Reason = reason;
        }

        public Code Code { get; }

        public string Reason { get; }
    }

    /// <summary>Throw it in a request's handler to send its text to the host's script.</summary>
    public sealed class Refusal : StemcallException
    {
        public Refusal(string reason) : base(Code.Refused, reason)
        {
        }
    }
}
