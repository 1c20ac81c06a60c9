package dev.stemcall.host.net;

/** One client's byte stream, whatever carries it. It belongs to its node's thread. */
public interface Link {
    /** Copies the bytes, and sends them at once. Does nothing once the link is closed. */
    void send(byte[] bytes, int offset, int length);

    /** What has been sent but is still in this process, because the peer reads slowly. */
    long unsentBytes();

    /** Stops or resumes reading the socket. Bytes that were already read may still be delivered. */
    void setReading(boolean reading);

    /** Ends the stream after what has been sent, or after a few seconds if the peer doesn't take that. */
    void close();

    /** Ends the stream now, and frees what is unsent. */
    void abort();

    /** Stops counting this link among its address's connections that have not logged in. */
    void loggedIn();

    /** {@link System#nanoTime()} when the socket was accepted. */
    long acceptedAtNanos();

    /** The client's address, for logs. */
    String address();

    /** Where a link's bytes go. No method is called from inside a method of the link. */
    interface Receiver {
        /** The next slice of the stream. The array is shared, and valid only during the call. */
        void received(byte[] bytes, int offset, int length);

        /** The link's {@link Link#unsentBytes} was above 0, and the kernel has now taken everything. */
        default void writable() {}

        /** The stream has ended, whichever side ended it. Called once, and last. */
        void ended();
    }
}
