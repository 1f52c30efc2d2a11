package dev.espalier.reflect.internal.mapping;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives one of Espalier's own classes a codec that applies in every registry, with nothing to configure. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface BuiltInCodec {
    /** A public class with a public constructor that takes nothing. */
    Class<? extends Supplier<CodecModel.Codec>> value();

    /** Reads the annotation. */
    final class Reader {
        private Reader() {}

        public static CodecModel.@Nullable Codec codecOf(Class<?> type) {
            BuiltInCodec coded = type.getAnnotation(BuiltInCodec.class);
            try {
                return coded == null
                        ? null
                        : coded.value().getConstructor().newInstance().get();
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
    }
}
