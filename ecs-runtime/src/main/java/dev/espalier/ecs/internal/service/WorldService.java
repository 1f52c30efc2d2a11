package dev.espalier.ecs.internal.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.debug.Debugger;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.ecs.internal.record.Rewinder;
import dev.espalier.ecs.internal.service.Method.Trait;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serves the protocol for one world. {@link #sync} belongs to the world's thread; the rest to any other. */
public final class WorldService {
    /** The protocol's version. It changes only if a client that works today would stop working. */
    public static final int PROTOCOL = 1;

    private static final String DATA = "data";
    private static final String EPOCH = "epoch";

    private final WorldAccess world;
    private final Pauses pauses = new Pauses();
    private final SwitchHolders switches = new SwitchHolders();
    private final Meter meter;
    private final Pulse pulse;
    private final SyncQueue queue;
    private final Runnable serve;
    private final Debugger debugger;
    private final Rewinder rewinder;
    private volatile @Nullable Settings settings;

    /** Makes a stopped service. {@code onWork} is called when {@link #sync} has something to do. */
    public WorldService(WorldAccess world, Runnable onWork) {
        this.world = world;
        meter = new Meter(world.loop().tick());
        pulse = new Pulse(onWork);
        queue = new SyncQueue(world, pulse, meter);
        serve = queue::sync;
        debugger = new Debugger(world, subscription -> pauses.hold(world.loop(), subscription), meter::spend);
        rewinder = new Rewinder(world);
    }

    /** Starts serving, or changes how. */
    public void start(Settings how) {
        queue.setBudget(how.budgetNanos());
        pulse.setLive(how.live());
        settings = how;
    }

    /** Null while stopped. */
    public @Nullable Settings settings() {
        return settings;
    }

    /** Fails every call, and at the next sync point ends the inspector's pauses and runs {@code afterwards}. */
    public void stop(Runnable afterwards) {
        settings = null;
        queue.dropIncoming(closed());
        queue.post(() -> {
            queue.dropBegun(closed());
            pauses.releaseAll(world.loop());
            switches.releaseAll(world.loop());
            debugger.close();
            rewinder.close();
            afterwards.run();
        });
    }

    /** The sync point. Never throws; with no work it tests a few fields and allocates nothing. */
    public void sync() {
        if (rewinder.isRecording() && !debugger.isMidTick()) {
            long start = System.nanoTime();
            rewinder.frameEnded();
            meter.spend(System.nanoTime() - start);
        }
        debugger.sync(serve);
    }

    /**
     * Ends the pause, switches, breakpoints and recording that name this subscription, and says so in the game's log.
     */
    public void release(String subscription) {
        queue.post(() -> {
            List<String> ended = new ArrayList<>();
            if (pauses.release(world.loop(), subscription)) {
                ended.add("its pause has ended");
            }
            if (switches.release(world.loop(), subscription)) {
                ended.add("the systems that it switched are as before");
            }
            if (debugger.release(subscription)) {
                ended.add("its breakpoints are cleared");
            }
            if (rewinder.release(subscription)) {
                ended.add("its recording is dropped");
            }
            Settings how = settings;
            if (how != null && !ended.isEmpty()) {
                System.err.println("Espalier: in the world \"" + how.name() + "\", a client has gone, so "
                        + String.join(", and ", ended));
            }
        });
    }

    /** Checks a call and queues it. Throws what {@link Failure#describe} understands. */
    public Call submit(String name, Value params, byte @Nullable [] upload) {
        return submit(name, params, upload, false);
    }

    /** With {@code refresh}, the call runs a subscription again, and gives way to those that someone waits for. */
    public Call submit(String name, Value params, byte @Nullable [] upload, boolean refresh) {
        Settings how = settings;
        if (how == null) {
            throw closed();
        }
        Method method = Methods.named(name);
        if (method.effect().writes() && how.readOnly()) {
            throw new Failure(ErrorCode.READ_ONLY, "this world is served read-only, so " + name + " is refused");
        }
        if (method.is(Trait.LIVE) && !how.live()) {
            throw new Failure(ErrorCode.UNSUPPORTED, name + " needs a running game, and this world is a file");
        }
        boolean edits = method.effect() == Effect.WRITE;
        Value own = edits && params instanceof Value.Struct named ? named.without(EPOCH) : params;
        long epoch = edits ? epochOf(method, params) : 0;

        // Reflecting on new classes is slow, so it is done here and the steps find the schema ready.
        world.schema();
        HeapBudget memory = HeapBudget.forRequest(name);
        Call call;
        try (var unused = how.live() ? memory.enter() : HeapBudget.suspend()) {
            call = new Call(
                    job(method, own, upload, how),
                    method,
                    refresh,
                    pulse,
                    how.timeoutNanos(),
                    how.live() ? memory : null);
        } catch (RuntimeException | Error e) {
            memory.close();
            throw e;
        }
        if (edits) {
            call.require(() -> rewinder.requireEpoch(epoch));
        }
        if (method.effect() == Effect.DESCRIBE) {
            call.step(world, System.nanoTime());
        } else {
            queue.add(call);
        }
        return call;
    }

    /** The epoch that an edit was made for: the one that it names, or else the one in which it arrived. */
    private long epochOf(Method method, Value params) {
        Value given = params instanceof Value.Struct named ? named.get(EPOCH) : Value.ofNull();
        try {
            return given.isNull() ? rewinder.epoch() : given.asLong();
        } catch (ValueException e) {
            throw method.invalid("parameter \"" + EPOCH + "\": " + e.problem());
        }
    }

    private Job job(Method method, Value given, byte @Nullable [] upload, Settings how) {
        try {
            Value params = given;
            byte[] bytes = upload == null ? new byte[0] : upload;
            if (method.is(Trait.UPLOAD) && upload == null) {
                bytes = embedded(method, given.asStruct().get(DATA));
                params = given.asStruct().without(DATA);
            } else if (!method.is(Trait.UPLOAD) && bytes.length > 0) {
                throw method.invalid("takes no binary data");
            }
            Job job = method.factory()
                    .make(new Method.Input(
                            method.check(params), bytes, how, meter, pauses, switches, debugger, rewinder));
            return method.effect() == Effect.WRITE ? debugger.asEdit(job) : job;
        } catch (ValueException e) {
            throw method.invalid("params: " + e.getMessage());
        }
    }

    private static byte[] embedded(Method method, Value data) {
        if (!(data instanceof Value.Text text)) {
            throw method.invalid("needs an archive: as the request's body, or in base64 as the parameter \"data\"");
        }
        try {
            return Base64.getDecoder().decode(text.value());
        } catch (IllegalArgumentException e) {
            throw method.invalid("parameter \"data\" is not base64: " + e.getMessage());
        }
    }

    private static Failure closed() {
        return new Failure(ErrorCode.DISCONNECTED, "the world is no longer served");
    }
}
