package dev.espalier.reflect.internal.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Searches a class's file, which runs none of its code. */
final class ClassFileSearch {
    private static final int FIELD_REFERENCE = 9;
    private static final char GET_FIELD = 0xb4;

    private ClassFileSearch() {}

    /** Whether the file contains this text; {@code unreadable} if there is no file to read. */
    static boolean mentions(Class<?> type, String text, boolean unreadable) {
        byte[] file = read(type);
        return file == null ? unreadable : new String(file, StandardCharsets.ISO_8859_1).contains(text);
    }

    private static byte @Nullable [] read(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException e) {
            return null;
        }
    }

    /**
     * Whether a field that the compiler made is state: a captured variable, or an outer object that the class reads.
     * Java 17 gives every inner class a link to its outer object, used or not.
     */
    static boolean isCaptured(Field field) {
        if (!field.getName().startsWith("this$")) {
            return field.getName().matches("val\\$.*|\\$[a-z]\\w*")
                    && !field.getName().equals("$jacocoData");
        }
        byte[] file = read(field.getDeclaringClass());
        if (file == null) {
            return false;
        }
        String bytes = new String(file, StandardCharsets.ISO_8859_1);
        return constantsOf(file, field.getName())
                .anyMatch(index ->
                        bytes.contains(new String(new char[] {GET_FIELD, (char) (index >> 8), (char) (index & 0xff)})));
    }

    /** The positions in a class file's constant pool of its references to a field. */
    private static IntStream constantsOf(byte[] bytes, String name) {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int[] starts = new int[file.position(8).getChar()];
        for (int index = 1; index < starts.length; index++) {
            starts[index] = file.position();
            int tag = file.get();
            int length = switch (tag) {
                case 1 -> file.getChar();
                case 5, 6 -> 8;
                case 15 -> 3;
                case 7, 8, 16, 19, 20 -> 2;
                default -> 4;
            };
            file.position(file.position() + length);
            index += tag == 5 || tag == 6 ? 1 : 0;
        }
        return IntStream.range(1, starts.length).filter(index -> {
            if (starts[index] == 0 || file.get(starts[index]) != FIELD_REFERENCE) {
                return false;
            }
            int text = starts[file.getChar(starts[file.getChar(starts[index] + 3)] + 1)];
            return name.equals(new String(bytes, text + 3, file.getChar(text + 1), StandardCharsets.UTF_8));
        });
    }
}
