package dev.espalier.editor.panels.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordedChange;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.RecordingDocument;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.Inspector;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The timeline's view-models over a socket. The game's counter always equals its tick, and a bat is born at tick 5. */
class TimelineTest extends UiTest {
    static final class Counter {
        long n;
    }

    private static final String CLOCK = "0v1";
    private static final String BAT = "1v1";

    private Inspector inspector;
    private ScheduledExecutorService game;
    private ClientSession session;
    private TimelineModel model;
    private volatile long seen = -1;

    @BeforeEach
    void recordThreeHundredTicks() {
        World world = new World();
        Entity clock = world.create(new Counter());
        world.systems().add("Count", String.class, message -> {
            if (++world.get(clock, Counter.class).n == 5) {
                world.create();
            }
        });
        world.setPaused(true);
        inspector = Inspector.attach(world);
        game = Executors.newSingleThreadScheduledExecutor();
        var unused = game.scheduleWithFixedDelay(
                () -> {
                    world.dispatch("update");
                    world.tick();
                },
                0,
                1,
                TimeUnit.MILLISECONDS);
        afterwards(game::shutdownNow);
        afterwards(inspector::close);
        session = session(RemoteClient.connect(inspector.url()));
        model = Fx.get(() -> new TimelineModel(session, new GameRecordingSource(session)));
        afterwards(model::close);
        Fx.run(model::toggleRecording);
        Fx.until(() -> model.state.get().ticks() == 1);
        Fx.await(() -> session.call(new WorldStep(300)));
        Fx.until(() -> model.state.get().last() == 300);
        watchCounter(session);
    }

    private void watchCounter(ClientSession of) {
        Fx.run(() -> of.watch(
                new WorldGet(CLOCK),
                it -> seen = it.components().get("Counter").asStruct().get("n").asLong(),
                error -> seen = -1));
    }

    private void seek(TimelineModel in, long tick) {
        Fx.run(() -> in.seek(tick));
        Fx.until(() -> seen == tick && in.session.past().getValue().equals(OptionalLong.of(tick)));
    }

    @Test
    void panelsFollowTheTickOnShowWhichIsReadOnlyUntilTheGameRunsOn() {
        Fx.run(() -> session.selection().set(List.of(BAT)));
        Fx.run(() -> List.of(290, 7, 150).forEach(model::seek));
        seek(model, 2);
        Fx.until(() -> session.info().getValue().entities() == 1);
        assertThat(Fx.get(() -> session.editable().get())).isFalse();
        assertThatThrownBy(() -> Fx.await(() -> session.edit("Rename", List.of(Edit.rename(CLOCK, "x")))))
                .hasMessageContaining("read-only");
        assertThat(Fx.get(() -> session.selection().get()))
                .as("though not born yet")
                .containsExactly(BAT);

        Fx.await(() -> session.call(new WorldStep(1)));
        Fx.until(() ->
                seen == 301 && session.editable().get() && model.position.get().isEmpty());
    }

    @Test
    void aRestoreEndsTheHistoryAndRefusesAnotherEditorsOldEdit() {
        Fx.await(() -> session.edit("Rename", List.of(Edit.rename(CLOCK, "Clock"))));
        seek(model, 3);
        Fx.run(model::restore);
        Fx.until(() ->
                session.info().getValue().tick() == 3 && session.editable().get());
        Fx.until(() -> session.history().state().getValue().steps().isEmpty());
        Fx.await(() -> session.edit("Rename", List.of(Edit.rename(CLOCK, "Again"))));
        Value.Struct old =
                new WorldPatch(List.of(Edit.destroy(CLOCK))).encode().params().with("epoch", Value.of(0));
        assertThatThrownBy(() -> Fx.await(() -> session.game().call(EncodedCall.raw("world.patch", old))))
                .hasMessageContaining("rewound");

        Fx.await(() -> session.call(new WorldStep(4)));
        Fx.until(() -> seen == 7 && model.state.get().last() == 7);
    }

    @Test
    void theRangeSliderFollowsAndSetsTheTwoTicksOfTheDiff() {
        TimelineChangesModel changes = Fx.get(() -> new TimelineChangesModel(model));
        ComparedTicksSlider slider = show(400, 60, () -> new ComparedTicksSlider(model, changes));
        seek(model, 200);
        Fx.run(() -> changes.since.set(OptionalLong.of(50)));
        assertThat(Fx.get(() -> List.of(slider.getLowValue(), slider.getHighValue())))
                .containsExactly(50.0, 200.0);

        clickOn(".low-thumb").type(KeyCode.RIGHT, KeyCode.TAB, KeyCode.LEFT);
        Fx.until(() -> seen == 199 && changes.since.get().equals(OptionalLong.of(51)));
    }

    @Test
    void thumbsThatOverlapAtTheEndOfTheRangeCanBeDraggedApart() {
        TimelineChangesModel changes = Fx.get(() -> new TimelineChangesModel(model));
        show(400, 60, () -> new ComparedTicksSlider(model, changes));
        seek(model, 299);

        drag(".high-thumb").dropBy(-200, 0);

        Fx.until(() -> changes.since.get().orElse(299) < 200);
    }

    @Test
    void aRecordingIsScrubbedSavedAndComparedAfterTheGameHasGone() throws InterruptedException {
        Path file = home.resolve("bug.rewind");
        seek(model, 9);
        game.shutdownNow();
        assertThat(game.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        inspector.close();
        Fx.until(() -> model.recordingSource instanceof FileRecordingSource && model.hasTicks.get());
        assertThat(Fx.get(() -> session.past().getValue()))
                .as("what the panels still show")
                .hasValue(9);
        seek(model, 280);
        Fx.await(() -> model.save(file));

        Recording recording = RecordingFile.read(file, "bug.rewind");
        assertThat(recording.size()).isEqualTo(301);
        ClientSession offline = Fx.get(() -> new RecordingDocument(file, recording, List.of(), feedback).session());
        afterwards(offline::close);
        TimelineModel saved = Fx.get(() -> new TimelineModel(offline, new FileRecordingSource(recording, List.of())));
        afterwards(saved::close);
        TimelineChangesModel changes = Fx.get(() -> new TimelineChangesModel(saved));
        watchCounter(offline);
        seek(saved, 250);
        Fx.run(() -> {
            changes.setShown(true);
            changes.since.set(OptionalLong.of(4));
        });
        Fx.eventually(() -> assertThat(changes.rows.get().rows())
                .extracting(RecordedChange::text)
                .containsExactly("Counter.n 4 -> 250", "created"));

        Fx.run(() -> changes.choose(changes.rows.get().rows().get(1)));
        Fx.run(() -> changes.history.set(true));
        Fx.eventually(() -> assertThat(changes.rows.get().rows())
                .containsExactly(new RecordedChange(5, BAT, null, "created", "created", null, null, null, null)));
        Fx.run(() -> changes.choose(changes.rows.get().rows().get(0)));
        Fx.until(() -> seen == 5);
    }
}
