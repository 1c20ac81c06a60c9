namespace Stemcall.Internal
{
    internal enum FrameKind : byte
    {
        // Generated from FrameKind.java by ClientConstantsTest.
        Hello = 1,
        Welcome = 2,
        Call = 3,
        Request = 4,
        Reply = 5,
        Fail = 6,
        Ping = 7,
        Pong = 8,
        Close = 9,
        Ack = 10,
        Intern = 11,
        Relay = 12,
        Relayed = 13,
        Appear = 14,
        Vanish = 15,
        Change = 16,
        Place = 17,
        Member = 18,
        Time = 19,
        Kind = 20,
        Jump = 21,
        Confirm = 22,
        Input = 23,
        Seen = 24,
        // End of generated lines.
    }

    internal enum ValueForm : byte
    {
        // Generated from ValueForm.java by ClientConstantsTest.
        Fixed = 0,
        Variable = 1,
        Quantized = 2,
        // End of generated lines.
    }

    internal enum PatchOp : byte
    {
        // Generated from PatchOp.java by ClientConstantsTest.
        Whole = 0,
        Splice = 1,
        Put = 2,
        Delete = 3,
        // End of generated lines.
    }

    /// <summary>The host's answer to Hello.</summary>
    internal sealed class Welcome
    {
        public readonly long PlayerId;
        public readonly bool Resumed;
        public readonly string Secret;
        public readonly ulong Received;
        public readonly uint MaxPayloadBytes;
        public readonly uint IdleMillis;
        public readonly uint ResumeMillis;
        public readonly uint RequestMillis;
        public readonly string Account;
        public readonly string[] Roles;

        /// <summary>Bytes after the known fields are a later version's, and are ignored.</summary>
        public Welcome(Reader body)
        {
            PlayerId = body.Ident();
            Resumed = body.Bool();
            Secret = body.String();
            Received = body.UInt64();
            MaxPayloadBytes = body.UInt32();
            IdleMillis = body.UInt32();
            ResumeMillis = body.UInt32();
            RequestMillis = body.UInt32();
            Account = body.String();
            Roles = body.Array(4, reader => reader.String());
        }
    }

    /// <summary>What the runtime needs to know of a declared call. A limit of 0 is none.</summary>
    internal sealed class CallInfo
    {
        public readonly uint Id;
        public readonly string Name;
        public readonly bool Request;
        public readonly bool Addressed;
        public readonly bool Relayable;
        public readonly int MaxBytes;
        public readonly int MaxCollectionSize;
        public readonly long TimeoutMillis;
        public readonly int InputRate;

        public CallInfo(uint id, string name, bool request = false, bool addressed = false, bool relayable = false,
                        int maxBytes = 0, int maxCollectionSize = 0, long timeoutMillis = 0, int inputRate = 0)
        {
            Id = id;
            Name = name;
            Request = request;
            Addressed = addressed;
            Relayable = relayable;
            MaxBytes = maxBytes;
            MaxCollectionSize = maxCollectionSize;
            TimeoutMillis = timeoutMillis;
            InputRate = inputRate;
        }

        public long MaxBytesUnder(uint ceiling) => MaxBytes != 0 && MaxBytes < ceiling ? (long)MaxBytes : ceiling;
    }
}
