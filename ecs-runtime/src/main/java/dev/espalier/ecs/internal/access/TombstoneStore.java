package dev.espalier.ecs.internal.access;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.io.ObjectSizeEstimator;
import dev.espalier.reflect.internal.mapping.library.box2d.RemovedBody;
import dev.espalier.reflect.value.FieldPath;
import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps destroyed entities and removed components for {@code restore}. The oldest expire when there are too many. */
public final class TombstoneStore {
    private static final int MAX_TOKENS = 200_000;

    /** The approximate size of an entity or a small component here. */
    private static final int BYTES_PER_WEIGHT = 128;

    /** All tombstones together get a sixteenth of the heap at most. */
    private static final long MAX_WEIGHT =
            Math.min(2_000_000, Runtime.getRuntime().maxMemory() / 16 / BYTES_PER_WEIGHT);

    /** Something that can be brought back. */
    public interface Tombstone {
        /** How many entities and components it holds. */
        int weight();

        /** The components that it holds, whose large parts count too. */
        default List<@Nullable Object> objects() {
            return List.of();
        }

        /** Whether it would bring a body back to this physics world. */
        default boolean holdsBodyOf(Object physicsWorld) {
            return false;
        }

        /** Permanently releases what it holds. */
        void expire();

        /** What the edit that created this tombstone did, for a client that knows only the token. */
        default List<Trace> traces() {
            return List.of();
        }
    }

    /** One thing that an edit did. */
    public sealed interface Trace {
        /** A place in a component was written, or with the root path the component was replaced or removed. */
        record Written(long entity, PoolAccess pool, FieldPath path) implements Trace {}

        record Destroyed(long entity, long parent, @Nullable EntityOrigin origin) implements Trace {}

        record Moved(long entity) implements Trace {}
    }

    private record Kept(Tombstone tombstone, long weight) {}

    // A token from an earlier run of the game must not mean anything in this one.
    private final String prefix = Long.toString(System.nanoTime() & Long.MAX_VALUE, Character.MAX_RADIX) + "-";
    private final Map<String, Kept> byToken = new LinkedHashMap<>();
    private final EditedObjects editedObjects = new EditedObjects();
    private long issued;
    private long weight;
    private WeakReference<RemovedBody.@Nullable Ledger> removedBodies = new WeakReference<>(null);

    /** The record of removed physics bodies, which lasts as long as some tombstone holds one of them. */
    public RemovedBody.Ledger removedBodies() {
        RemovedBody.Ledger ledger = removedBodies.get();
        if (ledger == null) {
            ledger = new RemovedBody.Ledger();
            removedBodies = new WeakReference<>(ledger);
        }
        return ledger;
    }

    public EditedObjects editedObjects() {
        return editedObjects;
    }

    public String newToken() {
        return prefix + ++issued;
    }

    public void keep(String token, Tombstone tombstone) {
        keepAll(Map.of(token, tombstone));
    }

    /** Keeps the tombstones of one patch, by token. */
    public void keepAll(Map<String, ? extends Tombstone> tombstones) {
        ObjectSizeEstimator sizes = new ObjectSizeEstimator();
        tombstones.forEach((token, tombstone) -> {
            long bytes = tombstone.objects().stream().mapToLong(sizes::add).sum();
            Kept kept = new Kept(tombstone, tombstone.weight() + bytes / BYTES_PER_WEIGHT);
            Kept replaced = byToken.remove(token);
            byToken.put(token, kept);
            weight += kept.weight() - (replaced == null ? 0 : replaced.weight());
        });
    }

    public @Nullable Tombstone peek(String token) {
        Kept kept = byToken.get(token);
        return kept == null ? null : kept.tombstone();
    }

    /** Empty for a token that is used up or has expired. */
    public List<Trace> traces(String token) {
        Tombstone tombstone = peek(token);
        return tombstone == null ? List.of() : tombstone.traces();
    }

    /** Removes a tombstone and hands it over. */
    public Tombstone take(String token) {
        Kept kept = byToken.remove(token);
        if (kept == null) {
            throw new EcsException(
                    EcsException.Reason.EXPIRED,
                    "restore token \"" + token
                            + "\" has expired: it was used already, or the world no longer keeps it");
        }
        weight -= kept.weight();
        return kept.tombstone();
    }

    /** Expires the oldest until the rest are within bounds, but never the {@code spared} newest. */
    public void trim(int spared) {
        Iterator<Kept> oldest = byToken.values().iterator();
        while (byToken.size() > spared && (byToken.size() > MAX_TOKENS || weight > MAX_WEIGHT)) {
            Kept kept = oldest.next();
            oldest.remove();
            weight -= kept.weight();
            kept.tombstone().expire();
        }
    }

    /** Lets go of a physics world that the game has finished with. */
    public void expireBodiesOf(Object physicsWorld) {
        List<String> tokens = byToken.entrySet().stream()
                .filter(entry -> entry.getValue().tombstone().holdsBodyOf(physicsWorld))
                .map(Map.Entry::getKey)
                .toList();
        tokens.forEach(token -> take(token).expire());
    }

    public void expireAll() {
        byToken.values().forEach(kept -> kept.tombstone().expire());
        byToken.clear();
        weight = 0;
    }
}
