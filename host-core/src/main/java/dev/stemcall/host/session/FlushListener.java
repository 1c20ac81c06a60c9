package dev.stemcall.host.session;

/** The node's part in each turn of its loop. */
public interface FlushListener {
    /** May add to what this turn sends to clients. */
    void beforeFlush();

    void afterFlush();

    /** While true, no client's frames are read. */
    boolean isCongested();
}
