package dev.espalier.ecs.hooks;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Parts.Follow;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.Parts.Velocity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.patch.Edit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HooksTest {
    private final World world = new World();
    private final Hooks hooks = Hooks.of(world);
    private final List<String> log = new ArrayList<>();

    record Lamp(int watts) implements Hooked {
        @Override
        public void onAdd(World world, Entity entity) {
            world.global(Integer.class).put(world.global(Integer.class).obtain() + watts);
        }

        @Override
        public void onRemove(World world, Entity entity, Removal reason) {
            world.global(Integer.class).put(world.global(Integer.class).obtain() - watts);
        }
    }

    @Test
    void eachRemovalHasItsReason() {
        hooks.onRemove(Integer.class, (entity, number, reason) -> log.add(number + " " + reason));
        hooks.onReplace(Integer.class, (entity, old, number) -> log.add(old + " to " + number));
        Entity entity = world.create(1);
        world.put(entity, 2);
        world.remove(entity, Integer.class);
        world.destroy(world.create(3));
        world.apply(List.of(Edit.destroy(world.create(4).toString())));
        world.create(5);
        world.close();
        assertThat(log)
                .containsExactly("1 REPLACED", "1 to 2", "2 REMOVED", "3 DESTROYED", "4 DESTROYED", "5 WORLD_CLOSED");
    }

    @Test
    void theReasonIsThatOfTheChangeWhateverAnEarlierHookDoes() {
        hooks.onRemove(Integer.class, (entity, number, reason) -> {
            world.remove(entity, String.class);
            world.destroy(entity);
        });
        hooks.onRemove(Integer.class, (entity, number, reason) -> log.add(number + " " + reason));
        hooks.onRemove(String.class, (entity, text, reason) -> log.add(text + " " + reason));
        hooks.onRemove(Long.class, (entity, number, reason) -> log.add(number + " " + reason));

        world.remove(world.create(1, "a", 2L), Integer.class);
        world.apply(List.of(Edit.remove(world.create(3).toString(), "Integer")));

        assertThat(log).containsExactly("1 REMOVED", "a REMOVED", "2 DESTROYED", "3 REMOVED");
    }

    @Test
    void amendIsObservedAndABareWriteIsNot() {
        hooks.onRemove(Health.class, (entity, health, reason) -> log.add("removed"));
        Connection connection = hooks.onReplace(Health.class, (entity, old, health) -> log.add("hp " + health.hp));
        Entity entity = world.create(new Health());
        world.get(entity, Health.class).hp = 1;
        world.amend(entity, Health.class, health -> health.hp++);
        connection.close();
        world.amend(entity, Health.class, health -> health.hp++);
        assertThat(log).containsExactly("hp 2");
    }

    @Test
    void aHookSeesTheWholeChangeAndNoRefusedOne() {
        hooks.onAdd(Health.class, (entity, health) -> log.add("with velocity: " + world.has(entity, Velocity.class)));
        hooks.onRemove(Health.class, (entity, health, reason) -> log.add("removed"));
        Entity entity = world.create(new Health(), new Velocity(0, 0));
        assertRefused(Reason.ALREADY_PRESENT, "Health", () -> world.create(new Health(), new Health()));
        assertRefused(
                Reason.NO_SUCH_ENTITY,
                "9v9",
                () -> world.apply(List.of(Edit.destroy(entity.toString()), Edit.destroy("9v9"))));
        assertThat(log).containsExactly("with velocity: true");
    }

    @Test
    void anAddHookSeesLoadedValuesAndLiveReferences(@TempDir Path folder) throws IOException {
        World source = new World();
        Entity follower = source.create();
        source.add(follower, new Follow(source.create(new Velocity(7, 0))));
        Archives.pack(source, folder.resolve("a.pack"));
        world.create();
        hooks.onAdd(
                Follow.class,
                (entity, follow) ->
                        log.add(world.get(follow.target(), Velocity.class).toString()));
        Archives.graft(world, folder.resolve("a.pack"));
        assertThat(log).containsExactly(new Velocity(7, 0).toString());
    }

    @Test
    void hooksThatDestroyInAChainDoNotRecurse() {
        Entity last = world.create();
        for (int i = 0; i < 50_000; i++) {
            last = world.create(new Follow(last));
        }
        hooks.onRemove(Follow.class, (entity, follow, reason) -> world.destroy(follow.target()));
        world.destroy(last);
        assertThat(world.size()).isZero();
    }

    @Test
    void aFailingHookStopsNeitherTheChangeNorOtherHooks() {
        hooks.onAdd(Health.class, (entity, health) -> {
            throw new IllegalStateException("no");
        });
        hooks.onAdd(Health.class, (entity, health) -> log.add("second"));
        assertThatIllegalStateException().isThrownBy(() -> world.create(new Health()));
        assertThat(log).containsExactly("second");
        assertThat(world.pool(Health.class).size()).isEqualTo(1);
    }

    @Test
    void aComponentDeclaresItsOwnHooks() {
        Entity entity = world.create(new Lamp(40));
        world.duplicate(entity);
        world.put(entity, new Lamp(60));
        assertThat(world.global(Integer.class).get()).isEqualTo(100);
    }

    @Test
    void instancesAreReusedAfterTheirHooksButNotWhileAnyoneHoldsThem() {
        hooks.reuse(Health.class, health -> health.hp = 100);
        hooks.onRemove(Health.class, (entity, health, reason) -> log.add("hp " + health.hp));
        Health health = new Health();
        health.hp = 3;
        Entity first = world.create(health);
        Entity second = world.create();
        world.move(first, second);
        world.apply(world.apply(List.of(Edit.destroy(second.toString()))).undo());
        assertThat(world.obtain(first, Health.class)).isNotSameAs(health);
        world.destroy(second);
        assertThat(world.obtain(world.create(), Health.class)).isSameAs(health);
        assertThat(health.hp).isEqualTo(100);
        assertThat(log).containsExactly("hp 3", "hp 3", "hp 3");
        assertRefused(Reason.BAD_VALUE, "Velocity", () -> hooks.reuse(Velocity.class, velocity -> {}));
    }
}
