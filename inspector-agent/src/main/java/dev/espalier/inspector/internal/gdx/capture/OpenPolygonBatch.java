package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.g2d.PolygonSpriteBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.FlushReason;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes.Kind;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a {@code PolygonSpriteBatch}. */
final class OpenPolygonBatch extends OpenRenderer {
    private static final TexturedBatchFields FIELDS = new TexturedBatchFields(PolygonSpriteBatch.class);
    private static final VarHandle FLOATS = EngineReflection.variable(PolygonSpriteBatch.class, "vertexIndex");
    private static final VarHandle INDICES = EngineReflection.variable(PolygonSpriteBatch.class, "triangleIndex");
    private static final Field TRIANGLES = EngineReflection.field(PolygonSpriteBatch.class, "triangles");

    private final PolygonSpriteBatch batch;

    OpenPolygonBatch(Object batch) {
        super(batch, FIELDS.meshOf(batch));
        this.batch = (PolygonSpriteBatch) batch;
    }

    @Override
    int count() {
        return (int) INDICES.get(batch) / 3;
    }

    @Override
    RecordedDraw record(@Nullable FlushReason reason, int[] owners, FrameRecording into) {
        float[] vertices = FIELDS.verticesOf(batch);
        int floats = (int) FLOATS.get(batch);
        short[] indices = Arrays.copyOf((short[]) EngineReflection.get(TRIANGLES, batch), count() * 3);
        boolean full = isMakingRoom() || floats + RecordedShapes.SPRITE_FLOATS > vertices.length;
        return FIELDS.record(
                batch,
                reason != null ? reason : full ? FlushReason.FULL : FlushReason.FLUSH,
                copy(Kind.TRIANGLES, count(), RecordedShapes.Layout.SPRITE, vertices, floats, indices, owners, into),
                into);
    }
}
