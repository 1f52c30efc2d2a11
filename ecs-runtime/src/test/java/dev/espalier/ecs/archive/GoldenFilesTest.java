package dev.espalier.ecs.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files are version 1 of each format as released. They are never written again: a change adds new ones. */
class GoldenFilesTest {
    private static final String SCENE = "version-1.scene.json";
    private static final String PACK = "version-1.pack";

    private static byte[] bytes(String name) throws IOException {
        try (InputStream in = GoldenFilesTest.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }

    @Test
    void eachFileIsWrittenAgainByteForByte() throws IOException {
        assertThat(Game.save(Game.open(bytes(SCENE)), ArchiveFormat.SCENE)).isEqualTo(bytes(SCENE));
        assertThat(Game.save(Game.open(bytes(PACK)), ArchiveFormat.PACK)).isEqualTo(bytes(PACK));
    }

    @Test
    void thePackHoldsTheSceneAndLoadsFromTheClassPath() throws IOException {
        World world = new World();

        GraftMap map = Archives.unpack(world, ArchiveSource.resource(GoldenFilesTest.class, PACK));

        assertThat(Game.save(world, ArchiveFormat.SCENE)).isEqualTo(bytes(SCENE));
        assertThat(world.get(map.get("hero"), Game.Numbers.class))
                .isEqualTo(new Game.Numbers(
                        true, (byte) -1, (short) -2, 'é', 9007199254740993L, -0f, Double.NaN, "\ud800"));
    }

    interface Item {}

    static class Rope implements Item {
        float length;
        Item next;
    }

    static class Chest {
        List<Item> items = new ArrayList<>();
        Map<String, Object> notes = new LinkedHashMap<>();
        Entity owner;
        Chest other;
    }

    @ParameterizedTest
    @ValueSource(strings = {"version-1-objects.scene.json", "version-1-objects.pack"})
    void subclassesAndSharedObjectsLoad(String name) throws IOException {
        World world = new World();
        GraftMap map = Archives.unpack(world, Game.source(bytes(name)));
        Chest first = world.get(map.get("first"), Chest.class);
        Chest second = world.get(map.get("second"), Chest.class);
        Rope rope = (Rope) first.items.get(0);

        assertThat(rope.length).isEqualTo(2.5f);
        assertThat(rope.next).isSameAs(rope);
        assertThat(second.items).isSameAs(first.items);
        assertThat(first.other).isSameAs(second);
        assertThat(first.notes)
                .containsExactly(Map.entry("z", Duration.ofSeconds(2)), Map.entry("a", new TreeSet<>(Set.of(1, 2))));
        assertThat(first.owner).isEqualTo(Entity.NONE);
        assertThat(second.owner).isNotEqualTo(Entity.NONE).matches(owner -> !world.isAlive(owner));
        assertThat(Game.save(world, ArchiveFormat.SCENE)).isEqualTo(bytes("version-1-objects.scene.json"));
    }
}
