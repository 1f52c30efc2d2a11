package dev.espalier.inspector.internal.gdx.textures;

import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.glutils.GLFrameBuffer;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.mapping.library.art.TextureCatalog;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.function.Consumer;

/** The hook sites that give a texture a new revision. Fonts and videos upload without going through the texture. */
public final class TextureHooks {
    private static final List<String> UPLOADS = List.of(
            "glTexImage2D",
            "glTexSubImage2D",
            "glCopyTexImage2D",
            "glCopyTexSubImage2D",
            "glCompressedTexImage2D",
            "glCompressedTexSubImage2D");

    private final IntBuffer answers =
            ByteBuffer.allocateDirect(64).order(ByteOrder.nativeOrder()).asIntBuffer();
    private final Consumer<Throwable> faults;

    private TextureHooks(Consumer<Throwable> faults) {
        this.faults = faults;
    }

    /** The sites in a class of the back end that implements {@link GL20}. */
    public static List<HookSite> uploadSites(Class<?> gl, Consumer<Throwable> faults) {
        EngineReflection.preload(TextureCatalog.class);
        TextureHooks hooks = new TextureHooks(faults);
        return UPLOADS.stream()
                .map(upload -> HookSite.entryWithInt(gl, upload, hooks::uploading))
                .toList();
    }

    /** A class of another loader than the back end's could not call the hooks. */
    public static List<HookSite> frameBufferSites(ClassLoader backend, Consumer<Throwable> faults) {
        return GLFrameBuffer.class.getClassLoader() == backend
                ? List.of(HookSite.entry(GLFrameBuffer.class, "bind()V", new TextureHooks(faults)::binding))
                : List.of();
    }

    private void uploading(Object gl, int target) {
        try {
            if (target == GL20.GL_TEXTURE_2D && !TextureCatalog.isEmpty()) {
                synchronized (answers) {
                    ((GL20) gl).glGetIntegerv(GL20.GL_TEXTURE_BINDING_2D, answers);
                    TextureCatalog.uploading(answers.get(0));
                }
            }
        } catch (Throwable e) {
            faults.accept(e);
        }
    }

    private void binding(Object framebuffer, Object same) {
        try {
            if (!TextureCatalog.isEmpty()) {
                TextureCatalog.drawingInto(framebuffer);
            }
        } catch (Throwable e) {
            faults.accept(e);
        }
    }
}
