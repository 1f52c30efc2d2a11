package dev.espalier.ecs.internal.bridge;

import dev.espalier.ecs.internal.access.WorkTrace;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.objects.JvmAccess;
import dev.espalier.ecs.internal.inspect.picture.HeldObjectScan;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.inspect.service.RpcMethodTable;
import dev.espalier.ecs.internal.inspect.service.ServiceCall;
import dev.espalier.ecs.internal.inspect.service.ServiceSettings;
import dev.espalier.ecs.internal.inspect.service.WorldService;
import dev.espalier.reflect.internal.json.JsonValueReader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * One world's service, behind messages of JDK types. Any thread but the world's may send them. By {@code op}:
 *
 * <ul>
 *   <li>{@code describe} gives {@code name}, {@code engine}, {@code served}, and {@code effects}, a map from method
 *       to effect.
 *   <li>{@code pulse} gives {@code frames}, how often the world has reached its sync point.
 *   <li>{@code whenClosed {run}} sets a {@code Runnable} for when the game closes the world.
 *   <li>{@code start {name, readOnly, budgetNanos, timeoutNanos, recordings?}}. On a started port it can only turn writing off.
 *   <li>{@code submit {method, params, upload?, watched, refresh?}} gives {@code reply}, a supplier that waits and then gives
 *       {@code {result, data?}} or {@code {error}}. Params, result and error are JSON text; the rest is bytes.
 *   <li>{@code jvm} gives the port a {@link JvmAccess}. Only a port that has {@code object.roots} takes it.
 *   <li>{@code game {agent}} connects the port's {@link GameChannel}. Only a port that has {@code game.speed} takes it.
 *   <li>{@code trace {systems, lookups}} sets a {@link WorkTrace}, or with no keys ends it. {@code held {type, each}}
 *       runs a {@link HeldObjectScan}. Unlike the rest, these are for the world's thread; {@code traced} tells if it is.
 *   <li>{@code crashes {whileHeld}} sets what runs while the world's thread is held at an exception. Only a port that has
 *       {@code debug.rethrow} takes it, {@code flight {folder, nanos}}, which starts the flight recorder, and those of {@link FrameCrashMessages}.
 *   <li>{@code release {subscription}} ends that subscription's pause.
 *   <li>{@code stop}, or {@code retire}, after which a world that still ticks is discovered anew.
 * </ul>
 */
public final class Port implements UnaryOperator<Map<String, Object>>, Runnable {
    private final WorldAccess world;
    private final boolean live;
    private final WorldService service;

    Port(WorldAccess world, boolean live, Runnable onWork) {
        this.world = world;
        this.live = live;
        service = new WorldService(world, onWork);
    }

    /** Runs the work of the sync point. */
    @Override
    public void run() {
        service.sync();
    }

    @Override
    public Map<String, Object> apply(Map<String, Object> message) {
        String op = field(message, "op", String.class);
        switch (op) {
            case "describe" -> {
                return Map.of(
                        "name",
                        world.name(),
                        "engine",
                        world.engine(),
                        "served",
                        service.settings() != null,
                        "effects",
                        RpcMethodTable.effects());
            }
            case "pulse" -> {
                return Map.of("frames", world.loop().frames());
            }
            case "submit" -> {
                return Map.of("reply", submit(message));
            }
            case "start" -> start(message);
            case "jvm" -> service.gameClasses().use(JvmAccess.fromMessage(message));
            case "game" -> service.game().connect(part(message, "agent"));
            case "trace" -> {
                return Map.of("traced", trace(message));
            }
            case "held" -> HeldObjectScan.forEach(world, field(message, "type", Class.class), part(message, "each"));
            case "flight" ->
                service.startFlight(
                        Path.of(field(message, "folder", String.class)), field(message, "nanos", Long.class));
            case "crashes" -> service.runWhileCrashed(field(message, "whileHeld", Runnable.class));
            case "claim", "threw", "absorbed", "idle" -> {
                boolean concerned = service.settings() != null && world.loop().isOnThisThread();
                return concerned ? FrameCrashMessages.answer(world.loop(), message) : Map.of();
            }
            case "release" -> service.release(field(message, "subscription", String.class));
            case "whenClosed" -> world.loop().onClose(field(message, "run", Runnable.class));
            case "retire" ->
                service.stop(() -> {
                    unhook();
                    world.loop().showAgain();
                });
            case "stop" -> service.stop(this::unhook);
            default -> throw new UnsupportedOperationException("this runtime's bridge has no \"" + op + "\"");
        }
        return Map.of();
    }

    /** A key that a message must have. */
    public static <T> T field(Map<?, ?> message, String key, Class<T> type) {
        return type.cast(Objects.requireNonNull(message.get(key), key));
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The bridge's version fixes the key's type.
    private static <T> T part(Map<String, Object> message, String key) {
        return (T) Objects.requireNonNull(message.get(key), key);
    }

    private boolean trace(Map<String, Object> message) {
        boolean ending = !message.containsKey("systems");
        boolean allowed = ending || world.loop().isOnThisThread();
        if (allowed) {
            world.loop().trace(ending ? null : new WorkTrace(part(message, "systems"), part(message, "lookups")));
        }
        return allowed;
    }

    private synchronized void start(Map<String, Object> message) {
        boolean readOnly = field(message, "readOnly", Boolean.class);
        ServiceSettings running = service.settings();
        if (running == null) {
            service.start(new ServiceSettings(
                    field(message, "name", String.class),
                    live,
                    readOnly,
                    field(message, "budgetNanos", Long.class),
                    field(message, "timeoutNanos", Long.class)));
            if (message.get("recordings") instanceof String folder) {
                service.keepRecordingsIn(Path.of(folder));
            }
            if (live) {
                world.loop().onSync(this);
            }
        } else if (readOnly) {
            service.start(running.asReadOnly());
        }
    }

    private synchronized void unhook() {
        if (live && service.settings() == null) {
            world.loop().onSync(null);
            world.loop().crashes().listen(null);
            world.loop().onClose(null);
        }
    }

    private Supplier<Map<String, Object>> submit(Map<String, Object> message) {
        try {
            ServiceCall call = service.submit(
                    field(message, "method", String.class),
                    JsonValueReader.parse(field(message, "params", String.class)),
                    (byte[]) message.get("upload"),
                    Boolean.TRUE.equals(message.get("refresh")));
            boolean watched = field(message, "watched", Boolean.class);
            return () -> reply(call, watched);
        } catch (Throwable e) {
            Map<String, Object> refusal = error(e);
            return () -> refusal;
        }
    }

    // This is static, so that a waiting caller holds neither the port nor its world.
    private static Map<String, Object> reply(ServiceCall call, boolean watched) {
        try {
            // A timing would make every result of a subscription look new.
            return call.await(!watched, output -> {
                String result = output.result().toString();
                return call.downloads() || output.data().length > 0
                        ? Map.of("result", result, "data", output.data())
                        : Map.of("result", result);
            });
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return error(e);
        } catch (Throwable e) {
            return error(e);
        }
    }

    private static Map<String, Object> error(Throwable thrown) {
        return Map.of("error", ServiceCallException.describe(thrown).toString());
    }
}
