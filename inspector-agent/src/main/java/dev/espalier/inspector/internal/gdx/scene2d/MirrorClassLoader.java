package dev.espalier.inspector.internal.gdx.scene2d;

import dev.espalier.reflect.annotation.StoredName;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Generates and loads the class of an {@link OwnFieldsMirror}, which has a game class's fields and nothing else. */
final class MirrorClassLoader extends ClassLoader {
    private static final String OBJECT = Type.getInternalName(Object.class);

    private MirrorClassLoader(@Nullable ClassLoader game) {
        super("espalier-mirror", game);
    }

    /** @param name the component's name */
    static Class<?> define(Class<?> original, List<Field> fields, String name) {
        ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        String className = "mirror/" + name.replace('.', '/');
        out.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, className, null, OBJECT, null);
        out.visitAnnotation(Type.getDescriptor(StoredName.class), true).visit("value", name);
        for (Field field : fields) {
            int access = field.getModifiers() & (Modifier.FINAL | Modifier.TRANSIENT);
            out.visitField(access, field.getName(), Type.getDescriptor(field.getType()), signatureOf(field), null);
        }
        MethodVisitor constructor = out.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, OBJECT, "<init>", "()V", false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);
        byte[] bytes = out.toByteArray();
        return new MirrorClassLoader(original.getClassLoader()).defineClass(null, bytes, 0, bytes.length);
    }

    /** Null where the field's class says all that is known. */
    private static @Nullable String signatureOf(Field field) {
        try {
            return field.getGenericType() instanceof ParameterizedType generic ? signatureOf(generic) : null;
        } catch (TypeNotPresentException | LinkageError e) {
            // An argument is not on the class path.
            return null;
        }
    }

    private static String signatureOf(java.lang.reflect.Type type) {
        if (type instanceof ParameterizedType generic) {
            String arguments = Arrays.stream(generic.getActualTypeArguments())
                    .map(MirrorClassLoader::signatureOf)
                    .collect(Collectors.joining());
            return "L" + Type.getInternalName((Class<?>) generic.getRawType())
                    + (arguments.isEmpty() ? "" : "<" + arguments + ">") + ";";
        }
        if (type instanceof GenericArrayType array) {
            return "[" + signatureOf(array.getGenericComponentType());
        }
        if (type instanceof WildcardType wildcard) {
            return signatureOf(wildcard.getUpperBounds()[0]);
        }
        return Type.getDescriptor(type instanceof Class<?> plain ? plain : Object.class);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return name.equals(StoredName.class.getName()) ? StoredName.class : super.loadClass(name, resolve);
    }
}
