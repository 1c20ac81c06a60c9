import groovy.transform.CompileStatic
import java.time.Instant
import java.time.ZoneOffset
import java.time.ZonedDateTime
import java.util.concurrent.CompletableFuture

class Steps {
    def interval
    CompletableFuture shared
    boolean ticking
    int ticks

    static void say(text) { println "> $text" }
    static put(String key) { Host.storage.put(key, true) }
    static broken() { Host.storage.update('broken') { throw new Refusal('broken') } }

    void inner() {
        try {
            Host.await(shared = new CompletableFuture())
            say 'woken'
        } finally {
            say 'inner'
        }
    }

    @OnTimer
    void Tick() {
        if (ticking) {
            Host.await(Host.storage.put('tick', ticks))
            ticks++
        }
    }

    @AdminRemoteCall
    def Take() {
        def keys = Host.await(Host.storage.list(''))*.key
        keys.each { Host.await(Host.storage.delete(it)) }
        keys.join(' ')
    }

    @AdminRemoteCall void SayKeys() { Host.storage.list('').thenAccept { println "keys: ${it*.key.join(' ')}" } }

    @AdminRemoteCall
    void Throw() {
        put 'put'
        Host.storage.update('update') { true }
        Host.after(1) { put 'timer' }
        throw new Refusal('no')
    }

    @AdminRemoteCall
    def Return() {
        put 'put'
        new Refusal('no')
    }

    @AdminRemoteCall
    def ReturnLater() {
        Host.await(put('first'))
        put 'second'
        new Refusal('no')
    }

    @AdminRemoteCall
    def BadAnswer() {
        put 'put'
        new Object()
    }

    @AdminRemoteCall
    void ThrowLater() {
        Host.await(put('first'))
        put 'second'
        throw new Refusal('no')
    }

    @AdminRemoteCall
    void AwaitSettled() {
        def earlier = put('a')
        Host.await(put('b'))
        Host.await(earlier)
        put 'kept'
        Host.await(earlier)
        put 'undone'
        throw new Refusal('no')
    }

    @AdminRemoteCall
    void Refund() {
        try {
            Host.await(broken())
        } catch (Refusal error) {
            put 'refund'
            throw error
        }
    }

    @AdminRemoteCall
    void IgnoreFailure() {
        Host.await(broken().handle { value, error -> null })
        put 'settled'
        Host.await(broken().exceptionally { null })
        put 'undone'
        throw new Refusal('no')
    }

    @AdminRemoteCall
    void Leftover() {
        put('put').exceptionally { error ->
            say error.code
            put 'refund'
            null
        }
        Host.sleep(1).thenRun { put 'woken' }
        throw new Refusal('no')
    }

    @AdminRemoteCall void StartInterval() { interval = Host.every(10) { put 'interval' } }

    @AdminRemoteCall
    void Cancel(String fail) {
        interval.cancel()
        if (fail == 'fail') throw new Refusal('no')
    }

    @AdminRemoteCall void AwaitShared() { Host.await(shared = new CompletableFuture()) }

    @AdminRemoteCall
    void FailShared() {
        put 'waker'
        shared.completeExceptionally(new Refusal('no'))
    }

    @AdminRemoteCall
    void CatchEach() {
        def first = Host.sleep(1)
        def second = broken()
        Host.await(first)
        try {
            Host.await(second)
        } catch (Failure ignored) {
            say 'caught'
        }
    }

    @AdminRemoteCall
    void Forget() {
        broken()
        Host.await(Host.sleep(1))
    }

    @AdminRemoteCall
    void Oversleep() {
        try {
            Host.await(Host.sleep(1000))
            say 'woken'
        } catch (Failure error) {
            say error.code
            throw error
        } finally {
            Host.storage.update('refund') { true }
            Host.await(put('finally'))
            say 'after another await'
        }
    }

    @AdminRemoteCall
    void Nested() {
        try {
            inner()
        } finally {
            say 'outer'
        }
    }

    @AdminRemoteCall void Wake() { shared.complete(null) }

    @AdminRemoteCall
    int Ticks(String on) {
        ticking = on == 'on'
        ticks
    }

    @AdminRemoteCall
    @CompileStatic
    List<Double> Dates() {
        def inClosure = { -> Instant.now().toEpochMilli() }
        [System.currentTimeMillis(), new Date().time, inClosure(), ZonedDateTime.now(ZoneOffset.UTC).toInstant().toEpochMilli()]*.toDouble()
    }
}
