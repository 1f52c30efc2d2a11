package dev.espalier.ecs.tracking;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.View1;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorklistTest {
    private final World world = new World();
    private final Changes changes = Changes.of(world);
    private final View1<Health> active = world.view(Health.class).where(Filter.none(Frozen.class));
    private final List<String> log = new ArrayList<>();

    @Test
    void aTrackerListsEachEntityOnceInOrderOfArrivalUntilItIsDrained() {
        Entity first = world.create(new Health());
        Entity second = world.create(new Health());
        Tracker tracker = changes.tracker().changed(Health.class).removed(Health.class);
        world.pool(Health.class).mut(second);
        world.put(first, new Health());
        world.tick();
        world.destroy(second);
        world.create(new Health());
        assertThat(tracker.size()).isEqualTo(2);
        assertThat(tracker.contains(second)).isTrue();
        assertThat(tracker.drain()).containsExactly(second, first);
        assertThat(tracker.isEmpty()).isTrue();
        tracker.close();
        assertRefused(Reason.ILLEGAL_STATE, "Tracker is closed", tracker::drain);
    }

    @Test
    void aDrainSkipsWhatItsActionUnmatchedAndKeepsWhatItBrought() {
        Watcher watcher = changes.watcher(active).entered().changed(Health.class);
        List<Entity> all = world.createAll(3, i -> List.of(new Health()));
        watcher.drain(entity -> {
            log.add(entity.toString());
            world.put(all.get(1), new Frozen());
            world.put(entity, new Health());
        });
        assertThat(log).containsExactly(all.get(0).toString(), all.get(2).toString());
        assertThat(watcher.drain()).containsExactly(all.get(0), all.get(2));
    }

    @Test
    void callbacksSeeOnlyWholeChangesAndPairUpEvenWhenOneUndoesTheMatch() {
        Connection enter = changes.onEnter(active, entity -> {
            log.add("enter");
            world.add(entity, new Frozen());
        });
        changes.onLeave(active, entity -> log.add("leave"));
        world.create(new Health(), new Frozen());
        assertRefused(Reason.ALREADY_PRESENT, "Health", () -> world.create(new Health(), new Health()));
        assertThat(log).isEmpty();
        world.create(new Health());
        enter.close();
        world.create(new Health());
        world.close();
        assertThat(log).containsExactly("enter", "leave", "leave");
    }

    @Test
    void aFailingCallbackCostsNoOtherEntityItsTurn() {
        changes.onEnter(active, entity -> {
            log.add("enter");
            throw new IllegalStateException();
        });
        assertThatIllegalStateException().isThrownBy(() -> world.createAll(2, i -> List.of(new Health())));
        assertThat(log).hasSize(2);
    }

    @Test
    void loadedEntitiesEnterAViewOfNoTypes(@TempDir Path folder) {
        World source = new World();
        Entity bare = source.create();
        source.create(new Frozen());
        Archives.pack(source, folder.resolve("a.pack"));
        Watcher watcher =
                changes.watcher(world.view().where(Filter.none(Frozen.class))).entered();
        Archives.unpack(world, folder.resolve("a.pack"));
        assertThat(watcher.drain()).containsExactly(bare);
    }

    @Test
    void aViewThatChangesWithTimeIsCheckedAtEachTick() {
        var fresh = world.view().where(changes.track(Set.of(Health.class)).added(Health.class));
        changes.onLeave(fresh, entity -> log.add("old"));
        world.create(new Health());
        world.tick();
        world.tick();
        assertThat(log).containsExactly("old");
    }

    @Test
    void aRelationIsHeardAtOnceOnItsSourceAndAtTheTickOnItsTarget() {
        Pair any = Pair.anyTarget(Frozen.class);
        changes.onEnter(world.view().where(Relations.with(any)), entity -> log.add("source"));
        changes.onEnter(world.view().where(Relations.targetOf(any)), entity -> log.add("target"));
        Entity source = world.create();
        Relations.of(world).add(source, Pair.of(Frozen.class, world.create()));
        assertThat(log).containsExactly("source");
        world.tick();
        assertThat(log).containsExactly("source", "target");
    }

    @Test
    void aViewOfAnotherWorldIsRefused() {
        assertRefused(
                Reason.BAD_VALUE, "another world", () -> Changes.of(new World()).watcher(active));
    }
}
