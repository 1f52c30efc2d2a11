package dev.espalier.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.PixmapIO;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.utils.GdxNativesLoader;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The art in a world of Espalier's own runtime, with no agent. */
class OwnWorldArtTest {
    static final class Look {
        Texture texture;
        TextureRegion region;
    }

    @TempDir
    Path folder;

    private final World world = new World();
    private final Entity holder = world.create();
    private final Look look = new Look();
    private Pixmap pixmap;

    private static <T> T standIn(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> method.getReturnType() == int.class
                        ? (Object) 1
                        : method.getReturnType() == boolean.class ? (Object) false : null));
    }

    @BeforeEach
    void startWithoutOpenGl() {
        GdxNativesLoader.load();
        Gdx.gl20 = standIn(GL20.class);
        Gdx.gl = Gdx.gl20;
        Gdx.graphics = standIn(Graphics.class);
        pixmap = new Pixmap(8, 8, Pixmap.Format.RGBA8888);
        world.add(holder, look);
    }

    @AfterEach
    void stop() {
        pixmap.dispose();
        Gdx.gl20 = null;
        Gdx.gl = null;
        Gdx.graphics = null;
    }

    private World loaded(Path file) throws IOException {
        World next = new World();
        var unused = next.registry().type(Look.class);
        Archives.unpack(next, file);
        return next;
    }

    @Test
    void aSaveFindsItsTextureOnceTheGameHasLoadedThatFileAgain() throws IOException {
        FileHandle image = new FileHandle(folder.resolve("sheet.png").toFile());
        PixmapIO.writePNG(image, pixmap);
        look.texture = new Texture(image);
        look.region = new TextureRegion(look.texture, 2, 3, 4, 5);
        Path file = folder.resolve("save.pack");
        Archives.pack(world, file);
        look.texture.dispose();

        assertThatThrownBy(() -> loaded(file)).hasMessageContainingAll("has not loaded the texture", "sheet.png");

        Texture again = new Texture(image);
        Look back = loaded(file).get(holder, Look.class);
        assertThat(List.of(back.texture, back.region.getTexture())).containsOnly(again);
        assertThat(List.of(back.region.getRegionX(), back.region.getRegionY(), back.region.getRegionHeight()))
                .containsExactly(2, 3, 5);
        again.dispose();
    }

    @Test
    void aSaveIsRefusedForATextureThatHasNoName() {
        look.texture = new Texture(pixmap);

        assertThatThrownBy(() -> Archives.pack(world, folder.resolve("save.pack")))
                .hasMessageContainingAll("Look.texture", "an unnamed com.badlogic.gdx.graphics.Texture");
    }
}
