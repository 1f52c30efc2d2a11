package dev.espalier.ecs.bulk;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.Parts.Velocity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.diagnostics.Diagnostics;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.tracking.Changes;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StorageTest {
    record Mixed(boolean on, byte b, char c, short s, int i, long l, double d, String text, Entity link) {}

    private final World world = new World();
    private final Storage storage = Storage.of(world).useColumns(Velocity.class).useColumns(Mixed.class);
    private final Column<float[]> dx = storage.column(Velocity.class, "dx", float[].class);

    private void addOne(Block block) {
        float[] values = dx.in(block);
        for (int i = 0; i < block.size(); i++) {
            values[block.offset(i)] += 1;
        }
    }

    @Test
    void blocksReachExactlyTheMatchesOnFullAndGappedPages() {
        List<Entity> all = world.createAll(
                10_000,
                i -> i > 5000 && i % 3 == 0 ? List.of(new Velocity(i, 0), new Frozen()) : List.of(new Velocity(i, 0)));
        Blocks blocks = Blocks.of(world.view(Velocity.class).where(Filter.none(Frozen.class)));
        for (int pass = 0; pass < 4; pass++) {
            blocks.each(this::addOne);
        }
        assertThat(all)
                .allMatch(e -> world.get(e, Velocity.class).dx() == e.index() + (world.has(e, Frozen.class) ? 0 : 4));
        long last = all.get(9998).bits();
        assertThat(dx.of(last)[Column.offset(last)]).isEqualTo(10_002);
        blocks.each(block -> assertThat(world.pool(Frozen.class).has(block.bits(block.size() - 1)))
                .isFalse());
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.pack", "a.scene.json"})
    void columnsWorkWithViewsPatchesAndArchives(String name, @TempDir Path folder) throws IOException {
        Entity target = world.spawn().rename("target").entity();
        Mixed mixed = new Mixed(true, (byte) 1, 'c', (short) 2, 3, Long.MAX_VALUE, 0.5, "t", target);
        Entity entity = world.create(mixed);
        List<Edit> undo = world.apply(List.of(Edit.set("1v1", "Mixed", FieldPath.parse("i"), Value.of(9))))
                .undo();
        List<Integer> seen = new ArrayList<>();
        world.each(Mixed.class, each -> seen.add(each.i()));
        assertThat(seen).containsExactly(9);
        world.apply(undo);
        assertThat(world.get(entity, Mixed.class)).isEqualTo(mixed);

        Archives.pack(world, folder.resolve(name));
        world.reset();
        Archives.graft(world, folder.resolve(name));
        assertThat(world.get(world.view(Mixed.class).single(), Mixed.class))
                .hasFieldOrPropertyWithValue("link", world.hierarchy().find("target"))
                .hasFieldOrPropertyWithValue("l", Long.MAX_VALUE);
    }

    @Test
    void misuseNamesTheTypeAndTheWayOut() {
        Entity bare = world.create(new Health());
        assertRefused(Reason.ILLEGAL_STATE, "before it is used", () -> storage.useColumns(Velocity.class));
        assertRefused(Reason.BAD_VALUE, "float[]", () -> storage.column(Velocity.class, "dx", int[].class));
        assertRefused(Reason.NO_SUCH_FIELD, "[dx, dy]", () -> storage.column(Velocity.class, "x", float[].class));
        assertRefused(Reason.NO_SUCH_COMPONENT, "0v1 has no Velocity", () -> dx.of(bare.bits()));
        assertRefused(
                Reason.NO_SUCH_COMPONENT,
                "add Velocity.class",
                () -> Blocks.of(world.view(Health.class)).each(dx::in));
    }

    @Test
    void aGameCanBringItsOwnStorage() {
        Map<Integer, String> mine = new HashMap<>();
        storage.useCustom(String.class, new ComponentStorage<>() {
            @Override
            public String get(int index) {
                return mine.get(index);
            }

            @Override
            public void set(int index, String component) {
                mine.put(index, component);
            }

            @Override
            public void clear(int index) {
                mine.remove(index);
            }
        });
        world.destroy(world.createAll(2, i -> List.of("n" + i)).get(0));
        assertThat(mine).isEqualTo(Map.of(1, "n1"));
        assertThat(world.view(String.class).eachWhile(c -> c.first().equals("n1")))
                .isTrue();
        assertThat(Diagnostics.of(world).validate()).isEmpty();
        mine.clear();
        assertThat(Diagnostics.of(world).validate()).containsExactly("the String pool gives null for 1v1");
    }

    @Test
    void partsAreEvenDisjointAndLockTheView() {
        world.createAll(101, i -> List.of(new Health()));
        var view = world.view(Health.class);
        try (var split = Parallel.split(view, 3)) {
            assertThat(split.parts()).map(part -> part.size()).containsExactly(33, 34, 34);
            split.parts().parallelStream().forEach(part -> {
                for (var cursor = part.cursor(); cursor.next(); ) {
                    cursor.first().hp++;
                }
            });
            assertRefused(Reason.ITERATING, "Health", () -> world.create(new Health()));
        }
        assertThat(view.eachWhile(cursor -> cursor.first().hp == 101)).isTrue();
    }

    @Test
    void parallelPassesVisitEachOnceAndMarkWriteTerms() {
        Changes changes = Changes.of(world).track(Velocity.class);
        world.createAll(9000, i -> List.of(new Health(), new Velocity(0, 0)));
        Parallel.each(world.view(Health.class), 100, cursor -> cursor.first().hp++);
        Parallel.eachBlock(world.view(Velocity.class).writes(Velocity.class), 100, this::addOne);
        assertThat(world.view(Health.class, Velocity.class)
                        .eachWhile(c -> c.first().hp == 101 && c.second().dx() == 1))
                .isTrue();
        assertThat(world.view().where(changes.changed(Velocity.class)).count()).isEqualTo(9000);

        Thread caller = Thread.currentThread();
        Parallel.each(
                world.view(Health.class),
                9000,
                cursor -> assertThat(Thread.currentThread()).isSameAs(caller));
        assertThatIllegalStateException()
                .isThrownBy(() -> Parallel.each(world.view(Health.class), 1, cursor -> {
                    if (cursor.entity().index() == 8999) {
                        throw new IllegalStateException();
                    }
                }));
        assertThat(Batch.of(world.view(Health.class)).destroy()).isEqualTo(9000);
    }
}
