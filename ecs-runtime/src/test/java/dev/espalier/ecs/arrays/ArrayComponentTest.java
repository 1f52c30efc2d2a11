package dev.espalier.ecs.arrays;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArrayComponentTest {
    static final class Scores extends IntArray {}

    static final class Route extends ObjectArray<Entity> {}

    @Test
    void itResizesAsAListDoes() {
        Random random = new Random(12);
        Scores scores = new Scores();
        List<Integer> model = new ArrayList<>();
        for (int step = 0; step < 500; step++) {
            int at = random.nextInt(model.size() + 1);
            if (at == model.size() || random.nextBoolean()) {
                scores.insert(at, step);
                model.add(at, step);
            } else if (random.nextInt(9) > 0) {
                scores.removeAt(at);
                model.remove(at);
            } else {
                scores.resize(at);
                scores.addAll(new int[] {1, 2});
                model.subList(at, model.size()).clear();
                model.addAll(List.of(1, 2));
            }
            assertThat(Arrays.stream(scores.array()).boxed().toList()).isEqualTo(model);
        }
        assertThatThrownBy(() -> scores.get(-1)).hasMessageContainingAll("Scores", "-1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.pack", "a.scene.json"})
    void itIsPatchedSavedAndRelinked(String name, @TempDir Path folder) throws IOException {
        World world = new World();
        Entity entity = world.create(new Scores(), new Route());
        world.get(entity, Scores.class).resize(2);
        world.get(entity, Route.class).add(entity);
        world.apply(List.of(Edit.set(entity.toString(), "Scores", FieldPath.parse("items[1]"), Value.of(9))));
        assertThat(world.read(entity).get("Scores")).hasToString("{\"items\": [0, 9]}");
        Archives.pack(world, folder.resolve(name));
        World loaded = new World();
        loaded.create();
        Archives.graft(loaded, folder.resolve(name));
        Entity copy = loaded.duplicate(loaded.view(Route.class).single());
        assertThat(loaded.get(copy, Route.class)).containsExactly(copy);
        assertThat(loaded.get(copy, Scores.class).array()).containsExactly(0, 9);
    }
}
