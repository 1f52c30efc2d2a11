package dev.espalier.ecs.internal.core.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FinalFieldsTest {
    static final class Point {
        int x = 1;
        final Object lock = new Object();
    }

    static final class Route {
        final Point start = new Point();
        final List<String> stops = new ArrayList<>(List.of("a"));
    }

    private final World world = new World();
    private final Route route = new Route();
    private final String entity = world.create(route).toString();
    private final Point start = route.start;
    private final Object lock = start.lock;
    private final List<String> stops = route.stops;

    private Edit set(String path, String json) {
        return Edit.set(entity, "Route", FieldPath.parse(path), JsonValueReader.parse(json));
    }

    private List<Edit> apply(List<Edit> edits) {
        return PatchApplier.apply(WorldInternals.inside(world), edits).undo();
    }

    private void holds(int x, String... names) {
        assertThat(route.start).isSameAs(start);
        assertThat(start.x).isEqualTo(x);
        assertThat(start.lock).isSameAs(lock);
        assertThat(route.stops).isSameAs(stops).containsExactly(names);
    }

    @Test
    void aPatchItsUndoAndItsRedoKeepTheObjects() {
        List<Edit> undo = apply(List.of(set("start", "{\"x\": 5}"), set("stops", "[\"b\", \"c\"]")));
        holds(5, "b", "c");

        List<Edit> redo = apply(undo);
        holds(1, "a");

        apply(redo);
        holds(5, "b", "c");
    }

    @Test
    void aRefusedPatchPutsTheContentsBack() {
        assertThatThrownBy(() -> apply(List.of(set("start", "{\"x\": 5}"), set("stops", "[]"), set("stops", "7"))))
                .isInstanceOf(EcsException.class);

        holds(1, "a");
    }
}
