package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.scenes.scene2d.Stage;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameFrame;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GamePick;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameTiles;
import dev.espalier.inspector.internal.agent.hooks.AskedWorld;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.inspector.internal.gdx.calls.FrameJobQueue;
import dev.espalier.inspector.internal.gdx.calls.GameCalls;
import dev.espalier.inspector.internal.gdx.calls.RenderedFrame;
import java.util.List;
import java.util.Objects;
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
    private volatile @Nullable CapturedFrame last;
    private boolean frameStays;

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
        shared.spare.set(null);
    }

    /** Tells the jobs too. A frame that stays for a pause is taken with its sources, as it may be picked later. */
    public void beforeRender(boolean stays, FrameJobQueue jobs) {
        frameStays = stays;
        jobs.beforeRender();
        CapturedFrame earlier = last;
        AskedWorld asked = stays && earlier != null ? earlier.asked() : null;
        if (asked != null) {
            begin(asked, true);
        }
    }

    /** Only these stages are about to be drawn, over the frame of this number. */
    public void beforeStageRedraw(List<Stage> stages, long number) {
        CapturedFrame earlier = last;
        AskedWorld asked = earlier != null && earlier.isOf(number) ? earlier.asked() : null;
        if (earlier != null && asked != null) {
            start(asked, earlier.redrawing(asked, stages));
        }
    }

    /** Starts to capture the frame that begins, unless that is being done already. */
    void begin(AskedWorld asked, boolean withSources) {
        if (running == null) {
            last = null;
            start(asked, new CapturedFrame(asked, withSources || frameStays, shared));
        }
    }

    private void start(AskedWorld asked, CapturedFrame next) {
        recorder = new FrameRecorder(next.recording(), asked, tileLayers, next.withSources);
        running = next;
        hooks.start(recorder);
    }

    /** The game has drawn the frame of this number, or thrown. Never throws. */
    public void drawingEnded(Graphics window, long number) {
        CapturedFrame ended = running;
        if (ended != null) {
            ended.end(number, stop(), window);
            last = ended;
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

    /** The capture of the frame that is in the back buffer, if there is one for this world. */
    @Nullable
    CapturedFrame latest(RenderedFrame rendered, AskedWorld asked, boolean needsSources) {
        CapturedFrame latest = last;
        return latest != null && latest.isOf(rendered.number()) && latest.serves(asked, needsSources) ? latest : null;
    }
}
