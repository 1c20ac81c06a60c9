package dev.stemcall.host.session;

import dev.stemcall.host.net.Link;

/** A link that has been closed. What its client has yet to read counts against the node's total until the socket has gone. */
public final class ClosingLink {
    private final ByteBudget.Share share;
    private boolean over;

    ClosingLink(Link link, ByteBudget budget) {
        link.close();
        share = budget.share(() -> over ? 0 : link.unsentBytes(), () -> {}, () -> {
            link.abort();
            over = true;
        });
        share.recount();
    }

    /** The link's stream has ended. */
    public void ended() {
        over = true;
        share.recount();
    }
}
