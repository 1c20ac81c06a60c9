package dev.stemcall.host.net;

import java.util.concurrent.Executor;

/** A link whose socket can go to another node's thread in this process. It must not be reading, nor have unsent bytes. */
public interface MovableLink extends Link {
    /** Takes the socket off its thread, where {@code then} runs. Nothing is delivered until it is attached again. */
    void detach(Runnable then);

    /** On the thread that takes it, where {@code then} runs. */
    void attach(Executor loop, Runnable then);
}
