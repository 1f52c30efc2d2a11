package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A field of any object as the debugger names it: a root, a slash and a path, as in {@code game/screen.score}. */
public record ObjectFieldAddress(String root, FieldPath path) {
    private static final Pattern TEXT = Pattern.compile("\\s*+(game|system:[^/]++|static:[^/]++|\\d++v\\d++)/(.+)");

    /**
     * What a field held when it was read.
     *
     * @param object the field's object if its value is only a caption, so that another one like it is a change too
     */
    public record Reading(Value value, @Nullable Object object) {
        public boolean differsFrom(Reading other) {
            return object != other.object || !value.equals(other.value);
        }
    }

    /** Null for text of another form. It may look up a class, so keep it off the game's thread. */
    public static @Nullable ObjectFieldAddress parse(GameClasses classes, String text) {
        Matcher parts = TEXT.matcher(text);
        return parts.matches()
                ? new ObjectFieldAddress(
                        new ObjectJobs(classes).prepared(parts.group(1)),
                        FieldPath.parse(parts.group(2).strip()))
                : null;
    }

    /** Reads the field, and lists the fields whose stores can change it. Refuses a path that leads nowhere. */
    public Reading read(WorldAccess world, GameClasses classes, WatchedFields.Sink fields) {
        ObjectLocator locator = new ObjectLocator(world, classes);
        Object start = locator.find(root, FieldPath.root()).value();
        var unused = new WatchedFields(world, classes, fields).along(start, Object.class, path.steps(), 0, 0);
        ObjectPlace place = locator.find(root, path);
        Value value = new ObjectDescriber(locator).valueOf(place);
        boolean opaque = ValueTrees.isOpaque(value);
        if (!opaque) {
            var unusedToo =
                    new WatchedFields(world, classes, fields).along(place.value(), place.type(), List.of(), 0, 1);
        }
        boolean lasting = !place.is(ObjectPlace.Trait.COPY) && !(place.value() instanceof ObjectParts.Group);
        return new Reading(value, opaque && lasting ? place.value() : null);
    }

    @Override
    public String toString() {
        return root + "/" + path;
    }
}
