package dev.stemcall.groovy.execution;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Arrays;

/**
 * The {@link FrozenBytes} of handlers that have ended. A script may have kept one in a field, for a later handler to change. Each
 * step compares only a few kilobytes of them, in turn, so that a call's cost doesn't grow. Belongs to the script thread.
 */
final class RetainedFrozenBytes {
    enum Change {
        NONE,
        IN_THIS_STEP,
        EARLIER
    }

    private static final int BYTES_PER_STEP = 4096;

    /** The fixed cost of checking one entry, added to its size in bytes. */
    private static final int LOAN_BYTES = 128;

    private static final class Loan extends WeakReference<byte[]> {
        final byte[] held;
        long checkedInStep;

        Loan(byte[] held, byte[] copy, long step) {
            super(copy);
            this.held = held;
            this.checkedInStep = step;
        }
    }

    private final ArrayDeque<Loan> loans = new ArrayDeque<>();
    private long step;
    private long creditBytes;

    /** Each new loan pays for looking at two, so that those which were collected don't pile up. */
    void add(byte[] held, byte[] copy) {
        loans.add(new Loan(held, copy, step));
        creditBytes += 2L * (LOAN_BYTES + held.length);
    }

    /** Call it at the end of each step, before {@link #add}. It takes back the changes that it finds. */
    Change check() {
        if (loans.isEmpty()) {
            return Change.NONE;
        }
        step++;
        creditBytes += BYTES_PER_STEP;
        Change found = Change.NONE;
        for (int left = loans.size(); left > 0 && creditBytes > 0; left--) {
            Loan loan = loans.remove();
            byte[] copy = loan.get();
            creditBytes -= LOAN_BYTES + (copy == null ? 0 : copy.length);
            if (copy != null) {
                if (!Arrays.equals(copy, loan.held)) {
                    System.arraycopy(loan.held, 0, copy, 0, copy.length);
                    found = found == Change.IN_THIS_STEP || loan.checkedInStep == step - 1
                            ? Change.IN_THIS_STEP
                            : Change.EARLIER;
                }
                loan.checkedInStep = step;
                loans.add(loan);
            }
        }
        creditBytes = Math.min(creditBytes, 0);
        return found;
    }
}
