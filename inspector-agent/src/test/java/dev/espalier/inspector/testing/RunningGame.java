package dev.espalier.inspector.testing;

import dev.espalier.ecs.World;
import dev.espalier.inspector.Inspector;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** An {@link Arena} that ticks on its own thread and is served over a real socket. */
public final class RunningGame implements AutoCloseable {
    /** A busy build machine may keep the game's thread waiting for longer than the default allows. */
    public static final Inspector.Options PATIENT = Inspector.Options.defaults().timeout(Duration.ofMinutes(1));

    public final World world = Arena.create();
    public final Inspector inspector;

    /** Whoever holds this keeps the game between two frames, as a breakpoint would. */
    public final ReentrantLock breakpoint = new ReentrantLock(true);

    private final List<WorldClient> clients = new ArrayList<>();
    private final CompletableFuture<Void> loop;
    private volatile boolean over;

    public RunningGame() {
        this(PATIENT);
    }

    public RunningGame(Inspector.Options options) {
        inspector = Inspector.attach(world, options);
        loop = CompletableFuture.runAsync(this::run, work -> new Thread(work, "game").start());
    }

    private void run() {
        while (!over) {
            whileStopped(() -> Arena.frame(world));
            LockSupport.parkNanos(2_000_000);
        }
    }

    public void whileStopped(Runnable work) {
        breakpoint.lock();
        try {
            work.run();
        } finally {
            breakpoint.unlock();
        }
    }

    public WorldClient connect() {
        WorldClient client = RemoteClient.connect(inspector.url());
        clients.add(client);
        return client;
    }

    /** Fails if anything was thrown on the game's thread. */
    @Override
    public void close() {
        clients.forEach(WorldClient::close);
        inspector.close();
        over = true;
        Calls.get(loop);
    }
}
