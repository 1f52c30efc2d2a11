package dev.espalier.ecs.level;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import java.awt.geom.AffineTransform;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WorldTransformTest {
    private final World world = new World();

    private Entity under(Entity parent, Object... components) {
        Entity child = world.create(components);
        world.hierarchy().adopt(parent, child);
        return child;
    }

    @Test
    void aChildIsScaledAndTurnedClockwiseByTheNearestAncestorThatHasATransform() {
        Transform2D room = new Transform2D(100, 50);
        room.rotation = 90;
        room.scaleX = 2;
        room.scaleY = -3;
        Entity folder = under(world.create(room));

        WorldTransform placed = WorldTransform.of(world, under(folder, new Transform2D(10, 0)));

        assertThat(new float[] {placed.x(), placed.y(), placed.rotation(), placed.scaleX(), placed.scaleY()})
                .containsExactly(100, 70, 90, 2, -3);
        assertThat(WorldTransform.of(world, folder).y()).isEqualTo(50);
    }

    @Test
    void theMatrixOfARandomChainIsTheOneThatJava2dComposes() {
        Random random = new Random(7);
        AffineTransform expected = new AffineTransform();
        Entity last = world.create();
        for (int depth = 0; depth < 12; depth++) {
            Transform2D it = new Transform2D(random.nextFloat(-9, 9), random.nextFloat(-9, 9));
            it.rotation = random.nextFloat(-720, 720);
            it.scaleX = random.nextFloat(-2, 2);
            it.scaleY = random.nextFloat(0.5f, 2);
            expected.translate(it.x, it.y);
            expected.rotate(Math.toRadians(it.rotation));
            expected.scale(it.scaleX, it.scaleY);
            last = under(last, it);
        }
        double[] matrix = new double[6];
        expected.getMatrix(matrix);

        assertThat(WorldTransform.of(world, last).matrix()).containsExactly(matrix, within(1e-9));
    }

    @Test
    void aDeadEntityIsRefused() {
        Entity gone = world.create(new Transform2D());
        world.destroy(gone);

        assertThatThrownBy(() -> WorldTransform.of(world, gone)).isInstanceOf(EcsException.class);
    }

    @Test
    void theStoredFieldsAndTheirDefaultsStayAsReleased() {
        Entity entity = world.create(new Transform2D(), new Sprite(), new Shape());

        assertThat(world.read(entity).toString().replace("\"", "").replace(" ", ""))
                .contains("Transform2D:{x:0.0,y:0.0,rotation:0.0,scaleX:1.0,scaleY:1.0}")
                .contains(
                        "Sprite:{image:,sourceX:0,sourceY:0,sourceWidth:0,sourceHeight:0,width:0.0,height:0.0,"
                                + "pivotX:0.5,pivotY:0.5,flipX:false,flipY:false,tint:#ffffff,opacity:1.0,order:0,visible:true}")
                .contains("Shape:{kind:RECTANGLE,width:32.0,height:32.0,pivotX:0.5,pivotY:0.5,points:[],"
                        + "fill:#4c9aff66,stroke:#4c9aff,strokeWidth:1.0,opacity:1.0,order:0,visible:true}");
    }
}
