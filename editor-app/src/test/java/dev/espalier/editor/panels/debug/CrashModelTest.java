package dev.espalier.editor.panels.debug;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugState;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.Inspector;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The editor's side of a crash, over a socket. The game throws while its counter is negative. */
class CrashModelTest extends UiTest {
    static final class Counter {
        int n;
    }

    private static final String CLOCK = "0v1";

    private ScheduledFuture<?> frames;
    private ClientSession session;
    private CrashModel model;

    @BeforeEach
    void attach() {
        World world = new World();
        world.create(new Counter());
        world.systems()
                .add(
                        "Count",
                        String.class,
                        message -> world.each(Counter.class, counter -> Objects.checkIndex(counter.n, 9)));
        Inspector inspector =
                Inspector.attach(world, Inspector.Options.defaults().timeout(Duration.ofMinutes(1)));
        ScheduledExecutorService game = Executors.newSingleThreadScheduledExecutor();
        Runnable frame = () -> {
            world.dispatch("update");
            world.tick();
        };
        frames = game.scheduleWithFixedDelay(frame, 0, 1, TimeUnit.MILLISECONDS);
        afterwards(game::shutdownNow);
        afterwards(inspector::close);
        session = session(RemoteClient.connect(inspector.url()));
        model = Fx.get(() -> new CrashModel(session, new BreakpointsModel(session).state));
        awaitBreakpoints(1);
    }

    private void awaitBreakpoints(int count) {
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> session.game()
                                .call(new DebugState())
                                .join()
                                .breakpoints()
                                .size()
                        == count);
    }

    private void spoil() {
        Fx.await(() -> session.edit("Set n", List.of(Edit.set(CLOCK, "Counter", FieldPath.parse("n"), Value.of(-1)))));
    }

    @Test
    void aCrashSelectsItsEntityAndGoesOnAfterAnUndo() {
        spoil();
        Fx.until(() -> model.held.getValue().isPresent());
        assertThat(Fx.get(() -> session.selection().primary())).isEqualTo(CLOCK);
        assertThat(Fx.get(model::undoable)).contains("Set n");

        Fx.run(model::undo);
        Fx.until(() -> session.history().state().getValue().toRedo() != null);
        Fx.run(model::resume);

        Fx.until(() -> model.held.getValue().isEmpty());
        Fx.await(() -> session.call(new WorldStep(3)));
        assertThat(frames.isDone()).isFalse();
    }

    @Test
    void closingTheTabLetsTheExceptionThrough() {
        spoil();
        Fx.until(() -> model.held.getValue().isPresent());

        Fx.run(session::close);

        assertThatThrownBy(() -> frames.get(1, TimeUnit.MINUTES)).hasCauseInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void theBreakpointFollowsTheCheckBox() {
        Fx.run(() -> model.stops.set(false));
        awaitBreakpoints(0);
        Fx.run(() -> model.stops.set(true));
        awaitBreakpoints(1);
    }
}
