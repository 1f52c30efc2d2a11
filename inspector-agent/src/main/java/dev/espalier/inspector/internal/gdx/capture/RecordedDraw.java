package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.math.Matrix4;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.FlushReason;
import dev.espalier.ecs.internal.inspect.picture.DrawnTexture;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.reflect.internal.mapping.library.art.TextureCatalog;
import org.jspecify.annotations.Nullable;

/**
 * One draw call, as the game's thread noted it.
 *
 * @param view null if it does not lie in a plane that faces the camera
 * @param textureName the OpenGL name of the texture, or 0
 * @param shapes null for a mesh, whose vertices could mean anything
 */
record RecordedDraw(
        Class<?> renderer,
        FlushReason reason,
        GlDrawState state,
        @Nullable PlaneView view,
        @Nullable DrawnTexture texture,
        int textureName,
        boolean customShader,
        @Nullable RecordedShapes shapes) {

    /** A renderer's matrices for the plane where z is 0. The projection leads to OpenGL's square from -1 to 1. */
    record PlaneView(Affine2D projection, Affine2D transform) {
        static final PlaneView IDENTITY = new PlaneView(Affine2D.IDENTITY, Affine2D.IDENTITY);

        /** The combined matrix is the one that the shader has, whatever has happened to the projection since. */
        static @Nullable PlaneView of(Matrix4 projection, Matrix4 combined) {
            Affine2D camera = flat(projection.val);
            Affine2D whole = flat(combined.val);
            if (whole == null) {
                return null;
            }
            return camera == null || camera.equals(whole) || !camera.inverse().isFinite()
                    ? new PlaneView(whole, Affine2D.IDENTITY)
                    : new PlaneView(camera, camera.inverse().times(whole));
        }

        private static @Nullable Affine2D flat(float[] matrix) {
            double w = matrix[Matrix4.M33];
            if (matrix[Matrix4.M30] != 0 || matrix[Matrix4.M31] != 0 || !(w > 0)) {
                return null;
            }
            // Adding zero turns a negative zero into the one that it must equal.
            return new Affine2D(
                    matrix[Matrix4.M00] / w + 0.0,
                    matrix[Matrix4.M10] / w + 0.0,
                    matrix[Matrix4.M01] / w + 0.0,
                    matrix[Matrix4.M11] / w + 0.0,
                    matrix[Matrix4.M03] / w + 0.0,
                    matrix[Matrix4.M13] / w + 0.0);
        }
    }

    static DrawnTexture describe(Texture texture) {
        return new DrawnTexture(
                TextureCatalog.idOf(texture),
                TextureCatalog.revisionOf(texture),
                Math.max(1, texture.getWidth()),
                Math.max(1, texture.getHeight()),
                wrapOf(texture.getUWrap()),
                wrapOf(texture.getVWrap()),
                texture.getMagFilter() != Texture.TextureFilter.Nearest);
    }

    private static DrawnTexture.Wrap wrapOf(Texture.TextureWrap wrap) {
        if (wrap == Texture.TextureWrap.Repeat) {
            return DrawnTexture.Wrap.REPEAT;
        }
        return wrap == Texture.TextureWrap.MirroredRepeat ? DrawnTexture.Wrap.MIRROR : DrawnTexture.Wrap.CLAMP;
    }
}
