using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Stemcall.Internal;

namespace Stemcall
{
    /// <summary>
    /// A player's connection to a host. It belongs to one thread, which calls <see cref="Poll"/> every frame. Events
    /// are raised and tasks complete only inside Poll and <see cref="Close"/>.
    /// </summary>
    public sealed class Client : IDisposable
    {
        /// <summary>A longer time between two polls means that the game was paused.</summary>
        private const int PauseMillis = 1000;

        private readonly TaskCompletionSource<Player> arrival = new TaskCompletionSource<Player>();
        private readonly Callbacks callbacks = new Callbacks();
        private readonly ReconnectPolicy policy = new ReconnectPolicy();
        private readonly Func<ITransport> openTransport;
        private readonly HostClock clock;
        private Session session;
        private Welcome previousWelcome;
        private string guestToken;
        private bool polling;
        private bool leaving;
        private long? polledAt;

        /// <summary>Set while it waits to log in again.</summary>
        private long? reconnectAt;

        /// <param name="url">tcp:// or tls://; for WebSocket, ws://, wss://, http:// or https://</param>
        /// <param name="options">null for the defaults</param>
        public Client(string url, ClientOptions options = null) : this(KeptAlive(Endpoint.Parse(url)), options)
        {
        }

        /// <param name="openTransport">starts a new link, once to connect and once for each attempt to resume</param>
        /// <param name="options">null for the defaults</param>
        public Client(Func<ITransport> openTransport, ClientOptions options = null)
        {
            Options = options ?? new ClientOptions();
            this.openTransport = openTransport;
            clock = new HostClock(Options);
            session = new Session(this, openTransport, clock, callbacks);
        }

        /// <summary>This client's own player has arrived, at first or after logging in again.</summary>
        public event Action<Player> Ready;

        /// <summary>An area, an entity or another player has come into sight, with its properties.</summary>
        public event Action<WorldObject> Appeared;

        public event Action<WorldObject> Vanished;

        /// <summary>The named property of an object has a new value.</summary>
        public event Action<WorldObject, string> Changed;

        /// <summary>An entity has moved to another area, or has another owner.</summary>
        public event Action<WorldEntity> Placed;

        /// <summary>A player has entered an area (true) or left it (false).</summary>
        public event Action<WorldArea, Player, bool> MemberChanged;

        /// <summary>
        /// The host refused the named one-way call, or this client refused what the host sent. If nobody listens, it is
        /// logged.
        /// </summary>
        public event Action<string, StemcallException> Failed;

        /// <summary>The link was lost (false) or resumed (true). Calls made in between wait.</summary>
        public event Action<bool> LinkChanged;

        /// <summary>The player has ended, and the client logs in again after so many milliseconds.</summary>
        public event Action<Code, string, int> Reconnecting;

        /// <summary>The player has ended, or never arrived. To play again, make a new client.</summary>
        public event Action<Code, string> Closed;

        public ClientOptions Options { get; }

        /// <summary>What runs when the host calls this client. Fill it in before <see cref="Connect"/>.</summary>
        public Handlers Handlers { get; } = new Handlers();

        /// <summary>This client's own player; null until it has arrived.</summary>
        public Player Player { get; private set; }

        public string Account => Welcome?.Account;

        public IReadOnlyList<string> Roles => Welcome?.Roles;

        public bool Online => session.Connection.Online;

        /// <summary>The smoothed round trip in milliseconds; 0 until it has been measured.</summary>
        public double Ping => clock.RoundTrip;

        /// <summary>The host's clock as this client estimates it, in milliseconds since 1970.</summary>
        public double ServerTime => clock.Now;

        /// <summary>Everything in sight, by id.</summary>
        public IReadOnlyDictionary<long, WorldObject> Objects => session.World.Objects;

        internal string Token => string.IsNullOrEmpty(Options.Token) ? guestToken ?? "" : Options.Token;

        private Welcome Welcome => session.Connection.Welcome ?? previousWelcome;

        /// <summary>
        /// The guest token that a file keeps, made on first use, so that a guest has the same account at every start.
        /// Whoever reads the file has the account, and a second client with it replaces the first.
        /// </summary>
        /// <exception cref="System.IO.IOException">if the file holds something else; it is left as it is</exception>
        public static string GuestToken(string file) => GuestTokens.KeptIn(file);

        /// <summary>Starts to connect. The task fails with a <see cref="StemcallException"/>, with no retry.</summary>
        public Task<Player> Connect()
        {
            // A guest keeps its account when it logs in again.
            guestToken = guestToken ?? (Options.Reconnect ? GuestTokens.Make() : null);
            session.Connection.Open();
            return arrival.Task;
        }

        /// <summary>
        /// Sends, receives, runs handlers and times requests out, without blocking. If a handler throws, the rest still
        /// run, and then Poll throws that exception.
        /// </summary>
        public void Poll()
        {
            if (polling)
            {
                return;
            }
            polling = true;
            try
            {
                long now = Options.Clock();
                bool paused = now - polledAt > PauseMillis;
                polledAt = now;
                clock.OnPoll(paused);
                if (reconnectAt != null && (paused || now >= reconnectAt))
                {
                    LogInAgain();
                }
                session.Poll(now);
            }
            finally
            {
                polling = false;
            }
            callbacks.Rethrow();
        }

        /// <summary>Resumes on a new socket from the next Poll, as is wise after a change of networks.</summary>
        public void DropLink() => session.Connection.DropLink();

        /// <summary>Leaves the host at once. Open requests fail.</summary>
        public void Close()
        {
            const string Reason = "the client left";
            leaving = true;
            session.Connection.Close(Code.Shutdown, Reason);
            if (reconnectAt != null)
            {
                Finish(Code.Shutdown, Reason);
            }
            if (!polling)
            {
                callbacks.Rethrow();
            }
        }

        void IDisposable.Dispose() => Close();

        internal void OnAppeared(WorldObject appeared)
        {
            if (appeared.Id != Welcome.PlayerId || Player?.World == appeared.World)
            {
                callbacks.Raise(Appeared, appeared);
                return;
            }
            Player = appeared as Player;
            policy.OnReady(Options.Clock());
            callbacks.Raise(Ready, Player);
            arrival.TrySetResult(Player);
        }

        internal void OnVanished(WorldObject vanished)
        {
            vanished.OnVanished(callbacks);
            callbacks.Raise(Vanished, vanished);
        }

        internal void OnChanged(WorldObject changed, string property)
        {
            changed.OnChanged(callbacks, property);
            callbacks.Raise(Changed, changed, property);
        }

        internal void OnLinkChanged(bool online) => callbacks.Raise(LinkChanged, online);

        internal void OnPlaced(WorldEntity entity) => callbacks.Raise(Placed, entity);

        internal void OnMemberChanged(WorldArea area, Player player, bool present)
        {
            callbacks.Raise(() => MemberChanged?.Invoke(area, player, present));
        }

        internal void Report(string subject, StemcallException error)
        {
            if (Failed != null)
            {
                callbacks.Raise(Failed, subject, error);
                return;
            }
#if UNITY_5_3_OR_NEWER
            UnityEngine.Debug.LogWarning($"{subject} failed: {error.Message}");
#else
            Console.Error.WriteLine($"{subject} failed: {error.Message}");
#endif
        }

        internal void OnEnded(Code code, string reason)
        {
            session.Controls.StopAll(null);
            session.Outgoing.Abandon(reason);
            if (leaving || Player == null || !Options.Reconnect || !ReconnectPolicy.Retries(code))
            {
                Finish(code, reason);
                return;
            }
            long now = Options.Clock();
            int delayMillis = policy.NextDelayMillis(now);
            reconnectAt = now + delayMillis;
            session.World.Clear();
            if (!leaving)
            {
                callbacks.Raise(() => Reconnecting?.Invoke(code, reason, delayMillis));
            }
        }

        private static Func<ITransport> KeptAlive(Func<ITransport> open) => () => new KeepAliveTransport(open());

        private void Finish(Code code, string reason)
        {
            reconnectAt = null;
            callbacks.Raise(Closed, code, reason);
            arrival.TrySetException(new StemcallException(code, reason));
        }

        private void LogInAgain()
        {
            reconnectAt = null;
            previousWelcome = Welcome;
            session = new Session(this, openTransport, clock, callbacks);
            session.Connection.Open();
        }
    }
}
