package dev.espalier.ecs.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.service.GraftJob;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Archives that are large enough for the paths that work by batch, by run of slots and by column. */
class LargeArchiveTest {
    private static final int SIZE = 1100;

    /** More than a page of slots, with gaps and second generations in its last part. */
    private static World crowd() {
        Random random = new Random(5);
        World world = Game.world();
        List<Entity> all = new ArrayList<>(world.createAll(4300, number -> List.of()));
        for (int i = 0; i < 40; i++) {
            world.destroy(all.remove(4200 + random.nextInt(50)));
        }
        all.addAll(world.createAll(20, number -> List.of()));
        for (Entity entity : all.subList(2001, all.size())) {
            Game.Mutable fields = new Game.Mutable();
            fields.on = random.nextBoolean();
            fields.tiny = (byte) random.nextInt();
            fields.small = (short) random.nextInt();
            fields.letter = (char) random.nextInt(0xd000);
            fields.big = random.nextLong();
            fields.single = random.nextInt(9) == 0 ? Float.NaN : random.nextFloat();
            fields.wide = random.nextDouble();
            fields.text = "é" + entity.index();
            fields.other = random.nextInt(9) == 0 ? null : all.get(random.nextInt(all.size()));
            world.add(entity, fields);
            if (entity.index() % 2 == 0) {
                world.add(entity, new Game.Follow(all.get(random.nextInt(all.size()))));
            }
        }
        world.hierarchy().adopt(all.get(4250), all.get(4240));
        world.hierarchy().rename(all.get(4240), "Child");
        return world;
    }

    private static String scene(IntFunction<String> components) {
        return Game.sceneOf(IntStream.range(0, SIZE)
                .mapToObj(i -> "{'id': 'n" + i + "', 'components': {" + components.apply(i) + "}}")
                .toArray(String[]::new));
    }

    private static String follows(Object id) {
        return "'Follow': {'target': {'$entity': 'n" + id + "'}}";
    }

    @ParameterizedTest
    @EnumSource
    void aGraftAmongOtherEntitiesKeepsEveryFieldAndReference(ArchiveFormat format) {
        World source = crowd();
        World target = Game.world();
        target.createAll(37, number -> List.of(new Game.Mutable()));

        GraftMap map = Archives.graft(target, Game.source(Game.save(source, format)));

        List<Entity> saved = new ArrayList<>();
        for (Entity root : source.hierarchy().roots()) {
            saved.add(root);
            saved.addAll(source.hierarchy().descendants(root));
        }
        List<Entity> added = map.entities();
        var copies = IntStream.range(0, saved.size())
                .boxed()
                .collect(Collectors.toMap(
                        i -> saved.get(i).toString(), i -> added.get(i).toString()));
        for (int i = 0; i < saved.size(); i++) {
            Value expected =
                    ValueTrees.mapRefs(source.read(saved.get(i)), ref -> new Value.Ref(copies.get(ref.target())));
            assertThat(target.read(added.get(i))).isEqualTo(expected);
        }
        assertThat(target.view(Game.Mutable.class).count())
                .isEqualTo(37 + source.view(Game.Mutable.class).count());
        assertThat(target.hierarchy().roots().subList(37, 37 + map.roots().size()))
                .isEqualTo(map.roots());
    }

    @Test
    void anUnpackedPackIsWrittenAgainByteForByte() {
        byte[] pack = Game.save(crowd(), ArchiveFormat.PACK);

        assertThat(Game.save(Game.unpack(pack), ArchiveFormat.PACK)).isEqualTo(pack);
    }

    @Test
    void aDanglingReferenceIsListedOnceByItsIdAndLine() {
        World world = Game.world();

        GraftMap map = Archives.graft(world, Game.source(scene(i -> follows(i == 1050 ? "one" : 0))));

        assertThat(map.warnings()).singleElement().asString().contains("level:1052:", "\"none\"");
        assertThat(world.get(map.get("n1050"), Game.Follow.class).target()).isNull();
        assertThat(world.get(map.get("n1051"), Game.Follow.class).target()).isEqualTo(map.get("n0"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'hp': 1.5, 'mood': 'CALM'}", "{'hp': null, 'mood': 'CALM'}", "{'hp': 1, 'mood': 'SAD'}"})
    void oneLateMisfitRefusesAllAndNamesItsLine(String misfit) {
        World world = Game.world();
        String scene = scene(i -> follows(0) + ", 'Health': " + (i == 1090 ? misfit : "{'hp': 1, 'mood': 'CALM'}"));

        assertThatThrownBy(() -> Archives.graft(world, Game.source(scene)))
                .isInstanceOf(EcsException.class)
                .hasMessageContainingAll("level:1092:", "n1090", "Health.");
        assertThat(world.size()).isZero();
        assertThat(world.create()).isEqualTo(new World().create());
    }

    @Test
    void aSceneOverTheWireLeavesTheWorldAloneUntilItsLastStep() {
        World world = Game.world();
        GraftJob job =
                new GraftJob(new WorldGraft(Game.utf8(scene(i -> follows((i + 1) % SIZE))), null, null, false, false));

        assertThat(job.step(WorldInternals.inside(world), 0)).isFalse();
        assertThat(job.needsOffThreadWork()).isTrue();
        job.processOffThread();
        assertThat(world.size()).isZero();
        world.create();
        assertThat(job.step(WorldInternals.inside(world), 0)).isTrue();

        List<Entity> roots = world.hierarchy().roots();
        assertThat(world.get(roots.get(SIZE), Game.Follow.class).target()).isEqualTo(roots.get(1));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 7, 1 << 20})
    void aStreamMayBeWrongAboutItsLength(int promised) {
        InputStream in = new ByteArrayInputStream(Game.utf8(Game.sceneOf("{'id': 'a'}"))) {
            @Override
            public synchronized int available() {
                return promised;
            }
        };

        assertThat(Archives.unpack(Game.world(), ArchiveSource.of(in, "level")).entities())
                .hasSize(1);
    }
}
