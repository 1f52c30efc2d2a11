package dev.espalier.ecs;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.hooks.Hooks;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.ecs.tracking.Changes;
import dev.espalier.ecs.tracking.Tracker;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Where one feature meets another, or a failure. */
class FeatureMixTest {
    private final World world = new World();

    @Test
    void theComponentOfARefusedCreateIsNotReused() {
        Hooks.of(world).reuse(Health.class, health -> health.hp = -1);
        Health mine = new Health();
        assertRefused(Reason.ALREADY_PRESENT, "Health", () -> world.create(mine, new Health()));
        world.create(mine);
        world.destroy(world.create(new Health()));
        assertThat(mine.hp).isEqualTo(100);
        assertThat(world.obtain(world.create(), Health.class)).isNotSameAs(mine);
    }

    @Test
    void aDeferredCreateIsOneChangeToAHook() {
        List<Boolean> frozen = new ArrayList<>();
        Hooks.of(world).onAdd(Health.class, (entity, health) -> frozen.add(world.has(entity, Frozen.class)));
        world.deferred().create(new Health(), new Frozen());
        world.tick();
        assertThat(frozen).containsExactly(true);
    }

    @Test
    void aHookThatThrowsDoesNotStrandTheRestOfABuffer() {
        Hooks.of(world).onAdd(Frozen.class, (entity, frozen) -> {
            throw new IllegalStateException();
        });
        world.deferred().add(world.deferred().create(new Frozen()), new Health());
        assertThatIllegalStateException().isThrownBy(world::tick);
        assertThat(world.view(Frozen.class, Health.class).count()).isEqualTo(1);
    }

    @Test
    void aSystemThatThrowsLeavesNoPoolLocked() {
        Entity entity = world.create(new Health());
        world.systems().add("Faulty", String.class, message -> {
            world.view(Health.class).cursor().next();
            throw new IllegalStateException();
        });
        assertThatIllegalStateException().isThrownBy(() -> world.dispatch("go"));
        assertThat(world.remove(entity, Health.class)).isTrue();
    }

    @Test
    void togglingNeitherKeepsAnEmptyEntityNorDestroysOne() {
        World reaping = World.builder().destroyEmptyEntities().build();
        Entity group = reaping.create();
        Entity member = reaping.spawn(new Health()).under(group).entity();
        Toggles.of(reaping).disable(group);
        reaping.remove(member, Health.class);
        Toggles.of(reaping).enable(group);
        assertThat(reaping.view().includingDisabled().collect()).containsExactly(group);
    }

    @Test
    void aWriteTermMarksNoEntityThatLacksIt() {
        Changes changes = Changes.of(world).track(Health.class);
        Tracker tracker = changes.tracker().changed(Health.class);
        List<Entity> all = world.createAll(200, i -> i == 70 ? List.of(i) : List.of(i, new Health()));
        world.view(Integer.class, Health.class)
                .optional(Health.class)
                .writes(Health.class)
                .each((number, health) -> {});
        world.add(all.get(70), new Health());
        assertThat(world.view().where(changes.changed(Health.class)).collect())
                .hasSize(199)
                .doesNotContain(all.get(70))
                .isEqualTo(tracker.drain());
    }
}
