package dev.espalier.inspector.internal.client;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.bridge.Bridge;
import dev.espalier.ecs.internal.bridge.Port;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.inspector.internal.server.link.CallOutcome;
import dev.espalier.inspector.internal.server.link.ServingOptions;
import dev.espalier.inspector.internal.server.link.SubscriptionPollRate;
import dev.espalier.inspector.internal.server.link.WorldLink;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The client for an in-process world that no game runs, such as an open file. Calls need not wait for a frame. */
public final class FileClient extends ThreadedClient {
    /** With no frame to protect, the budget only says how soon an edit gets its turn during a long query. */
    private static final ServingOptions SERVING =
            ServingOptions.DEFAULTS.withBudget(Duration.ofMillis(5)).withTimeout(Duration.ofDays(1));

    private final Semaphore work = new Semaphore(0);
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final World world;
    private final Port port;
    private final WorldLink link;

    private FileClient(World world, boolean readOnly) {
        this.world = world;
        port = Bridge.portOfFile(WorldInternals.inside(world), work::release);
        link = new WorldLink(port);
        link.start(SERVING.withName(link.name()).withReadOnly(readOnly));
    }

    /** Takes the world over: until the client is closed, the world belongs to the client's own thread. */
    public static FileClient of(World world) {
        return started(new FileClient(world, false));
    }

    /** As {@link #of}, for a world that only {@link #onWorld} may change. */
    public static FileClient readOnly(World world) {
        return started(new FileClient(world, true));
    }

    private static FileClient started(FileClient client) {
        var unused = client.start(client::serve);
        return client;
    }

    /** Runs a task on the world's own thread, between requests. Subscriptions see what it changed. */
    public <T> CompletableFuture<T> onWorld(Function<World, T> task) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(() -> task.apply(world), chore -> {
            tasks.add(chore);
            work.release();
        });
        var unused = ended().acceptEither(result.handle((value, failure) -> ""), why -> result.cancel(false));
        return result;
    }

    /** Makes every subscription poll now, without waiting for its interval. */
    public void refresh() {
        link.wakeWatchers();
    }

    private void serve() throws InterruptedException {
        while (true) {
            work.acquire();
            work.drainPermits();
            for (Runnable chore = tasks.poll(); chore != null; chore = tasks.poll()) {
                chore.run();
            }
            port.run();
        }
    }

    @Override
    RpcReply exchange(EncodedCall<?> request, Progress progress, Runnable sending) {
        sending.run();
        return reply(link.call(request.method(), request.params(), request.upload()));
    }

    @Override
    void follow(EncodedCall<?> request, Consumer<Supplier<RpcReply>> states) throws InterruptedException {
        CallOutcome refusal = link.refusalToWatch(request.method());
        if (refusal == null) {
            link.watch(
                    request.method(),
                    request.params(),
                    SubscriptionPollRate.FILE,
                    answer -> states.accept(() -> reply(answer)));
        } else {
            states.accept(() -> reply(refusal));
        }
    }

    private static RpcReply reply(CallOutcome answer) {
        Value value = JsonValueReader.parse(answer.json());
        if (answer.failed()) {
            throw RpcException.fromValue(value);
        }
        byte[] data = answer.data();
        return new RpcReply(value, data == null ? new byte[0] : data);
    }

    @Override
    public void close() {
        end("the file was closed");
        link.stop(false);
    }
}
