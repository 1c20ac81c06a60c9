package dev.stemcall.host.execution;

import dev.stemcall.contract.model.Problems;
import dev.stemcall.host.backend.Namespace;
import dev.stemcall.host.backend.ScriptInstance;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Scripts that only count how often they are interrupted. */
final class FakeEngine implements ScriptInstance {
    final AtomicInteger interrupts = new AtomicInteger();

    @Override
    public List<Namespace> load(Problems problems) {
        return List.of();
    }

    @Override
    public void interrupt(Thread scriptThread) {
        interrupts.incrementAndGet();
    }

    @Override
    public void recover() {}

    @Override
    public void close() {}
}
