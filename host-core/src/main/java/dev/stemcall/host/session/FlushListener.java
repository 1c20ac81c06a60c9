package dev.stemcall.host.session;

/** What the node does in each turn of its event loop. */
public interface FlushListener {
    /** May add to what this turn sends to clients. */
    void beforeFlush();

    void afterFlush();

    /** While true, no client's frames are read. */
    boolean isCongested();
}
