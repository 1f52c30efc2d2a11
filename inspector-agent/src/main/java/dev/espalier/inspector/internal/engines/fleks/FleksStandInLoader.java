package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.World;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Generates one class that stands for a Fleks type which has no class of its own, since every pool needs one. For a tag
 * it has no fields. For one of several types of a component class it has one, which holds the component.
 */
final class FleksStandInLoader extends ClassLoader {
    static final String FIELD = "value";

    private FleksStandInLoader(@Nullable ClassLoader game) {
        super("espalier-fleks", game);
    }

    /** Any thread. */
    static boolean isStandIn(Class<?> type) {
        return type.getClassLoader() instanceof FleksStandInLoader;
    }

    /** @param component the class of the field, which the one constructor takes; null for a tag */
    static Class<?> define(String name, @Nullable Class<?> component) {
        String own = name.replace('.', '/');
        String object = Type.getInternalName(Object.class);
        String content = component == null ? "" : Type.getDescriptor(component);
        ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        out.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, own, null, object, null);
        MethodVisitor code = out.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "(" + content + ")V", null, null);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, object, "<init>", "()V", false);
        if (component != null) {
            out.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, FIELD, content, null, null);
            code.visitVarInsn(Opcodes.ALOAD, 0);
            code.visitVarInsn(Opcodes.ALOAD, 1);
            code.visitFieldInsn(Opcodes.PUTFIELD, own, FIELD, content);
        }
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
        byte[] bytes = out.toByteArray();
        return new FleksStandInLoader((component == null ? World.class : component).getClassLoader())
                .defineClass(name, bytes, 0, bytes.length);
    }
}
