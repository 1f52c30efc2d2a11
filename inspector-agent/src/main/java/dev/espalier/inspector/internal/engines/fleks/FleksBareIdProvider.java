package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.EntityProvider;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Generates the subclass of {@code FleksHeldEntities} for releases whose entities are bare ints. There the provider's
 * four methods for entities have names that Java cannot declare. Each does what its namesake does for an object.
 */
final class FleksBareIdProvider {
    private final String base;
    private final ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);

    private FleksBareIdProvider(String base) {
        this.base = base;
    }

    static Class<?> define(Class<?> base) {
        FleksBareIdProvider writer = new FleksBareIdProvider(Type.getInternalName(base));
        // Code of this version needs no stack frames.
        writer.out.visit(
                Opcodes.V1_5, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, writer.base + "ById", null, writer.base, null);
        writer.writeConstructor(base.getDeclaredConstructors()[0]);
        writer.writeMethod("create", 0, "beforeCreate", "()V");
        writer.writeMethod("create", 1, "beforeCreate", "(I)V");
        writer.writeMethod("minusAssign", 1, "passesRemoval", "(I)Z");
        writer.writeMethod("contains", 1, "passesLookUp", "(I)Z");
        try {
            return MethodHandles.lookup().defineClass(writer.out.toByteArray());
        } catch (IllegalAccessException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private void writeConstructor(Constructor<?> inherited) {
        String descriptor = Type.getConstructorDescriptor(inherited);
        MethodVisitor code = out.visitMethod(0, "<init>", descriptor, null, null);
        for (int local = 0; local <= inherited.getParameterCount(); local++) {
            code.visitVarInsn(Opcodes.ALOAD, local);
        }
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, base, "<init>", descriptor, false);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
    }

    /** Calls the base class's check, and then the provider, unless the check returns false. */
    private void writeMethod(String name, int parameters, String check, String checkDescriptor) {
        Method method = FleksEntityCalls.method(EntityProvider.class, name, parameters);
        String descriptor = Type.getMethodDescriptor(method);
        int exit = Type.getReturnType(method).getOpcode(Opcodes.IRETURN);
        MethodVisitor code = out.visitMethod(Opcodes.ACC_PUBLIC, method.getName(), descriptor, null, null);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        loadId(code, parameters);
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, base, check, checkDescriptor, false);
        if (checkDescriptor.endsWith("Z")) {
            Label passes = new Label();
            code.visitJumpInsn(Opcodes.IFNE, passes);
            if (exit == Opcodes.IRETURN) {
                code.visitInsn(Opcodes.ICONST_0);
            }
            code.visitInsn(exit);
            code.visitLabel(passes);
        }
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitFieldInsn(Opcodes.GETFIELD, base, "provider", Type.getDescriptor(EntityProvider.class));
        loadId(code, parameters);
        code.visitMethodInsn(
                Opcodes.INVOKEINTERFACE,
                Type.getInternalName(EntityProvider.class),
                method.getName(),
                descriptor,
                true);
        code.visitInsn(exit);
        code.visitMaxs(0, 0);
    }

    private static void loadId(MethodVisitor code, int parameters) {
        if (parameters == 1) {
            code.visitVarInsn(Opcodes.ILOAD, 1);
        }
    }
}
