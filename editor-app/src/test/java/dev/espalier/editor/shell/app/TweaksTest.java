package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.WorldSystem;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.UndoResult;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSet;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.WorldTweaks;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.widgets.TextClipboard;
import dev.espalier.inspector.Inspector;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Edits to what a game's code made, from Keep Changes to the game's next run. */
class TweaksTest extends EditorWindowTest {
    enum Breed {
        BAT,
        RAT
    }

    static final class Gait {
        float speed = 1;
        Breed breed = Breed.BAT;
    }

    static final class Pilot {}

    /** Only the pilot has it, too, but it makes the worse query. */
    static final class Blink {
        float seconds;
    }

    static final class Weather implements WorldSystem {
        double wind = 2;

        @Override
        public void subscribe(World world, Inbox inbox) {}
    }

    /** One run of the game. */
    private static final class Run {
        final World world = new World();
        final Gait pilot = new Gait();
        final List<Gait> bats = List.of(new Gait(), new Gait());
        final Weather weather = new Weather();
        final Entity pilotEntity = world.create(pilot, new Blink(), new Pilot());
        final Entity batEntity = world.create(bats.get(0));

        Run() {
            world.create(bats.get(1));
            world.systems().add(weather);
        }
    }

    private final ScheduledExecutorService gameThread = Executors.newSingleThreadScheduledExecutor();
    private volatile Run run = new Run();
    private ClientSession session;

    private <T> T inGame(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, gameThread).join();
    }

    @AfterEach
    void exit() {
        CompletableFuture.runAsync(() -> run.world.close(), gameThread).join();
        gameThread.shutdownNow();
    }

    private void restart() {
        inGame(() -> {
            run.world.close();
            run = new Run();
            return Inspector.attach(run.world);
        });
    }

    private void set(Entity entity, String field, Value value) {
        Fx.await(() -> session.edit(
                "Set " + field, List.of(Edit.set(entity.toString(), "Gait", FieldPath.parse(field), value))));
    }

    private void press(String text) {
        Fx.run(((ButtonBase) seen(node -> node instanceof ButtonBase button && text.equals(button.getText())))::fire);
    }

    @Test
    void editsAreKeptCopiedAppliedAtTheNextLaunchAndSwitchedOff() {
        String url = Inspector.attach(run.world).url();
        var unused = gameThread.scheduleWithFixedDelay(() -> run.world.tick(), 0, 2, TimeUnit.MILLISECONDS);
        Fx.await(() -> services.worlds.attach(url));
        seen("3 entities");
        session = session();
        set(run.pilotEntity, "speed", Value.of(3));
        set(run.pilotEntity, "speed", Value.of(4.5));
        set(run.pilotEntity, "breed", Value.of("RAT"));
        Fx.await(() -> session.perform(
                "Wind", new ObjectSet("system:Weather", FieldPath.parse("wind"), Value.of(7)), UndoResult::undo));
        set(run.batEntity, "speed", Value.of(2));
        set(run.batEntity, "breed", Value.of("RAT"));
        command("Undo");

        command("Keep Changes…");
        CheckBox bat = (CheckBox) named("Keep Gait.speed = 2");
        assertThat(bat.isSelected()).as("other entities match too").isFalse();
        Fx.run(() -> {
            ((TextField) lookup(node -> "Entities that get Gait.speed = 2".equals(node.getAccessibleText()))
                            .query())
                    .setText("!Pilot");
            bat.fire();
        });
        press("Copy as Java");
        told("Copied 4 tweaks as Java");
        assertThat(Fx.get(TextClipboard::text)).isEqualTo("""
                // For each entity that matches: Pilot
                gait.speed = 4.5f;
                gait.breed = TweaksTest.Breed.RAT;
                // Once:
                weather.wind = 7.0;
                // For each entity that matches: !Pilot
                gait.speed = 2f;
                """);
        press("Keep 4 changes");
        told("Kept 4 tweaks in Tuning");

        restart();
        told("The game has your tweaks: Tuning");
        assertThat(inGame(() -> List.of(run.pilot.speed, run.pilot.breed, run.weather.wind)))
                .containsExactly(4.5f, Breed.RAT, 7.0);
        Gait late = new Gait();
        inGame(() -> {
            run.pilot.speed = 9;
            return run.world.create(late);
        });
        Fx.patiently().until(() -> inGame(() -> late.speed == 2));
        assertThat(inGame(() -> run.pilot.speed)).as("the game's own change").isEqualTo(9);

        command("Tweaks…");
        seen("Applied 3 times");
        press("Apply this set");
        press("Save");
        Fx.patiently()
                .until(() -> Fx.await(() -> session.call(new WorldTweaks())).isEmpty());
    }
}
