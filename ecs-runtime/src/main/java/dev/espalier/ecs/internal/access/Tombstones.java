package dev.espalier.ecs.internal.access;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.value.FieldPath;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What destroys and removes took away, kept for {@code restore}. The oldest go when there are too many. */
public final class Tombstones {
    private static final int MAX_TOKENS = 200_000;

    /** An entity or a component takes about 128 bytes here, and all of them get a sixteenth of the heap at most. */
    private static final long MAX_WEIGHT =
            Math.min(2_000_000, Runtime.getRuntime().maxMemory() / 16 / 128);

    /** Something that can be brought back. */
    public interface Tombstone {
        /** How many entities and components it holds. */
        int weight();

        /** Gives up what it holds back, for good. */
        void expire();

        /** What the edit that left it did, for a client that knows only the token. */
        default List<Trace> traces() {
            return List.of();
        }
    }

    /** One thing that an edit did. */
    public sealed interface Trace {
        /** A place in a component was written, or with the root path the component was replaced or removed. */
        record Written(long entity, PoolAccess pool, FieldPath path) implements Trace {}

        record Destroyed(long entity, long parent, @Nullable Origin origin) implements Trace {}

        record Moved(long entity) implements Trace {}
    }

    // A token from an earlier run of the game must not mean anything in this one.
    private final String prefix = Long.toString(System.nanoTime() & Long.MAX_VALUE, Character.MAX_RADIX) + "-";
    private final Map<String, Tombstone> byToken = new LinkedHashMap<>();
    private long issued;
    private long weight;

    public String newToken() {
        return prefix + ++issued;
    }

    public void keep(String token, Tombstone tombstone) {
        Tombstone replaced = byToken.remove(token);
        byToken.put(token, tombstone);
        weight += tombstone.weight() - (replaced == null ? 0 : replaced.weight());
    }

    public @Nullable Tombstone peek(String token) {
        return byToken.get(token);
    }

    /** Empty for a token that is used up or has expired. */
    public List<Trace> traces(String token) {
        Tombstone tombstone = byToken.get(token);
        return tombstone == null ? List.of() : tombstone.traces();
    }

    /** Removes a tombstone and hands it over. */
    public Tombstone take(String token) {
        Tombstone tombstone = byToken.remove(token);
        if (tombstone == null) {
            throw new EcsException(
                    EcsException.Reason.EXPIRED,
                    "restore token \"" + token
                            + "\" has expired: it was used already, or the world no longer keeps it");
        }
        weight -= tombstone.weight();
        return tombstone;
    }

    /** Expires the oldest until the rest are within bounds, but never the {@code spared} newest. */
    public void trim(int spared) {
        Iterator<Tombstone> oldest = byToken.values().iterator();
        while (byToken.size() > spared && (byToken.size() > MAX_TOKENS || weight > MAX_WEIGHT)) {
            Tombstone tombstone = oldest.next();
            oldest.remove();
            weight -= tombstone.weight();
            tombstone.expire();
        }
    }

    public void expireAll() {
        byToken.values().forEach(Tombstone::expire);
        byToken.clear();
        weight = 0;
    }
}
