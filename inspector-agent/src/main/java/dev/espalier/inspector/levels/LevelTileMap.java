package dev.espalier.inspector.levels;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.espalier.ecs.World;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.inspector.internal.gdx.maps.SceneTiledMapBuilder;
import dev.espalier.inspector.internal.gdx.maps.TiledMapChange;
import dev.espalier.inspector.internal.gdx.maps.TiledMapMerge;
import dev.espalier.inspector.internal.gdx.maps.TiledMapRedraw;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One {@link TiledMap} of a level's tile layers, with its textures. It does not keep the map alive. */
final class LevelTileMap implements Disposable {
    private final boolean yUp;
    private final Map<List<Object>, TextureRegion> images = new HashMap<>();
    private WeakReference<@Nullable TiledMap> live = new WeakReference<>(null);

    /** As the file last was. The game may have changed its own copy since. */
    private @Nullable TiledMap base;

    LevelTileMap(boolean yUp) {
        this.yUp = yUp;
    }

    /** Builds the map that the game gets, which owns the textures. */
    TiledMap create(LinkedArchiveSource scene, Consumer<String> warnings) {
        boolean done = false;
        try (World opened = ArchiveFiles.open(scene, List.of()).world()) {
            TiledMap map = build(opened, scene, warnings);
            base = build(opened, scene, again -> {});
            Array<Disposable> owned = new Array<>();
            owned.add(this);
            map.setOwnedResources(owned);
            live = new WeakReference<>(map);
            done = true;
            return map;
        } finally {
            if (!done) {
                dispose();
            }
        }
    }

    boolean isGone() {
        return live.refersTo(null);
    }

    /** Applies what has changed in the scene to the game's map. */
    void update(LinkedArchiveSource scene, Consumer<String> changes, Consumer<String> warnings) {
        TiledMap map = live.get();
        if (map != null && base != null) {
            try (World opened = ArchiveFiles.open(scene, List.of()).world()) {
                TiledMapChange change = TiledMapMerge.plan(base, build(opened, scene, warnings), map);
                change.apply();
                change.report(changes, warnings);
                if (!change.isEmpty()) {
                    TiledMapRedraw.request(map);
                }
                base = build(opened, scene, again -> {});
            } catch (EcsException | UncheckedIOException | GdxRuntimeException e) {
                warnings.accept("the game's tile map was not changed: " + e.getMessage());
            }
        }
    }

    private TiledMap build(World opened, LinkedArchiveSource scene, Consumer<String> warnings) {
        Scenery scenery = Scenery.of(opened, link -> new ByteArrayInputStream(read(scene, link)), warnings);
        return SceneTiledMapBuilder.build(
                opened,
                scenery,
                yUp,
                (uri, colorKey) -> images.computeIfAbsent(
                        List.of(uri, colorKey), first -> new TextureRegion(texture(scene, uri, colorKey))),
                warnings);
    }

    /** A link stays relative in a level that came from a stream. */
    private static byte[] read(LinkedArchiveSource scene, String link) throws IOException {
        if (link.contains(":")) {
            return LocalFileReader.bytes(link);
        }
        byte[] linked = scene.linked() == PrefabFinder.Files.UNRESOLVED
                ? null
                : scene.linked().read(link, LoadLimits.current());
        return linked != null ? linked : Gdx.files.internal(link).readBytes();
    }

    private static Texture texture(LinkedArchiveSource scene, String uri, int colorKey) {
        byte[] bytes;
        try {
            bytes = read(scene, uri);
        } catch (IOException e) {
            throw new UncheckedIOException(scene.name() + ": " + e.getMessage(), e);
        }
        Pixmap pixels = new Pixmap(bytes, 0, bytes.length);
        if (colorKey != 0) {
            pixels = without(pixels, Integer.rotateLeft(colorKey, Byte.SIZE));
        }
        try {
            return new Texture(pixels);
        } finally {
            pixels.dispose();
        }
    }

    /** Writes to the buffer, since the call that turns blending off differs between releases. */
    private static Pixmap without(Pixmap image, int rgba) {
        Pixmap keyed = new Pixmap(image.getWidth(), image.getHeight(), Pixmap.Format.RGBA8888);
        IntBuffer into =
                keyed.getPixels().duplicate().order(ByteOrder.BIG_ENDIAN).asIntBuffer();
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                int pixel = image.getPixel(x, y);
                into.put(pixel == rgba ? 0 : pixel);
            }
        }
        image.dispose();
        return keyed;
    }

    @Override
    public void dispose() {
        images.values().forEach(image -> image.getTexture().dispose());
        images.clear();
        live.clear();
        base = null;
    }
}
