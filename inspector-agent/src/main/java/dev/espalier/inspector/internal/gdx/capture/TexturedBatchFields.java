package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.math.Matrix4;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.FlushReason;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;

/** The private fields that libGDX's two batch classes have in common. They are the same from release 1.9 to 1.14. */
final class TexturedBatchFields {
    private final Field mesh;
    private final Field vertices;
    private final Field texture;
    private final Field projection;
    private final Field combined;
    private final Field customShader;
    private final Field ownsShader;

    TexturedBatchFields(Class<?> batch) {
        mesh = EngineReflection.field(batch, "mesh");
        vertices = EngineReflection.field(batch, "vertices");
        texture = EngineReflection.field(batch, "lastTexture");
        projection = EngineReflection.field(batch, "projectionMatrix");
        combined = EngineReflection.field(batch, "combinedMatrix");
        customShader = EngineReflection.field(batch, "customShader");
        ownsShader = EngineReflection.field(batch, "ownsShader");
    }

    Mesh meshOf(Object batch) {
        return (Mesh) EngineReflection.get(mesh, batch);
    }

    float[] verticesOf(Object batch) {
        return (float[]) EngineReflection.get(vertices, batch);
    }

    RecordedDraw record(Object batch, FlushReason reason, RecordedShapes shapes, FrameRecording into) {
        Texture bound = (Texture) EngineReflection.get(texture, batch);
        return new RecordedDraw(
                batch.getClass(),
                reason,
                into.gl.read(),
                RecordedDraw.PlaneView.of((Matrix4) EngineReflection.get(projection, batch), (Matrix4)
                        EngineReflection.get(combined, batch)),
                RecordedDraw.describe(bound),
                bound.getTextureObjectHandle(),
                ReflectiveFields.get(customShader, batch) != null || !(Boolean) EngineReflection.get(ownsShader, batch),
                shapes);
    }
}
