package dev.stemcall.host;

import dev.stemcall.host.fetch.FetchMocks;
import dev.stemcall.host.login.TestLogins;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What a test puts in the place of outside services: logins, the servers that scripts fetch from, and the date.
 *
 * @param advancedMillis how far the test has moved the date; a host starts that far ahead
 */
public record TestDoubles(TestLogins logins, FetchMocks fetches, AtomicLong advancedMillis) {
    public TestDoubles() {
        this(new TestLogins(), new FetchMocks(), new AtomicLong());
    }
}
