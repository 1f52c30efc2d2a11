package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.CrashListener;
import dev.espalier.ecs.internal.access.GameCrash;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.debug.DebugJobs;
import dev.espalier.ecs.internal.inspect.debug.WorldDebugger;
import dev.espalier.ecs.internal.inspect.game.GameChannel;
import dev.espalier.ecs.internal.inspect.objects.GameClasses;
import dev.espalier.ecs.internal.inspect.objects.ObjectJobs;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.MethodEffect;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.inspect.rewind.RewindController;
import dev.espalier.ecs.internal.inspect.rewind.RewindJobs;
import dev.espalier.ecs.internal.inspect.tweak.TweakApplier;
import dev.espalier.ecs.internal.inspect.tweak.TweakSet;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.mapping.library.box2d.PhysicsWorldStatus;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serves the protocol for one world. {@link #sync} belongs to the world's thread; the rest to any other. */
public final class WorldService implements CrashListener {
    /** The protocol's version. It changes only if a client that works today would stop working. */
    public static final int PROTOCOL = 1;

    private static final String EPOCH = "epoch";

    private final WorldAccess world;
    private final PauseHolders pauses = new PauseHolders();
    private final SwitchHolders switches = new SwitchHolders();
    private final TickCostMeter meter;
    private final LoopHeartbeat heartbeat;
    private final SyncPointQueue queue;
    private final Runnable serve;
    private final WorldDebugger debugger;
    private final RewindController rewinder;
    private final GameChannel game;
    private final TweakApplier tweaks;
    private final GameClasses gameClasses = new GameClasses();
    private volatile @Nullable ServiceSettings settings;

    /** Makes a stopped service. {@code onWork} is called when {@link #sync} has something to do. */
    public WorldService(WorldAccess world, Runnable onWork) {
        this.world = world;
        meter = new TickCostMeter(world.loop().tick());
        heartbeat = new LoopHeartbeat(onWork);
        queue = new SyncPointQueue(world, heartbeat, meter);
        serve = this::serve;
        tweaks = new TweakApplier(world, new ObjectJobs(gameClasses));
        debugger = new WorldDebugger(
                world, gameClasses, subscription -> pauses.hold(world.loop(), subscription), meter::spend);
        game = new GameChannel(world);
        rewinder = new RewindController(world, game);
    }

    /** Starts serving, or changes how. */
    public void start(ServiceSettings how) {
        queue.setBudget(how.budgetNanos());
        heartbeat.setLive(how.live());
        TweakSet given = settings == null && how.live() && !how.readOnly() ? TweakApplier.fromCommandLine() : null;
        settings = how;
        world.loop().crashes().listen(how.live() ? this : null);
        if (given != null) {
            queue.post(() -> tweaks.put(given.name(), given.tweaks(), System.nanoTime() + how.budgetNanos()));
        }
    }

    @Override
    public boolean isCatching() {
        return settings != null && debugger.isCatching();
    }

    @Override
    public boolean caught(GameCrash crash) {
        return debugger.caught(crash);
    }

    @Override
    public boolean isRecording() {
        return rewinder.isRecording();
    }

    @Override
    public void escaping(GameCrash crash) {
        boolean outer = PhysicsWorldStatus.setInspecting(true);
        try {
            rewinder.crashed(crash);
        } finally {
            PhysicsWorldStatus.setInspecting(outer);
        }
    }

    /** As {@link RewindController#keepFilesIn}. */
    public void keepRecordingsIn(Path folder) {
        rewinder.keepFilesIn(folder);
    }

    /** As {@link RewindController#startFlight}, once the world is served. */
    public void startFlight(Path folder, long nanos) {
        queue.post(() -> {
            ServiceSettings how = settings;
            if (how != null) {
                rewinder.startFlight(how.name(), folder, nanos);
            }
        });
    }

    /** As {@link WorldDebugger#runWhileCrashed}. */
    public void runWhileCrashed(Runnable work) {
        debugger.runWhileCrashed(work);
    }

    private void serve() {
        queue.sync();
        ServiceSettings how = settings;
        if (!tweaks.isEmpty() && how != null && !how.readOnly() && !heartbeat.isInSync()) {
            long start = System.nanoTime();
            tweaks.apply(start + how.budgetNanos());
            meter.spend(System.nanoTime() - start);
        }
    }

    public GameClasses gameClasses() {
        return gameClasses;
    }

    public GameChannel game() {
        return game;
    }

    /** Null while stopped. */
    public @Nullable ServiceSettings settings() {
        return settings;
    }

    /** Fails every call, and at the next sync point ends the inspector's pauses and runs {@code afterwards}. */
    public void stop(Runnable afterwards) {
        settings = null;
        game.releaseAll();
        rewinder.endFlight();
        queue.dropIncoming(closed());
        queue.post(() -> {
            queue.dropBegun(closed());
            pauses.releaseAll(world.loop());
            switches.releaseAll(world.loop());
            debugger.close();
            rewinder.close();
            tweaks.close();
            afterwards.run();
        });
    }

    /** The sync point. Never throws; with no work it tests a few fields and allocates nothing. */
    public void sync() {
        boolean outer = PhysicsWorldStatus.setInspecting(true);
        try {
            if (rewinder.isRecording() && !debugger.isMidTick()) {
                long start = System.nanoTime();
                rewinder.frameEnded();
                meter.spend(System.nanoTime() - start);
            }
            debugger.sync(serve);
        } finally {
            PhysicsWorldStatus.setInspecting(outer);
        }
    }

    /**
     * Ends the pause, switches, speed, breakpoints and recording that name this subscription, and says so in the
     * game's log.
     */
    public void release(String subscription) {
        boolean hadSpeed = game.release(subscription);
        queue.post(() -> {
            List<String> ended = new ArrayList<>();
            if (hadSpeed) {
                ended.add("the game has its own speed again");
            }
            if (pauses.release(world.loop(), subscription)) {
                ended.add("its pause has ended");
            }
            if (switches.release(world.loop(), subscription)) {
                ended.add("the systems that it switched are as before");
            }
            if (debugger.release(subscription)) {
                ended.add("its breakpoints are cleared");
            }
            if (debugger.isLettingThrough()) {
                ended.add("the exception at which it held the game is let through");
                rewinder.releaseAfterFrame(subscription);
            } else if (rewinder.release(subscription)) {
                ended.add("its recording is dropped");
            }
            ServiceSettings how = settings;
            if (how != null && !ended.isEmpty()) {
                System.err.println("Espalier: in the world \"" + how.name() + "\", a client has gone, so "
                        + String.join(", and ", ended));
            }
        });
    }

    /** Checks a call and queues it. Throws what {@link ServiceCallException#describe} understands. */
    public ServiceCall submit(String name, Value params, byte @Nullable [] upload) {
        return submit(name, params, upload, false);
    }

    /** With {@code refresh}, the call runs a subscription again, and gives way to those that someone waits for. */
    public ServiceCall submit(String name, Value params, byte @Nullable [] upload, boolean refresh) {
        ServiceSettings how = settings;
        if (how == null) {
            throw closed();
        }
        RpcMethodTable.Binding binding = RpcMethodTable.named(name);
        RpcMethod method = binding.method();
        if (method.effect().writes() && how.readOnly()) {
            throw new ServiceCallException(
                    RpcErrorCode.READ_ONLY, "this world is served read-only, so " + name + " is refused");
        }
        if (method.is(Trait.LIVE) && !how.live()) {
            throw new ServiceCallException(
                    RpcErrorCode.UNSUPPORTED, name + " needs a running game, and this world is a file");
        }
        boolean edits = method.effect() == MethodEffect.WRITE;
        Value own = edits && params instanceof Value.Struct named ? named.without(EPOCH) : params;
        long epoch = edits ? epochOf(method, params) : 0;

        // Reflecting on new classes is slow, so it is done here and the steps find the schema ready.
        world.schema();
        HeapBudget memory = HeapBudget.forRequest(name);
        ServiceCall call;
        try (var unused = how.live() ? memory.enter() : HeapBudget.suspend()) {
            call = new ServiceCall(
                    job(binding, own, upload, how),
                    method,
                    refresh,
                    heartbeat,
                    how.timeoutNanos(),
                    how.live() ? memory : null);
        } catch (RuntimeException | Error e) {
            memory.close();
            throw e;
        }
        if (edits) {
            call.require(() -> rewinder.requireEpoch(epoch));
        }
        if (method.effect() == MethodEffect.DESCRIBE || method.is(Trait.GAME)) {
            call.step(world, System.nanoTime());
        } else {
            queue.add(call);
        }
        return call;
    }

    /** The epoch that an edit was made for: the one that it names, or else the one in which it arrived. */
    private long epochOf(RpcMethod method, Value params) {
        Value given = params instanceof Value.Struct named ? named.get(EPOCH) : Value.ofNull();
        try {
            return given.isNull() ? rewinder.epoch() : given.asLong();
        } catch (ValueException e) {
            throw method.invalid("parameter \"" + EPOCH + "\": " + e.problem());
        }
    }

    private InspectionJob<?> job(
            RpcMethodTable.Binding binding, Value given, byte @Nullable [] upload, ServiceSettings how) {
        RpcMethod method = binding.method();
        try {
            Value params = given;
            byte[] bytes = upload == null ? new byte[0] : upload;
            if (method.uploads() && upload == null) {
                bytes = embedded(method, given.asStruct().get(RpcMethod.DATA));
                params = given.asStruct().without(RpcMethod.DATA);
            } else if (!method.uploads() && bytes.length > 0) {
                throw method.invalid("takes no binary data");
            }
            ServiceContext context = new ServiceContext(
                    how,
                    meter,
                    pauses,
                    switches,
                    new DebugJobs(debugger),
                    new RewindJobs(rewinder, how.name()),
                    new ObjectJobs(gameClasses),
                    tweaks,
                    game);
            InspectionJob<?> job = binding.factory().apply(method.decodeCall(params, bytes), context);
            job.prepare(world.schema(), world.registry());
            return method.effect() == MethodEffect.WRITE ? debugger.asEdit(job) : job;
        } catch (ValueException e) {
            throw method.invalid("params: " + e.getMessage());
        }
    }

    private static byte[] embedded(RpcMethod method, Value data) {
        if (!(data instanceof Value.Text text)) {
            throw method.invalid("needs an archive: as the request's body, or in base64 as the parameter \"data\"");
        }
        try {
            return Base64.getDecoder().decode(text.value());
        } catch (IllegalArgumentException e) {
            throw method.invalid("parameter \"data\" is not base64: " + e.getMessage());
        }
    }

    private static ServiceCallException closed() {
        return new ServiceCallException(RpcErrorCode.DISCONNECTED, "the world is no longer served");
    }
}
