package dev.espalier.ecs.internal.archive.model;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.reflect.internal.values.HandleBits;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the ids that an archive's entities have in a scene, all different.
 *
 * <p>The empty instance keeps its ids. So does the oldest load, unless it is there twice. Every other instance is
 * prefixed, whether or not its ids would collide, so that a later graft does not change the ids of an earlier one.
 */
public final class SavedIds {
    private final ArchiveRows rows;
    private final String[] ids;
    private final Set<String> taken = new HashSet<>();

    private SavedIds(ArchiveRows rows) {
        this.rows = rows;
        this.ids = new String[rows.count()];
    }

    /** The ids, by row. */
    public static String[] of(ArchiveRows rows) {
        SavedIds saved = new SavedIds(rows);
        saved.assign();
        return saved.ids;
    }

    private void assign() {
        Map<String, List<Integer>> byInstance = new LinkedHashMap<>();
        Map<String, @Nullable URI> sources = new HashMap<>();
        byInstance.put("", new ArrayList<>());
        for (EntityOrigin.Load load : rows.loads()) {
            byInstance.putIfAbsent(load.instance(), new ArrayList<>());
            sources.putIfAbsent(load.instance(), load.source());
        }
        for (int row = 0; row < ids.length; row++) {
            EntityOrigin origin = rows.origins()[row];
            if (origin != null) {
                Objects.requireNonNull(byInstance.get(origin.load().instance())).add(row);
            }
        }
        byInstance.forEach((instance, members) -> place(members, prefix(instance, members, sources)));
        long[] handles = rows.handles();
        for (int row = 0; row < ids.length; row++) {
            if (ids[row] == null) {
                ids[row] = claim(fromHandle(Objects.requireNonNull(handles)[row]));
            }
        }
    }

    private String prefix(String instance, List<Integer> members, Map<String, @Nullable URI> sources) {
        if (instance.isEmpty()) {
            return "";
        }
        EntityOrigin.Load oldest = rows.loads().get(0);
        boolean alone = oldest.instance().equals(instance)
                && sources.entrySet().stream()
                        .noneMatch(other -> !other.getKey().isEmpty()
                                && !other.getKey().equals(instance)
                                && Objects.equals(other.getValue(), oldest.source()));
        String prefix = alone ? "" : instance + "/";
        for (int attempt = 1; collides(members, prefix); attempt++) {
            prefix = instance + (attempt == 1 ? "" : "~" + attempt) + "/";
        }
        return prefix;
    }

    private boolean collides(List<Integer> members, String prefix) {
        return members.stream().anyMatch(row -> taken.contains(prefix + idOf(row)));
    }

    private void place(List<Integer> members, String prefix) {
        // Duplicates are handled after every first use of an id, so that a generated id cannot displace one.
        List<Integer> repeats = new ArrayList<>();
        for (int row : members) {
            ids[row] = prefix + idOf(row);
            if (!taken.add(ids[row])) {
                repeats.add(row);
            }
        }
        repeats.forEach(row -> ids[row] = claim(ids[row]));
    }

    private String idOf(int row) {
        return Objects.requireNonNull(rows.origins()[row]).id();
    }

    private String claim(String wanted) {
        String id = wanted;
        for (int attempt = 2; !taken.add(id); attempt++) {
            id = wanted + "~" + attempt;
        }
        return id;
    }

    private static String fromHandle(long handle) {
        int generation = HandleBits.generation(handle);
        return "e" + HandleBits.index(handle) + (generation == 1 ? "" : "-" + Integer.toUnsignedString(generation));
    }
}
