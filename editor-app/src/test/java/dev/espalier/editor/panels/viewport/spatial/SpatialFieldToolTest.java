package dev.espalier.editor.panels.viewport.spatial;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.math.Circle;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.panels.viewport.ViewportFixture;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Spatial;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SpatialFieldToolTest extends ViewportFixture {
    record Stop(float x, float y, int seconds) {}

    static final class Sentry {
        @Spatial(value = Spatial.Form.PATH, relative = true)
        List<Stop> round = new ArrayList<>();

        @Spatial(value = Spatial.Form.POINT, cell = 16)
        @Nullable
        Stop post;

        @Spatial(Spatial.Form.RADIUS)
        @Range(max = 90)
        float hearing = 40;
    }

    /** As a libGDX game has it, with no annotations. */
    static final class Hunter {
        final Vector2 velocity = new Vector2(5, 5);
        final Vector2 target = new Vector2(-100, -100);
        final Array<Vector2> waypoints = new Array<>();
        final Rectangle hitbox = new Rectangle(-30, -30, 60, 60);
        final Circle lair = new Circle(200, 150, 40);
    }

    private final World world = new World();

    private void open(Object component) {
        Entity entity = world.create(new Transform2D(100, 50), new Shape(), component);
        world.hierarchy().rename(entity, "A");
        open(session(FileClient.of(world)), 1);
        select("/A");
    }

    private ViewportTool.At at(double x, double y) {
        return new ViewportTool.At(x, y, false, false, false);
    }

    private void awaitHandle(double x, double y) {
        Fx.until(() -> spatialTool().claims(at(x, y)));
    }

    private void draw(String component, String field) {
        String entity = handle("/A");
        Fx.run(() -> session.fieldActions()
                .drawing(entity, component, FieldPath.parse(field))
                .orElseThrow()
                .run());
    }

    @Test
    void aPathIsClickedOutAndReshapedAndOtherFieldsKeepToTheirCellsAndLimits() {
        open(new Sentry());
        String start = everything();

        awaitHandle(100, 100);
        tap(100, 100);
        tap(200, 50);
        tap(200, 150);
        tap(100, 150);
        tap(100, 150);
        expect(
                "/A",
                "Sentry.round",
                "[{x: 100, y: 0, seconds: 0}, {x: 100, y: 100, seconds: 0}, {x: 0, y: 100, seconds: 0}]");

        awaitHandle(100, 150);
        pull(200, 100, 240, 100);
        expect("/A", "Sentry.round[1]", "{x: 140, y: 50, seconds: 0}");
        shift = true;
        tap(200, 50);
        shift = false;
        expect("/A", "Sentry.round[0]", "{x: 140, y: 50, seconds: 0}");

        draw("Sentry", "post");
        tap(-20, 40);
        expect("/A", "Sentry.post", "{x: -2, y: 2, seconds: 0}");
        awaitHandle(-24, 40);

        pull(140, 50, 300, 50);
        expect("/A", "Sentry.hearing", "90");
        mouse(MouseEvent.MOUSE_PRESSED, 190, 50);
        mouse(MouseEvent.MOUSE_DRAGGED, 120, 50);
        expect("/A", "Sentry.hearing", "20");
        hold(KeyCode.ESCAPE, 1);
        expect("/A", "Sentry.hearing", "90");

        undoAll(7, start);
    }

    @Test
    void libGdxTypesAreEditedWithNoAnnotationAndAGuessCanBeCorrected() {
        Hunter hunter = new Hunter();
        open(hunter);

        awaitHandle(-100, -100);
        assertThat(Fx.get(() -> spatialTool().claims(at(5, 5)))).isFalse();
        pull(-100, -100, -80, -60);
        expect("/A", "Hunter.target", "{x: -80, y: -60}");
        pull(130, 80, 150, 90);
        expect("/A", "Hunter.hitbox", "{x: -30, y: -30, width: 80, height: 70}");
        pull(240, 150, 260, 150);
        expect("/A", "Hunter.lair", "{x: 200, y: 150, radius: 60}");

        draw("Hunter", "waypoints");
        tap(-200, 0);
        tap(-200, 100);
        hold(KeyCode.ENTER, 1);
        expect("/A", "Hunter.waypoints", "[{x: -200, y: 0}, {x: -200, y: 100}]");
        assertThat(hunter.waypoints.peek()).isEqualTo(new Vector2(-200, 100));

        draw("Hunter", "hitbox");
        tap(160, 0);
        tap(40, 100);
        expect("/A", "Hunter.hitbox", "{x: -60, y: -50, width: 120, height: 100}");

        Fx.run(() -> session
                .fieldActions()
                .of(new FieldActions.Target(Map.of(), "Hunter", FieldPath.parse("velocity"), Value.ofNull()))
                .stream()
                .filter(action -> action.title().equals("As a point measured from the entity"))
                .forEach(action -> action.run().run()));
        awaitHandle(105, 55);
    }
}
