package dev.espalier.inspector.internal.gdx.capture;

import dev.espalier.ecs.internal.inspect.picture.DrawCamera;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameFrame;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GamePick;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameTiles;
import dev.espalier.inspector.internal.agent.hooks.AskedWorld;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.inspector.internal.gdx.calls.GameCalls;
import dev.espalier.inspector.internal.gdx.calls.RenderedFrame;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Captures frames for the jobs that ask, one frame for one world at a time. The hooks are in only while someone asks.
 * On the game's thread, unless it says otherwise.
 */
public final class FrameCapture {
    private final DrawingHooks hooks = new DrawingHooks();
    private final TileLayerCatalog tileLayers = new TileLayerCatalog();
    private final AtomicReference<@Nullable FrameRecording> spare = new AtomicReference<>();
    private @Nullable Captured running;
    private volatile @Nullable Captured last;
    private volatile @Nullable DrawCamera worldCamera;

    /** One frame, from its start until no job needs it. */
    final class Captured {
        private final WeakReference<Object> port;
        private final boolean withSources;
        private @Nullable DrawOwnerResolver world;
        private @Nullable FrameRecording recording;
        private FrameAssembler.@Nullable Window window;
        private @Nullable DrawnFrame frame;
        private @Nullable Throwable fault;
        private long number;
        private int dropped;

        private Captured(AskedWorld asked, boolean withSources) {
            port = new WeakReference<>(asked.port());
            this.withSources = withSources;
        }

        private boolean serves(AskedWorld asked, boolean needsSources) {
            return port.refersTo(asked.port()) && (withSources || !needsSources);
        }

        /** Whether the frame was larger than a capture may be. */
        boolean isCut() {
            return dropped > 0;
        }

        /** For any thread. The first call does the work. */
        synchronized DrawnFrame frame() {
            if (frame == null) {
                FrameRecording recorded = Objects.requireNonNull(recording);
                frame = new FrameAssembler(recorded, Objects.requireNonNull(window)).assemble(worldCamera);
                worldCamera = frame.camera();
                recording = null;
                recorded.clear();
                spare.set(recorded);
            }
            return frame;
        }
    }

    /** Binds the methods, and gives the sites of their hooks. */
    public List<HookSite> bindTo(GameCalls calls) {
        calls.bind(GameFrame.class, (call, asked) -> new CaptureJobs.Frame(this, asked, call.sources()));
        calls.bind(GamePick.class, (call, asked) -> new PickJob(this, asked, call));
        calls.bind(GameTiles.class, (call, asked) -> new CaptureJobs.Tiles(tileLayers, call.layer()));
        return hooks.sites();
    }

    /** Nobody has asked for a while. For any thread. */
    public void release() {
        last = null;
        spare.set(null);
    }

    /** Starts to capture the frame that begins, unless that is being done for another job. */
    void begin(AskedWorld asked, boolean withSources) {
        if (running == null) {
            Captured next = new Captured(asked, withSources);
            FrameRecording recording = Objects.requireNonNullElseGet(spare.getAndSet(null), FrameRecording::new);
            DrawOwnerResolver world = new DrawOwnerResolver(asked);
            next.recording = recording;
            next.world = world;
            running = next;
            last = null;
            hooks.start(new FrameRecorder(recording, tileLayers, withSources));
            world.follow(recording.owners);
        }
    }

    void renderEnded() {
        Captured ended = running;
        DrawOwnerResolver world = ended == null ? null : ended.world;
        if (ended != null && world != null) {
            ended.world = null;
            ended.fault = hooks.stop();
            world.unfollow();
            Objects.requireNonNull(ended.recording).owners.resolve(world);
        }
    }

    /** The capture of the frame that is in the back buffer, if there is one for this world. */
    @Nullable
    Captured end(RenderedFrame rendered, AskedWorld asked, boolean needsSources) {
        Captured ended = running;
        running = null;
        if (ended != null) {
            if (ended.fault != null) {
                throw new IllegalStateException("the frame could not be captured: " + ended.fault, ended.fault);
            }
            ended.window = FrameAssembler.Window.of(rendered.graphics());
            ended.number = rendered.number();
            ended.dropped = Objects.requireNonNull(ended.recording).dropped;
            last = ended;
        }
        Captured latest = last;
        return latest != null && latest.number == rendered.number() && latest.serves(asked, needsSources)
                ? latest
                : null;
    }

    /** A job has failed. Any other that was waiting for this frame gets the next one. */
    void cancel() {
        Captured stopped = running;
        running = null;
        var unused = hooks.stop();
        if (stopped != null && stopped.world != null) {
            stopped.world.unfollow();
        }
    }
}
