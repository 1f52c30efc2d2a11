package dev.espalier.ecs.clusters;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Carrier;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.Disk;
import dev.espalier.ecs.internal.archive.Encodings;
import dev.espalier.ecs.internal.archive.load.Loader;
import dev.espalier.ecs.internal.archive.model.Limits;
import dev.espalier.ecs.internal.archive.model.Parsed;
import dev.espalier.ecs.internal.archive.model.Problem;
import dev.espalier.ecs.internal.archive.model.Problems;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.save.Scope;
import dev.espalier.ecs.internal.archive.save.WorldCopy;
import dev.espalier.ecs.internal.cluster.Unloading;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.internal.tree.Handles;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Moves the components of one cluster's entities to a pack, and back onto the same entities. */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
record ClusterFiles(LocalWorld world, long[] members) {
    private static final long PARSED_PER_BYTE = 16;

    List<String> save(Path file) {
        Unloading.requireInMemory(world, members);
        Scope scope = new Scope(Arrays.stream(members).boxed().toList(), false, null, true);
        WorldCopy.Saved saved = new WorldCopy(world, scope).encode(PackFormat.NAME, Disk.uri(file));
        ArchiveFiles.write(file, saved.bytes());
        return saved.warnings();
    }

    /** Frees the components of entities that are saved and unloaded. */
    void evict(Consumer<Runnable> undo) {
        PoolAccess marks = Unloading.pool(world, Unloading.MARK);
        PoolAccess evicted = Unloading.pool(world, Unloading.EVICTED);
        for (long member : members) {
            Set<Long> handles = new LinkedHashSet<>(List.of(member));
            ((Carrier) marks.raw(member)).copy(handle -> {
                handles.add(handle);
                return handle;
            });
            handles.remove(Handles.NONE);
            long[] savedAs = handles.stream().mapToLong(Long::longValue).toArray();
            Entity[] links = Arrays.stream(savedAs).skip(1).mapToObj(Entity::of).toArray(Entity[]::new);
            evicted.putRaw(member, new EntityEvicted(savedAs, links));
            undo.accept(() -> evicted.remove(member));
            Unloading.forget(world, member, undo);
        }
    }

    List<String> load(Path file, Consumer<Runnable> undo) {
        Arrays.stream(world.stores().pools()).forEach(Store::requireUnread);
        Problems problems = new Problems(file.toString());
        Parsed parsed = Encodings.parse(ArchiveFiles.read(file), Disk.uri(file), Limits.current(), problems);
        long[] saved = parsed.archive().rows().handles();
        if (saved == null) {
            throw wrongFile(file, "it is a scene, and a cluster is saved as a pack");
        }
        Map<Long, Long> today = today();
        long[] targets = LongStream.concat(
                        LongStream.concat(LongStream.of(Handles.NONE), Arrays.stream(saved)),
                        Arrays.stream(parsed.archive().links().outside()))
                .map(handle -> today.getOrDefault(handle, handle))
                .toArray();
        Set<Long> filled = clear(file, Arrays.copyOfRange(targets, 1, saved.length + 1), undo);
        Loader.refill(
                world,
                parsed,
                targets,
                (table, row) -> !Unloading.stays(table.type()) && filled.contains(targets[row + 1]),
                problems);
        return problems.list().stream().map(Problem::toString).toList();
    }

    /** As {@link #load} for the members that are only in the file, as one step of a patch that may yet fail. */
    void loadEvicted(Path file, Consumer<Runnable> undo) {
        long[] evicted = Arrays.stream(members)
                .filter(Unloading.pool(world, Unloading.EVICTED)::has)
                .toArray();
        Map<Long, List<PoolAccess>> before = new HashMap<>();
        Arrays.stream(evicted).forEach(member -> before.put(member, world.poolsOf(member)));
        try {
            HeapBudget.charge(PARSED_PER_BYTE * file.toFile().length());
            new ClusterFiles(world, evicted).load(file, undo);
        } catch (UncheckedIOException e) {
            throw new EcsException(EcsException.Reason.BAD_ARCHIVE, String.valueOf(e.getMessage()), e);
        }
        undo.accept(() -> before.forEach((member, had) -> world.poolsOf(member).stream()
                .filter(pool -> !had.contains(pool))
                .forEach(pool -> pool.remove(member))));
    }

    /** Maps each handle in the file to its current entity, where that is known. */
    private Map<Long, Long> today() {
        PoolAccess evicted = Unloading.pool(world, Unloading.EVICTED);
        Map<Long, Long> today = new HashMap<>();
        for (long member : members) {
            if (evicted.has(member)) {
                EntityEvicted mark = (EntityEvicted) evicted.raw(member);
                for (int i = 0; i < Math.min(mark.savedAs().length, mark.links().length + 1); i++) {
                    Entity link = i == 0 ? Entity.of(member) : mark.links()[i - 1];
                    today.putIfAbsent(mark.savedAs()[i], link == null ? Handles.NONE : link.bits());
                }
            }
        }
        return today;
    }

    /** Turns the unloaded members that are in the file into loaded entities with no components, and returns them. */
    private Set<Long> clear(Path file, long[] inFile, Consumer<Runnable> undo) {
        PoolAccess marks = Unloading.pool(world, Unloading.MARK);
        PoolAccess evicted = Unloading.pool(world, Unloading.EVICTED);
        Set<Long> saved = new HashSet<>(Arrays.stream(inFile).boxed().toList());
        if (Arrays.stream(members).noneMatch(saved::contains)) {
            throw wrongFile(file, "it has none of the cluster's entities");
        }
        Set<Long> filled = new HashSet<>();
        for (long member : members) {
            if (evicted.has(member)) {
                if (!saved.contains(member)) {
                    throw wrongFile(file, "it lacks " + Lookup.describe(world.tree(), member));
                }
                Object mark = evicted.raw(member);
                evicted.remove(member);
                undo.accept(() -> evicted.putRaw(member, mark));
            }
            if (marks.has(member) && saved.contains(member)) {
                Unloading.forget(world, member, undo);
                filled.add(member);
            }
        }
        Unloading.load(world, members, undo);
        return filled;
    }

    private static EcsException wrongFile(Path file, String why) {
        return new EcsException(
                EcsException.Reason.BAD_ARCHIVE, file + " is not what this cluster was saved to: " + why);
    }
}
