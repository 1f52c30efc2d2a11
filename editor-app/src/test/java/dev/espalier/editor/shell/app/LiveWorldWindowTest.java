package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.ConnectionState;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.Inspector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class LiveWorldWindowTest extends EditorWindowTest {
    record Update() {}

    private final AtomicInteger frames = new AtomicInteger();
    private volatile boolean hung;

    @Test
    void aRunningWorldIsAttachedFromTheStartPageAndPausedSteppedAndSwitched() {
        game(Inspector.Options.defaults());
        clickOn(named("Attach garden"));
        clickOn(seen("Pause"));
        Node resume = seen("Resume");
        int paused = frames.get();
        clickOn(seen(node -> "step".equals(node.getId())));
        Fx.patiently().until(() -> frames.get() == paused + 1);
        clickOn(resume);
        Fx.patiently().until(() -> frames.get() > paused + 5);

        command("Show > Systems");
        Node name = seen(node -> node instanceof Label label && "Growth".equals(label.getText()));
        clickOn(name);
        Fx.until(() -> name.getParent().getPseudoClassStates().contains(PseudoClass.getPseudoClass("selected")));
        int running = frames.get();
        Fx.patiently().until(() -> frames.get() > running + 20);
        push(KeyCode.SPACE);
        ClientSession session = session();
        Fx.patiently().until(() -> {
            int before = frames.get();
            long tick = Fx.get(() -> session.info().getValue().tick());
            Fx.until(() -> session.info().getValue().tick() > tick + 10);
            return frames.get() == before;
        });
    }

    @Test
    void aReadOnlyWorldAttachedByUrlSaysSo() {
        String url = game(Inspector.Options.defaults().readOnly()).url();
        command("Attach by URL…");
        TextField field = (TextField) named("URL of a world to attach to");
        Fx.run(() -> field.setText("no url"));
        push(KeyCode.ENTER);
        told("is not an inspector's url");
        Fx.run(() -> field.setText(" " + url + " "));
        push(KeyCode.ENTER);
        seen("Read-only.");
        assertThat(enabled("Graft Under Selection…")).isEmpty();
    }

    @Test
    void aStalledWorldSaysSoAndWorkCancelledMeanwhileLeavesNoTrace() throws IOException {
        String url = game(Inspector.Options.defaults().timeout(Duration.ofSeconds(3)))
                .url();
        Fx.await(() -> services.worlds.attach(url));
        Path old = write("old.pack", "the old file");
        Path room = write("room.scene.json", ROOM);
        hung = true;
        seen("not reaching its sync point");

        prompts.files.addAll(List.of(old, room));
        command("Save World as Pack…");
        ClientSession session = session();
        Fx.until(() -> session.history().state().getValue().busy());
        Fx.run(() -> lookup("#cancel-work").queryButton().fire());
        told("Cancelled: Saving old.pack");
        command("Graft Under Selection…");
        Fx.until(() -> session.history().state().getValue().busy());
        Fx.run(() -> feedback.running().get(0).cancel());
        hung = false;

        Fx.until(() -> session.link().getValue() == ConnectionState.UP
                && !session.history().mayBeDirty());
        assertThat(entities()).isEqualTo(1);
        assertThat(old).hasContent("the old file");
        try (var files = Files.list(folder)) {
            assertThat(files).containsExactlyInAnyOrder(old, room);
        }
    }

    private Inspector game(Inspector.Options options) {
        World world = World.builder().name("garden").build();
        world.hierarchy().rename(world.create(), "Pear");
        world.systems().add("Growth", Update.class, update -> frames.incrementAndGet());
        Inspector inspector = Inspector.attach(world, options);
        ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
        var unused = loop.scheduleWithFixedDelay(
                () -> {
                    if (!hung) {
                        world.dispatch(new Update());
                        world.tick();
                    }
                },
                0,
                15,
                TimeUnit.MILLISECONDS);
        afterwards(() -> {
            loop.shutdownNow();
            inspector.close();
        });
        return inspector;
    }
}
