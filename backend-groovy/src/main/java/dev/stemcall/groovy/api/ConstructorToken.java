package dev.stemcall.groovy.api;

/** The constructor argument of an API object. Scripts can't create one, so they can't forge a player. */
public final class ConstructorToken {
    final ApiClass apiClass;
    final Object subject;

    ConstructorToken(ApiClass apiClass, Object subject) {
        this.apiClass = apiClass;
        this.subject = subject;
    }
}
