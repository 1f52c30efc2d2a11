package dev.espalier.ecs.kinds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.BoundEntity;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.diagnostics.Diagnostics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KindsTest {
    record Speed(int value) {}

    record Lit() {}

    record Bullet(int speed) implements EntityKind {
        @Override
        public void build(BoundEntity entity) {
            entity.add(new Speed(100 / speed));
        }
    }

    record Tree() implements EntityKind {}

    record Rock() implements EntityKind {}

    record Tracer(Entity entity, Speed speed, Lit lit) {}

    private final World world = new World();
    private final Kinds kinds = Kinds.of(world);

    @Test
    void filtersAndHooksFollowTheKind() {
        List<Object> heard = new ArrayList<>();
        kinds.onCreate(Bullet.class, entity -> heard.add(world.get(entity, Speed.class)));
        kinds.onDestroy(Bullet.class, heard::add);
        Entity bullet = kinds.create(new Bullet(5));
        Entity tree = kinds.create(new Tree());
        Entity plain = world.create();
        assertThatThrownBy(() -> kinds.create(new Bullet(0))).isInstanceOf(ArithmeticException.class);
        assertThat(world.view().where(Kinds.is(Bullet.class)).collect()).containsExactly(bullet);
        assertThat(world.view().where(Kinds.isNot(Bullet.class)).collect()).containsExactlyInAnyOrder(tree, plain);
        assertThat(world.view().where(Kinds.isAny(Rock.class, Tree.class)).collect())
                .containsExactly(tree);
        world.destroy(bullet);
        assertThat(heard).containsExactly(new Speed(20), bullet);
    }

    @Test
    void oneKindKeepsToItsOwnSlotsThroughChurn() {
        List<Entity> trees = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            trees.add(kinds.create(new Tree()));
            kinds.create(new Rock());
            world.create();
            if (trees.size() > 40) {
                world.destroy(trees.remove(0));
            }
        }
        assertThat(trees).allMatch(tree -> tree.index() < 64);
        assertThat(Diagnostics.of(world).validate()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.pack", "a.scene.json"})
    void aKindIsSavedAndCopied(String name, @TempDir Path folder) throws IOException {
        world.duplicate(kinds.create(new Tree()));
        kinds.create(new Rock());
        Archives.pack(world, folder.resolve(name));
        World loaded = new World();
        Archives.graft(loaded, folder.resolve(name));
        assertThat(loaded.view().where(Kinds.is(Tree.class)).count()).isEqualTo(2);
    }

    @Test
    void anEntityBecomesATypeByGainingWhatItLacks() {
        EntityType<Tracer> tracer = EntityType.of(world, Tracer.class);
        Entity bullet = kinds.create(new Bullet(5));
        assertThat(tracer.missing(bullet)).containsExactly(Lit.class);
        assertThatThrownBy(() -> tracer.as(bullet)).hasMessageContainingAll(bullet.toString(), "lacks Lit", "become");
        assertThat(tracer.become(bullet)).isEqualTo(new Tracer(bullet, new Speed(20), new Lit()));
        assertThat(tracer.is(bullet)).isTrue();
        assertThat(world.view().where(tracer.filter()).single()).isEqualTo(bullet);
    }
}
