package dev.espalier.ecs.internal.inspect.rewind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.SaveOptions;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.internal.json.JsonValueReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files are versions 1 to 3 as released. They are never written again: every later release must open them so. */
class RecordingFileTest {
    // The golden recording has these names.
    @StoredName("dev.espalier.ecs.internal.record.RecordingFileTest.Item")
    interface Item {}

    @StoredName("dev.espalier.ecs.internal.record.RecordingFileTest.Rope")
    static class Rope implements Item {
        int length;
    }

    @StoredName("dev.espalier.ecs.internal.record.RecordingFileTest.Hand")
    static class Hand {
        Item held;
        Entity target;
    }

    private static byte[] golden() throws IOException {
        return golden("version-1.rewind");
    }

    private static byte[] golden(String name) throws IOException {
        try (InputStream in = RecordingFileTest.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }

    @Test
    void versionOneOpensWithNoGameAndIsWrittenAgainByteForByte() throws IOException {
        Recording recording = RecordingFile.read(golden(), "old.rewind");
        PlaybackWorld mirror = new PlaybackWorld();
        mirror.show(new RecordingPlayback(recording).at(5));

        World world = mirror.world();
        Entity hero = world.hierarchy().find("/Room/Héloïse");
        assertThat(world.read(hero).get("Body")).isEqualTo(JsonValueReader.parse("""
                        {"at": {"x": 2.5, "y": -5.0}, "hp": 5, "score": "9007199254740993", "bag": ["key", "5"],
                         "target": {"$entity": "0v1"}, "socket": {"$opaque": "not recorded"}}"""));
        assertThat(List.of(recording.first(), recording.last(), world.tickCount()))
                .containsExactly(0L, 8L, 5L);
        assertThat(RecordingFile.info(recording).pools()).isEqualTo(Map.of("Body", 40, "Frozen", 1));
        assertThat(new RecordingDiff(recording, "", 9).between(2L, 3L).total()).isEqualTo(160);
        assertThat(RecordingFile.write(recording)).isEqualTo(golden());
    }

    @Test
    void versionTwoHoldsSubclassesAndSharedObjects() throws IOException {
        PlaybackWorld mirror = new PlaybackWorld();
        mirror.show(new RecordingPlayback(RecordingFile.read(golden("version-2.rewind"), "old.rewind")).at(2));
        ByteArrayOutputStream pack = new ByteArrayOutputStream();
        Archives.snapshot(mirror.world(), SaveOptions.defaults()).writeTo(pack, ArchiveFormat.PACK);
        World game = new World();
        game.registry().type(Rope.class);
        List<Hand> hands = Archives.unpack(game, ArchiveSource.of(new ByteArrayInputStream(pack.toByteArray()), "tick"))
                .entities()
                .stream()
                .map(entity -> game.get(entity, Hand.class))
                .toList();

        assertThat(hands).hasSize(2).allMatch(hand -> Entity.NONE.equals(hand.target));
        assertThat(hands.get(0).held)
                .isSameAs(hands.get(1).held)
                .isInstanceOfSatisfying(
                        Rope.class, rope -> assertThat(rope.length).isEqualTo(2));
    }

    @Test
    void aDamagedOrNewerFileIsRefusedByName() throws IOException {
        byte[] flipped = golden();
        flipped[99] ^= 1;
        byte[] newer = golden();
        newer[8] = 5;
        byte[] mangled = golden();
        mangled[4] = '\n';
        Map.of(
                        "checksum",
                        flipped,
                        "version 5",
                        newer,
                        "line ends",
                        mangled,
                        "cut off",
                        Arrays.copyOf(golden(), 300),
                        "after 9 bytes",
                        Arrays.copyOf(golden(), 9),
                        "not a recording",
                        new byte[0])
                .forEach((fault, bytes) -> assertThatThrownBy(() -> RecordingFile.read(bytes, "bug.rewind"))
                        .hasMessageStartingWith("bug.rewind: ")
                        .hasMessageContaining(fault));
    }

    @Test
    void aFewBytesCannotClaimMoreCellsThanTheLimit() {
        ByteWriter out = new ByteWriter();
        out.varint(1);
        out.u8(0);
        out.utf8("pool:Huge");
        out.varint(9);
        for (int lane = 0; lane < 9; lane++) {
            out.utf8("f" + lane);
            out.utf8("");
            out.u8(2);
        }
        out.u8(2);
        out.varint(1 << 24);
        Recording bomb = new Recording("w", "e", List.of(new RecordingFrame(0, true, 1, out.toArray())));
        assertThatThrownBy(() -> new RecordingPlayback(bomb).at(0))
                .hasMessageContaining("over the recorded-cells limit");
    }

    @Test
    void aFileNamesItsScenesWithoutTheirFolders(@TempDir Path folder) throws IOException {
        Path scene = Files.writeString(
                Files.createDirectory(folder.resolve("alice")).resolve("cave.scene.json"),
                "{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": [{\"id\": \"bat\", \"name\": \"Bat\"}]}");
        World world = new World();
        Entity bat = Archives.unpack(world, scene).get("bat");
        RecordedWorldFixture game = new RecordedWorldFixture(world);
        game.start("{}");
        world.tick();
        Archives.graft(world, scene);
        world.destroy(bat);
        world.tick();

        byte[] file = game.file();

        assertThat(new String(file, StandardCharsets.ISO_8859_1))
                .contains("cave.scene.json")
                .doesNotContain("alice", folder.getFileName().toString());
        RecordingFile.validate(RecordingFile.read(file, "a.rewind"), "a.rewind");
        assertThat(new String(
                        game.finish(game.submit("rewind.save", "{'folders': true}"))
                                .data(),
                        StandardCharsets.ISO_8859_1))
                .contains("alice");
        game.call("rewind.restore", "{'tick': 1}");
        assertThat(WorldInternals.inside(world)
                        .entities()
                        .origin(bat.bits())
                        .load()
                        .source())
                .isEqualTo(scene.toUri());
    }
}
