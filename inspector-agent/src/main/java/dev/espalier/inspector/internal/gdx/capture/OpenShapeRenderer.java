package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.glutils.ImmediateModeRenderer20;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Matrix4;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.FlushReason;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes.Kind;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.reflect.Field;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a {@code ShapeRenderer}, whose vertices lie in the immediate mode renderer behind it. */
final class OpenShapeRenderer extends OpenRenderer {
    private static final Field MESH = field("mesh");
    private static final Field VERTICES = field("vertices");
    private static final Field STRIDE = field("vertexSize");
    private static final Field COLOR = field("colorOffset");
    private static final Field COMBINED = field("projModelView");
    private static final Field OWNS_SHADER = field("ownsShader");
    private static final Field MATRIX_DIRTY = EngineReflection.field(ShapeRenderer.class, "matrixDirty");
    private static final Field AUTO_TYPE = EngineReflection.field(ShapeRenderer.class, "autoShapeType");

    private final ShapeRenderer shapes;
    private final ImmediateModeRenderer20 vertices;
    private final Matrix4 projection = new Matrix4();
    private Kind kind = Kind.POINTS;

    /** The shape type that the last shape would rather have. */
    @Nullable
    Object preferredType;

    OpenShapeRenderer(Object renderer) {
        super(renderer, (Mesh) EngineReflection.get(MESH, ((ShapeRenderer) renderer).getRenderer()));
        shapes = (ShapeRenderer) renderer;
        vertices = (ImmediateModeRenderer20) shapes.getRenderer();
        begun();
    }

    private static Field field(String name) {
        return EngineReflection.field(ImmediateModeRenderer20.class, name);
    }

    /** A change to the matrices takes effect only at the next {@code begin}. */
    void begun() {
        projection.set(shapes.getProjectionMatrix());
        ShapeRenderer.ShapeType type = shapes.getCurrentType();
        kind = type == ShapeRenderer.ShapeType.Filled
                ? Kind.TRIANGLES
                : type == ShapeRenderer.ShapeType.Line ? Kind.LINES : Kind.POINTS;
    }

    @Override
    int count() {
        return vertices.getNumVertices() / kind.corners();
    }

    @Override
    RecordedDraw record(@Nullable FlushReason reason, int[] owners, FrameRecording into) {
        int stride = (Integer) EngineReflection.get(STRIDE, vertices);
        float[] floats = (float[]) EngineReflection.get(VERTICES, vertices);
        int length = vertices.getNumVertices() * stride;
        Matrix4 combined = (Matrix4) EngineReflection.get(COMBINED, vertices);
        var layout = new RecordedShapes.Layout(stride, (Integer) EngineReflection.get(COLOR, vertices), -1, false);
        return new RecordedDraw(
                shapes.getClass(),
                reason == null ? FlushReason.FLUSH : reason == FlushReason.FULL ? whyRestarted() : reason,
                into.gl.read(),
                showsDepth(combined.val, floats, length, stride)
                        ? null
                        : RecordedDraw.PlaneView.of(projection, combined),
                null,
                0,
                !(Boolean) EngineReflection.get(OWNS_SHADER, vertices),
                copy(kind, count(), layout, floats, length, null, owners, into));
    }

    private static boolean showsDepth(float[] matrix, float[] floats, int length, int stride) {
        if (matrix[Matrix4.M02] != 0 || matrix[Matrix4.M12] != 0 || matrix[Matrix4.M32] != 0) {
            for (int z = 2; z < length; z += stride) {
                if (floats[z] != 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Before each shape the renderer checks its type, its matrices and its room, and starts anew if any is wrong. */
    private FlushReason whyRestarted() {
        if ((Boolean) EngineReflection.get(MATRIX_DIRTY, shapes)) {
            return Arrays.equals(projection.val, shapes.getProjectionMatrix().val)
                    ? FlushReason.TRANSFORM
                    : FlushReason.PROJECTION;
        }
        boolean changesType =
                preferredType != shapes.getCurrentType() && (Boolean) EngineReflection.get(AUTO_TYPE, shapes);
        return changesType ? FlushReason.SHAPE_TYPE : FlushReason.FULL;
    }
}
