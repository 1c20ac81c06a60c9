namespace Stemcall.Internal
{
    /// <summary>Counts received frames, and says when an Ack is due. It belongs to the thread that polls.</summary>
    internal sealed class AckCounter
    {
        private const int AckFrames = 64;
        private const int AckBytes = 16 << 10;

        private ulong reported;
        private ulong received;
        private long unreportedBytes;

        /// <summary>Says whether an Ack is due.</summary>
        public bool Count(int bytes)
        {
            received++;
            unreportedBytes += bytes;
            return received - reported >= AckFrames || unreportedBytes >= AckBytes;
        }

        /// <summary>The count to tell the host now.</summary>
        public ulong Report()
        {
            unreportedBytes = 0;
            reported = received;
            return received;
        }
    }
}
