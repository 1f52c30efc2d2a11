package dev.espalier.ecs.archive;

import static dev.espalier.ecs.archive.ArchiveFormat.PACK;
import static dev.espalier.ecs.archive.Game.sceneOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Game.Health;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SafetyTest {
    private static final byte[] GOOD = Game.save(ArchivePropertyTest.randomWorld(1, true), PACK);

    @TempDir
    Path folder;

    private static void assertRefused(Reason reason, String words, ThrowingCallable load) {
        assertThatThrownBy(load)
                .isInstanceOfSatisfying(
                        EcsException.class, e -> assertThat(e.reason()).isEqualTo(reason))
                .hasMessageContaining(words);
    }

    private static byte[] sealed(byte[] pack) {
        ByteBuffer buffer = ByteBuffer.wrap(pack).order(ByteOrder.LITTLE_ENDIAN).putLong(12, pack.length);
        CRC32C checksum = new CRC32C();
        checksum.update(pack, 0, pack.length - 4);
        return buffer.putInt(pack.length - 4, (int) checksum.getValue()).array();
    }

    private static byte[] withSection(int flags) {
        byte[] longer = Arrays.copyOf(GOOD, GOOD.length + 10);
        System.arraycopy(new byte[] {'N', 'E', 'X', 'T', (byte) flags, 1, 0, 0, 0, 42}, 0, longer, GOOD.length - 4, 10);
        return sealed(longer);
    }

    @Test
    void everyTruncationOfAPackIsRefused() {
        World world = new World();
        for (int length = 1; length < GOOD.length; length++) {
            byte[] cut = Arrays.copyOf(GOOD, length);
            assertRefused(Reason.BAD_ARCHIVE, "cut off", () -> Archives.graft(world, Game.source(cut)));
        }
    }

    @Test
    void aFlippedBitIsRefused() {
        Random random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            byte[] bad = GOOD.clone();
            bad[i < 24 ? i : random.nextInt(bad.length)] ^= (byte) (1 << random.nextInt(8));
            assertThat(ArchiveFiles.validate(bad, "level", null)).isNotEmpty();
        }
    }

    @Test
    void aNewerPackIsRefusedByNameUnlessItsNewsAreOptional() {
        byte[] newer = GOOD.clone();
        newer[8] = 2;

        assertRefused(Reason.TOO_NEW, "version 2", () -> Game.unpack(newer));
        assertRefused(Reason.TOO_NEW, "NEXT", () -> Game.unpack(withSection(1)));
        assertThat(Archives.unpack(Game.world(), Game.source(withSection(0))).warnings())
                .singleElement()
                .asString()
                .contains("NEXT");
    }

    @ParameterizedTest
    @EnumSource
    void eachLimitIsExact(ArchiveFormat format) {
        byte[] bytes = Game.save(
                Game.open(
                        Game.utf8(sceneOf("{'id': 'a', 'components': {'Deep': [[{'$entity': 'a'}]]}}", "{'id': 'b'}"))),
                format);
        LoadOptions exact =
                LoadOptions.defaults().maxBytes(bytes.length).maxEntities(2).maxNesting(2);
        World world = new World();

        for (LoadOptions tight : List.of(exact.maxBytes(bytes.length - 1), exact.maxEntities(1), exact.maxNesting(1))) {
            assertRefused(Reason.TOO_LARGE, "limit of", () -> Archives.graft(world, Game.source(bytes), tight));
        }
        assertThat(Archives.graft(world, Game.source(bytes), exact).entities())
                .hasSize(world.size())
                .hasSize(2);
    }

    @Test
    void endlessNestingIsRefused() {
        String scene = sceneOf("{'id': 'a', 'components': {'Deep': " + "[".repeat(100_000));

        assertRefused(Reason.TOO_LARGE, "level:2:", () -> Game.open(Game.utf8(scene)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id': 'z', 'components': {'Health': {'hp': 'many'}}}",
                "{'id': 'z', 'name': 'Twin', 'parent': 'a'}"
            })
    void aFailedGraftLeavesTheWorldAndItsNextHandles(String last) {
        World world = World.builder().uniqueNames().build();
        List<Entity> made = world.createAll(5, i -> List.of(new Health(i)));
        world.hierarchy().rename(made.get(0), "Twin");
        world.destroyAll(made.subList(1, 3));
        byte[] before = Game.save(world, PACK);
        String scene = sceneOf(
                "{'id': 'b', 'name': 'Twin', 'parent': 'a'}",
                "{'id': 'a', 'components': {'Novel': {}, 'Health': {}}}",
                "{'id': 'c'}",
                last);

        assertThatThrownBy(() -> Archives.graft(
                        world, Game.source(scene), LoadOptions.defaults().under(made.get(0))))
                .isInstanceOf(EcsException.class);

        assertThat(Game.save(world, PACK)).isEqualTo(before);
        assertThat(world.schema().find("Novel")).isNull();
    }

    @Test
    void aGraftIntoAPoolThatIsBeingIteratedIsNotVisited() {
        World world = Game.world();
        world.create(new Health(1));
        String scene = sceneOf("{'id': 'a', 'components': {'Frozen': {}, 'Health': {}}}");

        world.each(Health.class, health -> Archives.graft(world, Game.source(scene)));

        assertThat(world.pool(Health.class).size()).isEqualTo(2);
    }

    @Test
    void aFailedUnpackLeavesTheWorldEmptyAndItsGlobalsAlone() {
        World twins = Game.world();
        twins.createAll(2, i -> List.of(new Health(i)))
                .forEach(entity -> twins.hierarchy().rename(entity, "Twin"));
        twins.global(Health.class).put(new Health(1));
        World world = World.builder().uniqueNames().build();
        world.global(Health.class).put(new Health(2));
        byte[] before = Game.save(world, PACK);

        assertRefused(
                Reason.ALREADY_PRESENT, "Twin", () -> Archives.unpack(world, Game.source(Game.save(twins, PACK))));

        assertThat(Game.save(world, PACK)).isEqualTo(before);
        assertRefused(Reason.ILLEGAL_STATE, "graft it", () -> Archives.unpack(twins, Game.source(GOOD)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"level.pack", "level.scene.json"})
    void aFailedSaveLeavesTheOldFileWhole(String name) throws IOException {
        World world = new World();
        Entity entity = world.create();
        Path file = folder.resolve(name);
        Archives.pack(world, file);
        byte[] old = Files.readAllBytes(file);
        Value deep = Value.ofNull();
        for (int i = 0; i < 300; i++) {
            deep = Value.items(List.of(deep));
        }
        WorldInternals.inside(world).pool(TypeDef.untyped("Deep")).putRaw(entity.bits(), deep);

        assertRefused(Reason.TOO_LARGE, "nested", () -> Archives.pack(world, file));

        assertThat(file).hasBinaryContent(old);
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(file);
        }
    }

    @Test
    void aSaveNeverWritesIntoTheOldFile() throws IOException {
        Path file = Files.writeString(folder.resolve("level.pack"), "old");
        Path sameBytes = Files.createLink(folder.resolve("link"), file);

        ArchiveFiles.write(file, GOOD);

        assertThat(file).hasBinaryContent(GOOD);
        assertThat(sameBytes).hasContent("old");
    }

    @Test
    void faultsOfTheDiskNameTheFileAndTheCause() {
        Path lost = folder.resolve("gone/level.pack");

        assertThatThrownBy(() -> Archives.graft(new World(), lost))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessage("cannot read " + lost + ": no such file");
        assertThatThrownBy(() -> Archives.pack(new World(), lost))
                .hasMessage("cannot write " + lost + ": its folder does not exist");
        assertThatThrownBy(() -> Archives.pack(new World(), folder.resolve("level.txt")))
                .hasMessageContaining(".scene.json or .pack");
    }
}
