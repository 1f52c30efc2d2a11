package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Parameter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Kotlin puts an annotation of a constructor property on the constructor's parameter, and not on the field. */
final class KotlinProperties {
    private KotlinProperties() {}

    /** Null unless the field is a property of a Kotlin class's primary constructor. */
    static @Nullable Parameter parameterOf(Field field) {
        // The metadata's strings name that constructor's parameters in order, just before the first signature.
        List<String> strings = metadataStrings(field.getDeclaringClass());
        List<String> before =
                strings.stream().takeWhile(text -> !text.startsWith("(")).toList();
        List<String> names = before.stream()
                .filter(text -> !text.isEmpty() && !text.endsWith(";") && !text.equals("<init>"))
                .toList();
        if (before.size() == strings.size() || !names.contains(field.getName())) {
            return null;
        }
        for (Constructor<?> constructor : field.getDeclaringClass().getDeclaredConstructors()) {
            String signature = MethodType.methodType(void.class, constructor.getParameterTypes())
                    .toMethodDescriptorString();
            int position = constructor.getParameterCount() - (names.size() - names.lastIndexOf(field.getName()));
            if (signature.equals(strings.get(before.size()))
                    && position >= 0
                    && constructor.getParameterTypes()[position] == field.getType()) {
                return constructor.getParameters()[position];
            }
        }
        return null;
    }

    private static List<String> metadataStrings(Class<?> type) {
        for (Annotation annotation : type.getDeclaredAnnotations()) {
            if (annotation.annotationType().getName().equals("kotlin.Metadata")) {
                try {
                    return List.of((String[])
                            annotation.annotationType().getMethod("d2").invoke(annotation));
                } catch (ReflectiveOperationException e) {
                    throw ReflectiveFields.unchecked(e);
                }
            }
        }
        return List.of();
    }
}
