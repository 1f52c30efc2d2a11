package dev.espalier.inspector.internal.engines.common;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Tells whether a field of a Kotlin class may hold null. The compiler writes that as annotations which reflection does
 * not show, so they are read from the class file. A {@code lateinit} field has neither, like a field of a Java class.
 */
final class KotlinNullability {
    private static final String NULLABLE = "Lorg/jetbrains/annotations/Nullable;";
    private static final String NOT_NULL = "Lorg/jetbrains/annotations/NotNull;";

    /** For each class, whether each of its annotated fields takes null. */
    private static final ClassValue<Map<String, Boolean>> TAKES_NULL = new ClassValue<>() {
        @Override
        protected Map<String, Boolean> computeValue(Class<?> type) {
            boolean kotlin = Arrays.stream(type.getDeclaredAnnotations())
                    .anyMatch(
                            annotation -> annotation.annotationType().getName().equals("kotlin.Metadata"));
            try {
                return kotlin ? read(type) : Map.of();
            } catch (IOException | IllegalArgumentException unreadable) {
                // A class that was generated at run time, or one of a newer Java than the reader knows.
                return Map.of();
            }
        }
    };

    private KotlinNullability() {}

    static boolean isNullable(Field field) {
        return TAKES_NULL.get(field.getDeclaringClass()).getOrDefault(field.getName(), false);
    }

    static boolean isNotNull(Field field) {
        return !TAKES_NULL.get(field.getDeclaringClass()).getOrDefault(field.getName(), true);
    }

    private static Map<String, Boolean> read(Class<?> type) throws IOException {
        Map<String, Boolean> takesNull = new HashMap<>();
        ClassVisitor fields = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public FieldVisitor visitField(
                    int access, String name, String descriptor, @Nullable String signature, @Nullable Object value) {
                return new FieldVisitor(Opcodes.ASM9) {
                    @Override
                    public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                        if (annotation.equals(NULLABLE) || annotation.equals(NOT_NULL)) {
                            takesNull.put(name, annotation.equals(NULLABLE));
                        }
                        return null;
                    }
                };
            }
        };
        try (InputStream bytes = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
            new ClassReader(bytes).accept(fields, ClassReader.SKIP_CODE);
        }
        return takesNull;
    }
}
