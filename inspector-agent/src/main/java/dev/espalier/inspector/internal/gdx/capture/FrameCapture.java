package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.scenes.scene2d.Stage;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameFrame;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GamePick;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameTiles;
import dev.espalier.inspector.internal.agent.hooks.AskedWorld;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.inspector.internal.agent.hooks.OnDemandHooks;
import dev.espalier.inspector.internal.gdx.calls.FrameJobQueue;
import dev.espalier.inspector.internal.gdx.calls.GameCalls;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Captures frames for the jobs that ask, one frame for one world at a time. It also keeps up with a paused game that
 * someone is looking at, since making that render again would advance it. On the game's thread, unless it says otherwise.
 */
public final class FrameCapture {
    private final DrawingHooks hooks = new DrawingHooks();
    private final TileLayerCatalog tileLayers = new TileLayerCatalog();
    private final CapturedFrame.Shared shared = new CapturedFrame.Shared();
    private @Nullable CapturedFrame running;
    private @Nullable FrameRecorder recorder;
    private volatile @Nullable WeakAskedWorld lastAsked;
    private boolean frameStays;
    private boolean frameRepeats;

    /** The captures of what the window shows, at most one for each world, the newest last. */
    private final List<CapturedFrame> kept = new CopyOnWriteArrayList<>();

    private record WeakAskedWorld(
            WeakReference<UnaryOperator<Map<String, Object>>> port, WeakReference<@Nullable WorldAccess> access) {
        WeakAskedWorld(AskedWorld asked) {
            this(new WeakReference<>(asked.port()), new WeakReference<>(asked.access()));
        }
    }

    /** Binds the methods, and gives the sites of their hooks. */
    public List<HookSite> bindTo(GameCalls calls) {
        calls.bind(GameFrame.class, (call, asked) -> new CaptureJobs.Frame(this, asked, call.sources()));
        calls.bind(GamePick.class, (call, asked) -> new PickJob(this, tileLayers, asked, call));
        calls.bind(GameTiles.class, (call, asked) -> new CaptureJobs.Tiles(tileLayers, call.layer()));
        return hooks.sites();
    }

    /** Nobody has asked for a while. For any thread. */
    public void release() {
        kept.clear();
        shared.spare.set(null);
    }

    /**
     * The game is about to render. Tells the jobs too.
     *
     * @param stays whether it will stand still afterwards, so that the frame may be picked later and needs its sources
     * @param repeats whether it only draws its last frame again, with no time passed
     */
    public void beforeRender(boolean stays, boolean repeats, FrameJobQueue jobs) {
        frameStays = stays;
        frameRepeats = repeats;
        jobs.beforeRender();
        AskedWorld asked = stays && OnDemandHooks.areIn() ? lastAsked() : null;
        if (asked != null) {
            begin(asked, true);
        }
    }

    /** Only these stages are about to be drawn over the last frame, to show an edit. */
    public void beforeStageRedraw(List<Stage> stages) {
        AskedWorld asked = lastAsked();
        CapturedFrame earlier = asked == null ? null : latest(asked, false);
        if (asked != null && earlier != null) {
            start(asked, earlier.redrawing(asked, stages));
        }
    }

    /** Starts to capture the frame that begins, unless that is being done already. */
    void begin(AskedWorld asked, boolean withSources) {
        if (running == null) {
            start(asked, new CapturedFrame(asked, withSources || frameStays, shared));
        }
    }

    private void start(AskedWorld asked, CapturedFrame next) {
        recorder = new FrameRecorder(next.recording(), asked, tileLayers, next.withSources);
        running = next;
        hooks.start(recorder);
    }

    /** The first window has been drawn, or the game has thrown. Never throws. */
    public void drawingEnded(Graphics window) {
        if (!frameRepeats && !kept.isEmpty()) {
            kept.clear();
        }
        frameRepeats = false;
        CapturedFrame ended = running;
        if (ended != null) {
            ended.end(stop(), window);
            kept.removeIf(ended::replaces);
            kept.add(ended);
            if (!OnDemandHooks.areIn()) {
                release();
            }
        }
    }

    /** Drops the capture that has begun, if there is one. */
    public void cancel() {
        var unused = running == null ? null : stop();
    }

    private @Nullable Throwable stop() {
        Objects.requireNonNull(recorder).owners.close();
        recorder = null;
        running = null;
        return hooks.stop();
    }

    /** The capture of what the window shows, if there is one for this world. */
    @Nullable
    CapturedFrame latest(AskedWorld asked, boolean needsSources) {
        for (CapturedFrame frame : kept) {
            if (frame.serves(asked, needsSources)) {
                return frame;
            }
        }
        return null;
    }

    /** Waits for the hooks, so it is not for the game's thread. */
    void prepare(AskedWorld asked) {
        OnDemandHooks.require();
        lastAsked = new WeakAskedWorld(asked);
    }

    private @Nullable AskedWorld lastAsked() {
        WeakAskedWorld world = lastAsked;
        UnaryOperator<Map<String, Object>> port = world == null ? null : world.port.get();
        return world == null || port == null ? null : new AskedWorld(port, world.access.get());
    }
}
