package dev.espalier.ecs.internal.access;

import dev.espalier.reflect.value.FieldPath;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The objects that the latest edits of a world wrote into. The undo of an older edit still works if its object is in
 * its place.
 */
public final class EditedObjects {
    private static final int MAX_KEPT = 4096;

    private record Key(String id, long entity, FieldPath path) {}

    private final Map<Key, EditedObject> latest = new LinkedHashMap<>();

    public void keep(long entity, FieldPath path, EditedObject object) {
        Key key = new Key(object.id(), entity, path);
        latest.remove(key);
        latest.put(key, object);
        if (latest.size() > MAX_KEPT) {
            latest.remove(latest.keySet().iterator().next());
        }
    }

    public @Nullable EditedObject find(String id, long entity, FieldPath path) {
        return latest.get(new Key(id, entity, path));
    }

    /** Says that an edit has put a new collection in the place of one that it could not resize. */
    public void follow(@Nullable Object replaced, Object successor) {
        if (replaced != null && replaced != successor) {
            latest.values().forEach(object -> object.follow(replaced, successor));
        }
    }
}
