package dev.stemcall.host.console;

/** Answers one kind of request with something that can be written as JSON. It may wait, and may throw a {@code Failure}. */
interface Endpoint {
    Object answer(ApiRequest request);
}
