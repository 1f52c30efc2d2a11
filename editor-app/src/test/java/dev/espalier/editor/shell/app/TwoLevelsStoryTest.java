package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.levels.LevelLinkValidator;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectSettings.Os;
import dev.espalier.editor.game.launch.SampleProject;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Two new levels are joined by doors and get a patrolling guard, and the dungeon, in a second JVM, walks through. */
class TwoLevelsStoryTest extends LevelWindowTest {
    @Test
    void theHeroWalksThroughADoorIntoALevelWithAPatrol() throws IOException {
        folder = folder.toRealPath();
        SampleProject.copyTo(folder);
        ProjectFiles.update(
                folder.resolve("espalier.json"), it -> it.withRun(Os.DEFAULT, it.runHere() + " --headless"));
        open(folder.resolve("level.scene.json"));

        Path hall = newLevel("level-1");
        place("hero", 0.45, 0.5);
        place("doorway", 0.55, 0.5);

        Path crypt = newLevel("level-2");
        place("doorway", 0.35, 0.4);
        linkTheDoorwayTo("level-1");
        place("skeleton", 0.65, 0.4);
        double routeY = giveTheGuardARoute();
        command("Save");
        told("to level-2.scene.json");

        open(hall);
        ClientSession scene = session();
        String doorway = only(scene, "Doorway").entity();
        Fx.run(() -> scene.selection().set(List.of(doorway)));
        linkTheDoorwayTo("level-2");
        screenshot(named("Viewport"), "two-levels");

        prompts.answers.add(Answer.YES);
        command("Play");
        Fx.until(() -> services.workspace.active().get().orElse(null) instanceof LiveDocument);
        ClientSession game = session();
        assertThat(((LiveDocument) front()).address().pid())
                .isNotEqualTo(ProcessHandle.current().pid());
        assertThat(new LevelLinkValidator(null).problems(hall, Files.readAllBytes(hall)))
                .isEmpty();
        assertThat(hall).content().contains("\"$link\": \"level-2.scene.json#");
        assertThat(crypt).content().contains("\"$link\": \"level-1.scene.json#");

        // The dungeon puts each further level far to the right.
        Fx.patiently()
                .untilAsserted(() -> assertThat(number(only(game, "Hero, Transform2D"), "Transform2D.x"))
                        .isGreaterThan(5000));
        Fx.patiently()
                .untilAsserted(() -> assertThat(number(only(game, "Patrol, Transform2D"), "Transform2D.y"))
                        .isCloseTo(routeY, within(2.0)));
    }

    private Path newLevel(String name) {
        command("New Level");
        Fx.until(() -> stage.getTitle().startsWith(name + ".scene.json"));
        return folder.resolve(name + ".scene.json");
    }

    private void clickInView(double across, double down) {
        Node view = named("Viewport");
        Bounds box = Fx.get(() -> view.localToScreen(view.getLayoutBounds()));
        click(new Point2D(box.getMinX() + across * box.getWidth(), box.getMinY() + down * box.getHeight()));
    }

    private void place(String prefab, double across, double down) {
        ClientSession scene = session();
        List<String> before = Fx.get(() -> scene.selection().get());
        command("Show > Palette");
        fire("Place " + prefab);
        clickInView(across, down);
        Fx.until(() ->
                scene.selection().get().size() == 1 && !scene.selection().get().equals(before));
    }

    private void linkTheDoorwayTo(String level) {
        command("Show > Inspector");
        fire("Doorway leadsTo");
        Fx.present(() -> lookup("in " + level).tryQuery());
        push(KeyCode.ENTER);
        seen(level + " › Doorway");
    }

    /** Both stops are on one line below the guard, which stays on that line once it is there. */
    private double giveTheGuardARoute() {
        ClientSession scene = session();
        String guard = Fx.get(() -> scene.selection().primary());
        Fx.await(() -> scene.edit(
                "Make a guard", List.of(Edit.remove(guard, "Chase"), Edit.put(guard, "Patrol", ValueTrees.EMPTY))));
        command("Show > Inspector");
        fire("Draw Patrol route in the viewport");
        clickInView(0.65, 0.55);
        clickInView(0.55, 0.55);
        push(KeyCode.ENTER);
        Fx.patiently()
                .until(() -> FieldPath.parse("Patrol.route")
                                .get(only(scene, "Patrol").components())
                                .asList()
                                .size()
                        == 2);
        QueryRow drawn = only(scene, "Patrol, Transform2D");
        double y = number(drawn, "Patrol.route[0].y");
        assertThat(y).isEqualTo(number(drawn, "Patrol.route[1].y")).isGreaterThan(number(drawn, "Transform2D.y") + 8);
        return y;
    }

    private static QueryRow only(ClientSession world, String query) {
        List<QueryRow> rows =
                Fx.await(() -> world.call(new WorldQuery(query, 0, 2, null))).rows();
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    private static double number(QueryRow row, String path) {
        return FieldPath.parse(path).get(row.components()).asDouble();
    }
}
