package dev.espalier.editor.panels.viewport.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.editor.panels.viewport.ViewportTestFrames;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.render.FrameSelection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import javafx.geometry.Point2D;
import org.junit.jupiter.api.Test;

class SnappedMoveTest {
    record Position(int x, double y) {}

    private final World world = new World();

    private ArrangeChange grab(Entity... entities) {
        ViewportFrame frame = ViewportTestFrames.of(world);
        long[] handles =
                Arrays.stream(entities).mapToLong(Entity::bits).sorted().toArray();
        FrameSelection chosen = FrameSelection.in(frame, handles);
        return ArrangeChange.of(frame, chosen.nodes(), chosen.dots(), new BitSet());
    }

    private void move(double dx, double dy, double zoom, Entity... entities) {
        ArrangeChange move = grab(entities);
        SnappedMove.by(move, 0, new Point2D(dx, dy), SnappedMove.Axis.BOTH, null, zoom);
        world.apply(move.edits());
        assertThat(move.isAppliedIn(ViewportTestFrames.of(world))).isTrue();
    }

    @Test
    void everySelectedEntityMovesByTheDragOnceUnderAnyParents() {
        Random random = new Random(11);
        List<Entity> all = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            Transform2D it = new Transform2D(random.nextInt(50), random.nextInt(50));
            it.rotation = random.nextInt(360);
            it.scaleX = random.nextFloat(0.5f, 2) * (random.nextBoolean() ? 1 : -1);
            all.add(world.create(it));
            if (i > 0) {
                world.hierarchy().adopt(all.get(random.nextInt(i)), all.get(i));
            }
        }
        Entity[] chosen =
                all.stream().skip(1).filter(entity -> random.nextInt(3) == 0).toArray(Entity[]::new);
        List<WorldTransform> before =
                Arrays.stream(chosen).map(it -> WorldTransform.of(world, it)).toList();
        ArrangeChange move = grab(chosen);
        SnappedMove.by(move, 0, new Point2D(30, -12), SnappedMove.Axis.BOTH, null, 5_000);
        ViewportFrame shown = move.preview(ViewportTestFrames.of(world));
        assertThat(move.isAppliedIn(ViewportTestFrames.of(world))).isFalse();

        world.apply(move.edits());

        assertThat(move.held().size()).isLessThan(chosen.length);
        for (int i = 0; i < chosen.length; i++) {
            assertThat(WorldTransform.of(world, chosen[i]).x())
                    .isCloseTo(before.get(i).x() + 30, within(0.01f));
            assertThat(WorldTransform.of(world, chosen[i]).y())
                    .isCloseTo(before.get(i).y() - 12, within(0.01f));
        }
        assertThat(shown.nodes())
                .allSatisfy(node -> assertThat(node.world().tx())
                        .isCloseTo(
                                WorldTransform.of(world, Entity.of(node.entity()))
                                        .x(),
                                within(0.01)));
    }

    @Test
    void anIntegerStaysWholeAndAFractionGainsNoNoise() {
        Entity entity = world.create(new Position(3, 0.1));

        move(1.6, 0.2049, 20, entity);

        assertThat(world.get(entity, Position.class)).isEqualTo(new Position(5, 0.3));
    }

    @Test
    void aShapeWithNoPlaceGainsATransformAndAFolderDoesNot() {
        world.pool(Transform2D.class);
        Entity folder = world.create();
        Entity shape = world.create(new Shape());
        world.hierarchy().adopt(folder, shape);

        move(8, 9, 1, folder, shape);

        assertThat(world.has(folder, Transform2D.class)).isFalse();
        assertThat(world.get(shape, Transform2D.class))
                .usingRecursiveComparison()
                .isEqualTo(new Transform2D(8, 9));
    }

    @Test
    void whatIsNowhereOrUnderAFlatParentIsLeftAlone() {
        Transform2D flat = new Transform2D();
        flat.scaleX = 0;
        Entity child = world.create(new Transform2D());
        world.hierarchy().adopt(world.create(flat), child);

        ArrangeChange move =
                grab(child, world.create(new Transform2D(Float.NaN, 0)), world.create(new Position(0, Double.NaN)));

        assertThat(move.held().size()).isZero();
    }
}
