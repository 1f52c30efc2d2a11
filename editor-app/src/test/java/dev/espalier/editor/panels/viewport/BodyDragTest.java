package dev.espalier.editor.panels.viewport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.viewport.BodyOutline;
import dev.espalier.ecs.internal.inspect.viewport.ViewportBodies;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.render.BodyFigures;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An entity at (64, 32) in pixels, whose body is a ball at (2, 1.5) in metres. */
class BodyDragTest {
    static final class Position {
        float x = 64;
        float y = 32;
    }

    private final World world = new World();
    private final long entity = world.create(new Position()).bits();

    private ViewportFrame frame() {
        ViewportFrame plain = ViewportTestFrames.of(world);
        BodyOutline body = new BodyOutline(
                entity,
                "Physics",
                FieldPath.parse("body"),
                false,
                true,
                new Vec2(2, 1.5f),
                0,
                List.of(new BodyOutline.Part(List.of(Vec2.ZERO), 0.5f, true, false)),
                List.of());
        ViewportBodies bodies = new ViewportBodies(List.of(body), Map.of(entity, List.of(body)), 32);
        return new ViewportFrame(
                plain.nodes(),
                plain.dots(),
                plain.position(),
                plain.types(),
                plain.standard(),
                plain.tiling(),
                plain.arrows(),
                bodies,
                plain.mapping());
    }

    @Test
    void aDragMovesTheBodyAsFarAsTheGamesOwnPosition() {
        BitSet first = BitSet.valueOf(new long[] {1});
        ArrangeChange change = ArrangeChange.of(frame(), new BitSet(), first, new BitSet());
        change.held().get(0).shift(16, -64);
        assertThat(change.edits().stream()
                        .map(Edit::toValue)
                        .map(edit -> edit.get("path").asText() + "="
                                + edit.get("value").asFloat()))
                .containsExactly("x=80.0", "y=-32.0", "body.position.x=2.5", "body.position.y=-0.5");
    }

    @Test
    void aClickInAFixturePicksItsEntity() {
        FrameLayout drawing = FrameLayout.of(frame(), image -> null);
        assertThat(BodyFigures.pick(drawing, 74, 55, 1, any -> false)).isEqualTo(entity);
        assertThat(BodyFigures.pick(drawing, 79, 63, 1, any -> false)).isEqualTo(HandleBits.NONE);
    }
}
