package dev.stemcall.host.session;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/** Keeps the sum of many buffers under a limit, by evicting the largest. Belongs to the node's thread. */
final class ByteBudget {
    private final long limit;
    private final Set<Share> holding = new LinkedHashSet<>();
    private long total;
    private boolean shedding;

    ByteBudget(long limit) {
        this.limit = limit;
    }

    /**
     * @param measure the memory that is held, used or not
     * @param trim gives back what can go without a loss
     * @param shed gives back the rest, or most of it
     */
    Share share(LongSupplier measure, Runnable trim, Runnable shed) {
        return new Share(measure, trim, shed);
    }

    /** Goes well under the limit, so that visiting everyone is rare. */
    private void makeRoom() {
        List<Share> bySize = new ArrayList<>(holding);
        for (Share share : bySize) {
            share.trim.run();
            share.recount();
        }
        bySize.sort(Comparator.comparingLong(Share::counted).reversed());
        for (Share share : bySize) {
            if (total > limit / 4 * 3 && share.counted > 0) {
                share.shed.run();
                share.recount();
            }
        }
    }

    /** One holder's part. It stays in the budget until a recount finds it empty, even if its holder has closed. */
    final class Share {
        private final LongSupplier measure;
        private final Runnable trim;
        private final Runnable shed;
        private long counted;

        private Share(LongSupplier measure, Runnable trim, Runnable shed) {
            this.measure = measure;
            this.trim = trim;
            this.shed = shed;
        }

        long counted() {
            return counted;
        }

        void recount() {
            long now = measure.getAsLong();
            if (now == counted) {
                return;
            } else if (now == 0) {
                holding.remove(this);
            } else if (counted == 0) {
                holding.add(this);
            }
            total += now - counted;
            counted = now;
            if (total > limit && !shedding) {
                shedding = true;
                try {
                    makeRoom();
                } finally {
                    shedding = false;
                }
            }
        }
    }
}
