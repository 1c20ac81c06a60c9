package dev.stemcall.groovy.api;

/** What an object of the API is made from. Scripts can't make one, so they can't make up a player. */
public final class Seed {
    final ApiClass apiClass;
    final Object subject;

    Seed(ApiClass apiClass, Object subject) {
        this.apiClass = apiClass;
        this.subject = subject;
    }
}
