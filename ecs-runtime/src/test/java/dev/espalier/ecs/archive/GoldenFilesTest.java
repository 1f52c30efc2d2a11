package dev.espalier.ecs.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

/** The two files are version 1 of each format as released. They are never written again: a change adds new ones. */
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
}
