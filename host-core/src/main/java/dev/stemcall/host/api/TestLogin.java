package dev.stemcall.host.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who a test's client logs in as.
 *
 * @param roles none if left out
 */
public record TestLogin(String account, @Nullable List<String> roles) {}
