package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.scenes.scene2d.Stage;
import dev.espalier.ecs.internal.inspect.picture.DrawCamera;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.inspector.internal.agent.hooks.AskedWorld;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One frame, from the start of its recording until no job needs it. It keeps no world alive. */
final class CapturedFrame {
    /** What one frame hands on to the next. */
    static final class Shared {
        final AtomicReference<@Nullable FrameRecording> spare = new AtomicReference<>();
        volatile @Nullable DrawCamera worldCamera;
    }

    final boolean withSources;

    private final WeakReference<Object> port;
    private final Shared shared;
    private @Nullable FrameRecording recording;
    private FrameAssembler.@Nullable Window window;
    private @Nullable Throwable fault;
    private boolean cut;

    /** The frame that this one has drawn some stages over. */
    private @Nullable CapturedFrame whole;

    private Set<Integer> redrawnStages = Set.of();
    private StageRedraw.@Nullable Staged assembled;

    CapturedFrame(AskedWorld asked, boolean withSources, Shared shared) {
        port = new WeakReference<>(asked.port());
        this.withSources = withSources;
        this.shared = shared;
        recording = Objects.requireNonNullElseGet(shared.spare.getAndSet(null), FrameRecording::new);
    }

    /** The next capture, in which only these stages draw. */
    CapturedFrame redrawing(AskedWorld asked, List<Stage> stages) {
        CapturedFrame next = new CapturedFrame(asked, withSources, shared);
        next.whole = whole != null ? whole : this;
        next.redrawnStages = stages.stream().map(StageRedraw::idOf).collect(Collectors.toSet());
        return next;
    }

    /** Until the frame is assembled. */
    FrameRecording recording() {
        return Objects.requireNonNull(recording);
    }

    /** Reads the rest of what only the game's thread may. A fault is kept for the jobs. */
    void end(@Nullable Throwable recorderFault, Graphics graphics) {
        fault = recorderFault;
        try {
            cut = recording().dropped > 0 || (whole != null && whole.cut);
            window = FrameAssembler.Window.of(graphics);
        } catch (Throwable e) {
            fault = e;
        }
    }

    /** Whether the other is for the same world, or for one that is gone. */
    boolean replaces(CapturedFrame other) {
        return other.port.refersTo(port.get()) || other.port.refersTo(null);
    }

    boolean serves(AskedWorld asked, boolean needsSources) {
        return port.refersTo(asked.port()) && (withSources || !needsSources);
    }

    /** Whether the frame was larger than a capture may be. */
    boolean isCut() {
        return cut;
    }

    /** For any thread, once the capture has ended. The first call does the work. */
    DrawnFrame frame() {
        return assembled().frame();
    }

    private synchronized StageRedraw.Staged assembled() {
        if (fault != null) {
            throw new IllegalStateException("the frame could not be captured: " + fault, fault);
        }
        if (assembled == null) {
            FrameRecording recorded = recording();
            DrawnFrame frame =
                    new FrameAssembler(recorded, Objects.requireNonNull(window)).assemble(shared.worldCamera);
            StageRedraw.Staged own = new StageRedraw.Staged(frame, recorded.owners.stagesOf(frame.batches()));
            assembled = whole == null ? own : StageRedraw.merge(whole.assembled(), own, redrawnStages);
            shared.worldCamera = assembled.frame().camera();
            recording = null;
            recorded.clear();
            shared.spare.set(recorded);
        }
        return assembled;
    }
}
