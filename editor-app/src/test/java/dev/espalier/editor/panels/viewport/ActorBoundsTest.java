package dev.espalier.editor.panels.viewport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.viewport.arrange.ReparentPlanner;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.annotation.StoredName;
import java.util.List;
import org.junit.jupiter.api.Test;

class ActorBoundsTest extends ViewportFixture {
    /** The fields of the agent's component that the viewport reads. */
    @StoredName("Actor")
    static final class ActorFields {
        float x;
        float y;
        float width = 4;
        float height = 2;
        float originX;
        float originY;
        float scaleX = 1;
        float scaleY = 1;
        float rotation;
        String touchable = "enabled";
    }

    private LevelNode node(String name) {
        return Fx.get(() -> model.frame().nodes().stream()
                .filter(node -> name.equals(node.name()))
                .findFirst()
                .orElseThrow());
    }

    @Test
    void anActorIsDrawnWithNoMappingAndTurnsAboutItsOrigin() {
        ActorFields panel = new ActorFields();
        panel.x = 10;
        ActorFields turned = new ActorFields();
        turned.x = 1;
        turned.originX = 2;
        turned.originY = 1;
        turned.rotation = 90;
        World world = new World();
        Entity parent = world.create(panel);
        Entity child = world.create(turned);
        world.hierarchy().rename(parent, "panel");
        world.hierarchy().rename(child, "turned");
        open(session(FileClient.of(world)), 20);
        Affine2D place = node("turned").world();

        assertThat(Fx.get(() -> model.yUp.get())).isTrue();
        assertThat(node("turned").shape().width).isEqualTo(4);
        assertThat(place.x(2, 1)).as("the origin stays").isCloseTo(3, within(1e-6));
        assertThat(place.x(0, 0)).isCloseTo(4, within(1e-6));
        assertThat(place.y(0, 0)).isCloseTo(-1, within(1e-6));

        List<Edit> adoption = List.of(Edit.reparent(handle("/turned"), handle("/panel")));
        Fx.await(() ->
                ReparentPlanner.keepingPlaces(session, adoption).thenCompose(edits -> session.edit("Adopt", edits)));
        expect("/panel/turned", "Actor.x", "-9");
        expect("/panel/turned", "Actor.y", "0");
    }
}
