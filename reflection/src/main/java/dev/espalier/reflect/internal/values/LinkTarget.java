package dev.espalier.reflect.internal.values;

import dev.espalier.reflect.value.Value;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a reference to an entity of another level leads: {@code {"$link": "cave.scene.json#id"}}.
 *
 * @param file relative to the file that holds the link, with {@code /}
 */
public record LinkTarget(String file, String id) {
    public static final String EXPECTED = "a link such as cave.scene.json#id";

    /** Both a file's name and an id may hold a {@code #}, so one that follows a level's extension is preferred. */
    private static final Pattern AFTER_EXTENSION = Pattern.compile("(?i)\\.(json|pack)#");

    /** Null for text that lacks the file or the id. */
    public static @Nullable LinkTarget parse(String text) {
        Matcher extension = AFTER_EXTENSION.matcher(text);
        int mark = extension.find() ? extension.end() - 1 : text.indexOf('#');
        return mark <= 0 || mark == text.length() - 1
                ? null
                : new LinkTarget(text.substring(0, mark), text.substring(mark + 1));
    }

    /** Null for any value that is not a well-formed link. */
    public static @Nullable LinkTarget of(@Nullable Value value) {
        return value instanceof Value.Struct struct && struct.get(ValueTrees.LINK) instanceof Value.Text text
                ? parse(text.value())
                : null;
    }

    /** Whether a value is meant as a link, well-formed or not. */
    public static boolean isLink(@Nullable Value value) {
        return value instanceof Value.Struct struct && struct.has(ValueTrees.LINK);
    }

    public LinkTarget withFile(String other) {
        return new LinkTarget(other, id);
    }

    public Value.Struct toValue() {
        return Value.struct().put(ValueTrees.LINK, toString()).build();
    }

    @Override
    public String toString() {
        return file + "#" + id;
    }
}
