package dev.espalier.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.Parts.Velocity;
import dev.espalier.ecs.tracking.Changes;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ManifestTest {
    private static final Set<Class<?>> BODY = Set.of(Health.class, Velocity.class);

    private final World world = new World();
    private final Entity whole = world.create(new Health(), new Velocity(1, 1), new Frozen());
    private final Entity half = world.create(new Health());
    private final Entity bare = world.create();

    @Test
    void filtersAndViewsTakeSets() {
        assertThat(world.view().where(Filter.all(BODY)).collect()).containsExactly(whole);
        assertThat(world.view().where(Filter.any(BODY)).collect()).containsExactly(whole, half);
        assertThat(world.view().where(Filter.none(BODY)).collect()).containsExactly(bare);
        Changes changes = Changes.of(world).track(BODY);
        world.view(Health.class, Velocity.class)
                .optional(Set.of(Velocity.class))
                .writes(BODY)
                .each((health, velocity) -> {});
        assertThat(world.view().where(changes.changed(Health.class)).collect()).containsExactly(whole, half);
    }

    @Test
    void verbsTakeSetsAndAnEmptyOneMeansNothing() {
        assertThat(world.entity(half).hasAny(BODY)).isTrue();
        assertThat(world.entity(half).hasAll(BODY)).isFalse();
        world.entity(whole).copyTo(bare, Set.of()).moveTo(bare, Set.of());
        assertThat(world.read(bare).fields()).isEmpty();
        world.entity(whole).copyTo(half, BODY).moveTo(bare, BODY);
        assertThat(world.view().where(Filter.all(BODY)).collect()).containsExactly(half, bare);
        assertThat(world.read(whole).fields()).containsOnlyKeys("Frozen");
    }
}
