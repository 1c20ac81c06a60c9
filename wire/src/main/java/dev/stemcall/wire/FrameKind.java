package dev.stemcall.wire;

/** The kind byte of each frame, as docs/reference/protocol.md lists them. */
public final class FrameKind {
    public static final int HELLO = 1;
    public static final int WELCOME = 2;
    public static final int CALL = 3;
    public static final int REQUEST = 4;
    public static final int REPLY = 5;
    public static final int FAIL = 6;
    public static final int PING = 7;
    public static final int PONG = 8;
    public static final int CLOSE = 9;
    public static final int ACK = 10;
    public static final int INTERN = 11;
    public static final int RELAY = 12;
    public static final int RELAYED = 13;
    public static final int APPEAR = 14;
    public static final int VANISH = 15;
    public static final int CHANGE = 16;
    public static final int PLACE = 17;
    public static final int MEMBER = 18;
    public static final int TIME = 19;
    public static final int KIND = 20;
    public static final int JUMP = 21;
    public static final int CONFIRM = 22;
    public static final int INPUT = 23;
    public static final int SEEN = 24;

    private FrameKind() {}

    /** Whether frames of this kind are counted, acknowledged and sent again after a resume. */
    public static boolean isCounted(int kind) {
        return kind > ACK || (kind >= CALL && kind <= FAIL);
    }
}
