package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.QuerySyntaxException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A breakpoint's parsed condition: a query, or one of {@code changed(Health.hp)}, {@code added(Health)}, {@code
 * removed(Health)}, {@code created()} and {@code destroyed()}, which a comma and a query may follow.
 *
 * @param location what is in the parentheses
 * @param query the whole of a {@code MATCHED}; for the others, the entities that count, or null for all
 */
public record BreakpointTrigger(
        Kind kind,
        @Nullable FieldLocation location,
        @Nullable StandingQuery query) {
    private static final Pattern HEAD = Pattern.compile("\\s*+(changed|added|removed|created|destroyed)\\s*+\\("
            + "((?:[^()\"'`]++|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|`(?:[^`\\\\]++|\\\\.)*+`)*+)"
            + "(\\)\\s*+)?");

    private static final Pattern THREW = Pattern.compile("\\s*+threw\\s*+\\((\\s*+\\)\\s*+)?");

    /** What happens to an entity. */
    public enum Kind {
        MATCHED,
        CHANGED,
        ADDED,
        REMOVED,
        CREATED,
        DESTROYED,
        /** Not a change to an entity, so {@link #parse} does not read it. */
        THREW;

        /** Its name in text and in the protocol. */
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether the text is {@code threw()}. */
    public static boolean isThrew(String text) {
        Matcher threw = THREW.matcher(text);
        return threw.matches() && threw.group(1) != null;
    }

    /** Refuses bad text with its column. */
    public static BreakpointTrigger parse(WorldAccess world, String text) {
        if (text.isBlank()) {
            throw QuerySyntaxException.at(1, "expected a query such as Health.hp < 0, or changed(Health.hp)");
        }
        if (THREW.matcher(text).lookingAt()) {
            throw QuerySyntaxException.at(text.indexOf('(') + 2, "threw() takes nothing, and no query can follow it");
        }
        Matcher head = HEAD.matcher(text);
        if (!head.lookingAt()) {
            return new BreakpointTrigger(Kind.MATCHED, null, new StandingQuery(world, text));
        }
        if (head.group(3) == null) {
            throw QuerySyntaxException.at(head.end() + 1, "expected \")\"");
        }
        Kind kind = Kind.valueOf(head.group(1).toUpperCase(Locale.ROOT));
        FieldLocation location = location(world, kind, text.substring(0, head.end(2)), head.start(2));
        int end = head.end();
        if (end == text.length()) {
            return new BreakpointTrigger(kind, location, null);
        }
        if (text.charAt(end) != ',' || text.substring(end + 1).isBlank()) {
            throw QuerySyntaxException.at(end + 1, "expected the end, or a comma and a query such as entity == 12v3");
        }
        if (location != null && location.isGlobal()) {
            throw QuerySyntaxException.at(end + 1, "a global belongs to no entity, so no query can follow it");
        }
        // Replacing the prefix with blanks keeps the columns in error messages correct.
        return new BreakpointTrigger(
                kind, location, new StandingQuery(world, " ".repeat(end + 1) + text.substring(end + 1)));
    }

    private static @Nullable FieldLocation location(WorldAccess world, Kind kind, String text, int from) {
        if (kind == Kind.CREATED || kind == Kind.DESTROYED) {
            if (!text.substring(from).isBlank()) {
                throw QuerySyntaxException.at(
                        from + 1, "nothing goes in these parentheses; write " + kind.word() + "(), Health");
            }
            return null;
        }
        FieldLocation location = FieldLocation.parse(world.schema(), text, from);
        if (kind != Kind.CHANGED && !location.path().isEmpty()) {
            throw QuerySyntaxException.at(from + 1, kind.word() + " takes a whole component; for a field, use changed");
        }
        return location;
    }
}
