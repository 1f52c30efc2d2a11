package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.FlushReason;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes.Kind;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** Reads a {@code SpriteBatch}. */
final class OpenSpriteBatch extends OpenRenderer {
    private static final TexturedBatchFields FIELDS = new TexturedBatchFields(SpriteBatch.class);
    private static final VarHandle FLOATS = EngineReflection.variable(SpriteBatch.class, "idx");

    private final SpriteBatch batch;

    OpenSpriteBatch(Object batch) {
        super(batch, FIELDS.meshOf(batch));
        this.batch = (SpriteBatch) batch;
    }

    @Override
    int count() {
        return (int) FLOATS.get(batch) / RecordedShapes.SPRITE_FLOATS;
    }

    @Override
    RecordedDraw record(@Nullable FlushReason reason, int[] owners, FrameRecording into) {
        float[] vertices = FIELDS.verticesOf(batch);
        int floats = count() * RecordedShapes.SPRITE_FLOATS;
        return FIELDS.record(
                batch,
                reason != null ? reason : floats == vertices.length ? FlushReason.FULL : FlushReason.FLUSH,
                copy(Kind.QUADS, count(), RecordedShapes.Layout.SPRITE, vertices, floats, null, owners, into),
                into);
    }
}
