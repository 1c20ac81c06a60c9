using System;
using System.Diagnostics;

namespace Stemcall
{
    /// <summary>What a <see cref="Client"/> decides for itself. The host's limits arrive with its welcome.</summary>
    public sealed class ClientOptions
    {
        /// <summary>
        /// A login's token, a <see cref="Client.GuestToken"/>, or empty for a new guest each time. It is read again for
        /// each resume, so replace it before it expires.
        /// </summary>
        public string Token { get; set; } = "";

        /// <summary>Whether a lost link is resumed. Otherwise it closes the client.</summary>
        public bool Resume { get; set; } = true;

        /// <summary>
        /// Whether the client logs in again after its player is lost or the host restarts. It never does after a kick,
        /// a ban or another login to the account.
        /// </summary>
        public bool Reconnect { get; set; }

        /// <summary>How long a timer keeps the player on the host while the game is paused and doesn't poll.</summary>
        public int KeepAliveMillis { get; set; } = 600000;

        /// <summary>How long one attempt to connect or resume may take, login included.</summary>
        public int ConnectTimeoutMillis { get; set; } = 15000;

        /// <summary>How many bytes may wait for the host. Beyond that, calls fail with Unavailable.</summary>
        public int MaxBufferedBytes { get; set; } = 32 << 20;

        /// <summary>Milliseconds on a clock that never goes back.</summary>
        public Func<long> Clock { get; set; } = () => (long)(Stopwatch.GetTimestamp() * (1000.0 / Stopwatch.Frequency));
    }
}
