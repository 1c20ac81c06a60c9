package dev.stemcall.host.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who a test's client logs in as, and over what network.
 *
 * @param account a new guest if left out
 * @param roles none if left out
 * @param lag milliseconds of real time that are added to each round trip
 * @param jitter the most by which a round trip differs from that
 */
public record TestLogin(
        @Nullable String account,
        @Nullable List<String> roles,
        @Nullable Integer lag,
        @Nullable Integer jitter) {}
