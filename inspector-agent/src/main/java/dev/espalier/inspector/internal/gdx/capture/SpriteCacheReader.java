package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.SpriteCache;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Array;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.FlushReason;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes.Kind;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import org.jspecify.annotations.Nullable;

/** Reads the sprites of one cache of a {@code SpriteCache}, which is a draw call for each of its textures. */
final class SpriteCacheReader {
    private static final Field MESH = EngineReflection.field(SpriteCache.class, "mesh");
    private static final Field CACHES = EngineReflection.field(SpriteCache.class, "caches");
    private static final Field COMBINED = EngineReflection.field(SpriteCache.class, "combinedMatrix");
    private static final Field CUSTOM_SHADER = EngineReflection.field(SpriteCache.class, "customShader");
    private static final Class<?> CACHE =
            (Class<?>) ((ParameterizedType) CACHES.getGenericType()).getActualTypeArguments()[0];
    private static final Field OFFSET = EngineReflection.field(CACHE, "offset");
    private static final Field TEXTURE_COUNT = EngineReflection.field(CACHE, "textureCount");
    private static final Field TEXTURES = EngineReflection.field(CACHE, "textures");
    private static final Field INDEX_COUNTS = EngineReflection.field(CACHE, "counts");

    private SpriteCacheReader() {}

    /** Gives the number of draw calls that the game is about to make. */
    static int record(SpriteCache sprites, int id, int owner, FrameRecording into) {
        Object cache = ((Array<?>) EngineReflection.get(CACHES, sprites)).get(id);
        Mesh mesh = (Mesh) EngineReflection.get(MESH, sprites);
        var layout =
                mesh.getNumIndices() > 0 ? RecordedShapes.Layout.SPRITE : RecordedShapes.Layout.SPRITE_AS_TRIANGLES;
        int offset = (Integer) EngineReflection.get(OFFSET, cache);
        int calls = (Integer) EngineReflection.get(TEXTURE_COUNT, cache);
        for (int call = 0; call < calls; call++) {
            Texture texture = ((Texture[]) EngineReflection.get(TEXTURES, cache))[call];
            int count = ((int[]) EngineReflection.get(INDEX_COUNTS, cache))[call] / 6;
            int floats = count * layout.stride() * (layout.sixAQuad() ? 6 : 4);
            if (count > 0 && into.admits(count)) {
                int from = into.reserve(floats);
                mesh.getVertices(offset, floats, into.page(), from);
                into.draws.add(new RecordedDraw(
                        sprites.getClass(),
                        FlushReason.UNBATCHED,
                        into.gl.read(),
                        viewOf(sprites),
                        RecordedDraw.describe(texture),
                        texture.getTextureObjectHandle(),
                        ReflectiveFields.get(CUSTOM_SHADER, sprites) != null,
                        new RecordedShapes(Kind.QUADS, count, layout, into.page(), from, null, new int[] {0, owner})));
            }
            offset += floats;
        }
        return calls;
    }

    static RecordedDraw.@Nullable PlaneView viewOf(SpriteCache sprites) {
        return RecordedDraw.PlaneView.of(
                sprites.getProjectionMatrix(), (Matrix4) EngineReflection.get(COMBINED, sprites));
    }
}
