package dev.stemcall.host;

import dev.stemcall.host.fetch.FetchMocks;
import dev.stemcall.host.login.TestLogins;

/** What a test puts in the place of outside services: logins, and the servers that scripts fetch from. */
public record TestDoubles(TestLogins logins, FetchMocks fetches) {
    public TestDoubles() {
        this(new TestLogins(), new FetchMocks());
    }
}
