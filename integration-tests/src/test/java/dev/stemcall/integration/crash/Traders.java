package dev.stemcall.integration.crash;

import dev.stemcall.client.Client;
import dev.stemcall.contract.model.Family;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Clients that play the Market script at random, and remember what they were told. They log in again now and then. */
final class Traders implements AutoCloseable {
    private static final int ACCOUNTS = 10;
    private static final List<String> CALLS =
            List.of("Enter", "Trade", "Trade", "Loot", "Loot", "Loot", "Drop", "Ship", "Give");

    /** By account, the highest count of deals that reached a client. */
    final Map<String, Integer> told = new ConcurrentHashMap<>();

    final Queue<String> scriptErrors = new ConcurrentLinkedQueue<>();
    private final AtomicLong answers = new AtomicLong();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private volatile List<Integer> ports;

    Traders(long seed, List<Integer> ports) {
        this.ports = ports;
        for (int i = 0; i < ACCOUNTS; i++) {
            String account = "trader" + i;
            Random random = new Random(seed * ACCOUNTS + i);
            threads.execute(() -> play(account, random));
        }
    }

    /** New logins go only to these. With none, the traders stop. */
    void use(List<Integer> livePorts) {
        ports = livePorts;
    }

    void awaitAnswers(int more, Supplier<?> seen) {
        long goal = answers.get() + more;
        Wait.until(() -> answers.get() >= goal, seen);
    }

    private void play(String account, Random random) {
        for (List<Integer> live = ports; !live.isEmpty(); live = ports) {
            try (Client client = TestPlayer.builder(live.get(random.nextInt(live.size())))
                    .token(account)
                    .connect()) {
                for (int left = 5 + random.nextInt(40); left > 0 && client.online(); left--) {
                    call(
                            client,
                            client.objects(Family.AREA).isEmpty() ? "Enter" : CALLS.get(random.nextInt(CALLS.size())),
                            random);
                    told.merge(account, (Integer) client.player().get("Deals"), Math::max);
                }
            } catch (Failure noLogin) {
                note(noLogin);
            }
            // Gifts find the account offline meanwhile.
            LockSupport.parkNanos(random.nextInt(50_000_000));
        }
    }

    private void call(Client client, String name, Random random) {
        try {
            client.request(name, random.nextInt(1 << 20));
            answers.incrementAndGet();
        } catch (Failure failure) {
            note(failure);
        }
    }

    private void note(Failure failure) {
        if (failure.code() == Code.SCRIPT_ERROR) {
            scriptErrors.add(failure.reason());
        }
    }

    @Override
    public void close() {
        use(List.of());
        threads.close();
    }
}
