package dev.stemcall.wire;

/** The fixed numbers of the wire. */
public final class Protocol {
    public static final int VERSION = 2;

    /** What a plain TCP connection opens with. */
    public static final String TCP_GREETING = "STEM";

    /** How much larger than the payload ceiling a frame may be. */
    public static final int FRAME_ALLOWANCE_BYTES = 32;

    public static final int MAX_HELLO_BYTES = 8192;

    /** Hello's flags. */
    public static final int CAN_RESUME = 1;

    public static final int RESUMING = 2;

    /** The main port, unless a host's settings or a client's URL name another. */
    public static final int DEFAULT_PORT = 7400;

    private Protocol() {}
}
