package dev.espalier.inspector.internal.gdx.textures;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.GL30;
import com.badlogic.gdx.graphics.Texture;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.inspector.internal.gdx.gl.GlStateChanges;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.art.GameTexture;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies a texture out of the current OpenGL context, and leaves the context's state as it was. */
public final class TextureReader {
    private static final int MAX_SIDE = 8192;
    private static final int TEXTURE_WIDTH = 0x1000;
    private static final int TEXTURE_HEIGHT = 0x1001;
    private static final int TEXTURE_INTERNAL_FORMAT = 0x1003;

    private final GL20 gl = Gdx.gl20;
    private final GlStateChanges state;
    private final int handle;
    private final GameTexture about;

    private TextureReader(Texture texture, GameTexture about, GlStateChanges state) {
        this.state = state;
        handle = texture.getTextureObjectHandle();
        this.about = about;
    }

    /** RGBA bytes, starting with the row where v is 0. */
    public static ByteBuffer read(Texture texture, GameTexture about) {
        try (GlStateChanges state = new GlStateChanges()) {
            return new TextureReader(texture, about, state).read();
        }
    }

    private ByteBuffer read() {
        if (!gl.glIsTexture(handle)) {
            throw refusal(RpcErrorCode.EXPIRED, "has been deleted");
        }
        if (Math.max(about.width(), about.height()) > MAX_SIDE) {
            throw refusal(RpcErrorCode.TOO_LARGE, "is more than " + MAX_SIDE + " pixels wide or high");
        }
        String version = gl.glGetString(GL20.GL_VERSION);
        boolean embedded = version.startsWith("OpenGL ES");
        state.packTightly(!version.startsWith("OpenGL ES 2"));
        ByteBuffer pixels = ByteBuffer.allocateDirect(about.width() * about.height() * 4);
        if (embedded) {
            readThroughFramebuffer(pixels, version.startsWith("OpenGL ES 2"));
        } else {
            readImage(pixels);
        }
        return pixels;
    }

    private void readImage(ByteBuffer pixels) {
        state.bindTexture(handle);
        // The call takes no size, so a larger image would overrun the buffer.
        if (levelParameter(TEXTURE_WIDTH) != about.width() || levelParameter(TEXTURE_HEIGHT) != about.height()) {
            throw refusal(RpcErrorCode.UNSUPPORTED, "has another size in OpenGL than libGDX says");
        }
        Class<?>[] parameters = {int.class, int.class, int.class, int.class, ByteBuffer.class};
        callDesktop("glGetTexImage", parameters, GL20.GL_TEXTURE_2D, 0, GL20.GL_RGBA, GL20.GL_UNSIGNED_BYTE, pixels);
        int format = levelParameter(TEXTURE_INTERNAL_FORMAT);
        if (format == GL20.GL_LUMINANCE || format == GL20.GL_LUMINANCE_ALPHA) {
            // A shader gets the luminance in all three channels, and this call only in the red one.
            for (int at = 0; at < pixels.limit(); at += 4) {
                pixels.put(at + 1, pixels.get(at)).put(at + 2, pixels.get(at));
            }
        }
    }

    /** OpenGL ES, as ANGLE provides it, can read only what it can draw into. */
    private void readThroughFramebuffer(ByteBuffer pixels, boolean hasOneBinding) {
        int target = hasOneBinding ? GL20.GL_FRAMEBUFFER : GL30.GL_READ_FRAMEBUFFER;
        int framebuffer = gl.glGenFramebuffer();
        state.finishWith(() -> gl.glDeleteFramebuffer(framebuffer));
        state.bindFramebuffer(target, framebuffer);
        gl.glFramebufferTexture2D(target, GL20.GL_COLOR_ATTACHMENT0, GL20.GL_TEXTURE_2D, handle, 0);
        if (gl.glCheckFramebufferStatus(target) != GL20.GL_FRAMEBUFFER_COMPLETE) {
            throw refusal(RpcErrorCode.UNSUPPORTED, "has a format that OpenGL ES cannot read back");
        }
        gl.glReadPixels(0, 0, about.width(), about.height(), GL20.GL_RGBA, GL20.GL_UNSIGNED_BYTE, pixels);
    }

    private int levelParameter(int parameter) {
        Class<?>[] parameters = {int.class, int.class, int.class};
        return (int) Objects.requireNonNull(
                callDesktop("glGetTexLevelParameteri", parameters, GL20.GL_TEXTURE_2D, 0, parameter));
    }

    /** libGDX has only the calls that OpenGL ES has too. */
    private static @Nullable Object callDesktop(String name, Class<?>[] parameters, Object... arguments) {
        try {
            return Class.forName(
                            "org.lwjgl.opengl.GL11", true, Gdx.app.getClass().getClassLoader())
                    .getMethod(name, parameters)
                    .invoke(null, arguments);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private ServiceCallException refusal(RpcErrorCode code, String reason) {
        String name = about.name().isEmpty() ? Integer.toString(about.id()) : about.name();
        return new ServiceCallException(code, "the texture " + name + " " + reason);
    }
}
