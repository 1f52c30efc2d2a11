package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.value.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an archive's references name entities. A link is 0 for none, a row plus one, or past the rows a position in
 * {@code outside}. So relinking is one array look-up.
 *
 * @param outside the handles of entities that are referred to and not saved
 * @param byId the link of each id, where references in values are ids; null where they are links in decimal
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record ReferenceLinks(long[] outside, @Nullable Map<String, Integer> byId) {
    /** What {@link #of} returns for a reference that names nothing. */
    public static final int DANGLING = -1;

    /** The value that represents a link, in an archive without {@link #byId}. */
    public static Value ref(int link) {
        return link == 0 ? Value.ofNull() : new Value.Ref(Integer.toString(link));
    }

    /** The link that a reference's target means. */
    public int of(String target) {
        if (byId != null) {
            return byId.getOrDefault(target, DANGLING);
        }
        try {
            return Math.max(Integer.parseInt(target), DANGLING);
        } catch (NumberFormatException e) {
            return DANGLING;
        }
    }
}
