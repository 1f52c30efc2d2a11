package dev.espalier.ecs.tracking;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChangesTest {
    private final World world = new World();
    private final Changes changes = Changes.of(world).track(Health.class).trackCreation();

    private List<Entity> matching(Filter filter) {
        return world.view().where(filter).collect();
    }

    @Test
    void eachSortOfChangeHasItsFilterAndTheyCompose() {
        List<Entity> old = world.createAll(4, i -> List.of(new Health()));
        world.tick();
        world.amend(old.get(0), Health.class, health -> health.hp--);
        world.pool(Health.class).mut(old.get(1)).hp--;
        world.get(old.get(2), Health.class).hp--;
        world.remove(old.get(3), Health.class);
        Entity fresh = world.create(new Health(), new Frozen());

        assertThat(matching(changes.changed(Health.class))).containsExactly(old.get(0), old.get(1));
        assertThat(matching(changes.removed(Health.class))).containsExactly(old.get(3));
        assertThat(matching(changes.added(Health.class).and(changes.created()))).containsExactly(fresh);
        assertThat(matching(changes.changed(Health.class)
                        .or(Filter.all(Frozen.class))
                        .negate()))
                .containsExactly(old.get(2), old.get(3));
    }

    @Test
    void eachSystemSeesWhatHappenedSinceItLastRanAndNotItsOwnWrites() {
        Entity entity = world.create(new Health());
        List<String> log = new ArrayList<>();
        var changed = world.view(Health.class).where(changes.changed(Health.class));
        world.systems().add("early", String.class, message -> log.add("early " + changed.count()));
        world.systems().add("writer", String.class, message -> {
            log.add("writer " + changed.count());
            if (message.equals("write")) {
                world.pool(Health.class).mut(entity).hp--;
            }
        });
        world.systems().add("late", String.class, message -> log.add("late " + changed.count()));
        world.systems().add("rare", Integer.class, message -> log.add("rare " + changed.count()));
        world.dispatch("write");
        world.tick();
        world.dispatch("rest");
        for (int i = 0; i < 50; i++) {
            world.tick();
        }
        world.dispatch(1);
        world.dispatch(2);
        assertThat(log)
                .containsExactly("early 0", "writer 0", "late 1", "early 1", "writer 0", "late 0", "rare 1", "rare 0");
    }

    @Test
    void writeTermsMarkWhatWasVisitedAndReadTermsNothing() {
        List<Entity> all = world.createAll(5000, i -> List.of(new Health()));
        var writing = world.view(Health.class).writes(Health.class);
        var changed = world.view().where(changes.changed(Health.class));
        world.each(Health.class, health -> {});
        assertThat(writing.collect()).hasSize(5000);
        assertThat(changed.count()).isZero();
        writing.eachWhile(cursor -> cursor.entity().index() < 99);
        assertThat(changed.collect()).isEqualTo(all.subList(0, 100));
        writing.each(health -> {});
        world.destroy(all.get(70));
        world.create(new Health());
        assertThat(changed.count()).isEqualTo(4999);
    }

    @Test
    void anyTickInTheRingCanBeAskedFor() {
        for (int tick = 0; tick < 20; tick++) {
            world.create(new Health());
            world.tick();
        }
        assertThat(matching(changes.since(() -> 12).added(Health.class))).hasSize(8);
        assertRefused(
                Reason.EXPIRED,
                "keepTicks",
                () -> matching(changes.since(() -> 11).created()));
        changes.keepTicks(30);
        world.tick();
        assertThat(matching(changes.since(() -> 12).created())).hasSize(8);
    }

    @Test
    void aPatchIsAChangeUnlessItIsRefused() {
        Entity entity = world.create(new Health());
        world.tick();
        Edit set = Edit.set(entity.toString(), "Health", FieldPath.parse("hp"), Value.of(1));
        assertRefused(Reason.NO_SUCH_ENTITY, "9v9", () -> world.apply(List.of(set, Edit.destroy("9v9"))));
        assertThat(matching(changes.changed(Health.class))).isEmpty();
        world.apply(List.of(set));
        assertThat(matching(changes.changed(Health.class))).containsExactly(entity);
    }

    @Test
    void anUntrackedTypeNamesTheWayOut() {
        assertRefused(Reason.ILLEGAL_STATE, "track(Frozen.class)", () -> matching(changes.added(Frozen.class)));
    }
}
