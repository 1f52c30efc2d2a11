package dev.espalier.editor.document.levels;

import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.save.SaveScope;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.project.LinkableFields;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Moves entities from one level to another, so that every reference from them and to them still holds. */
public final class EntityTransfer {
    private static final String OBJECT = "object-";

    private EntityTransfer() {}

    /**
     * Moves subtrees as part of a {@link ProjectEdit}. They keep their components, positions included, and their ids
     * where those are free. It is refused if a reference would have to cross levels in a field that cannot.
     *
     * @param handles the tops of the subtrees, in {@code from}
     * @param parent the handle of their new parent in {@code to}; null for none
     * @return each moved entity's new id by its old one
     */
    public static Map<String, String> move(
            LevelFiles files, Path from, List<String> handles, Path to, @Nullable String parent) throws IOException {
        Map<EntityAddress, EntityAddress> moved = new LinkedHashMap<>();
        try (OpenedLevel source = files.open(from);
                OpenedLevel target = files.open(to)) {
            if (source.file().equals(target.file())) {
                throw new IOException("they are in " + to.getFileName() + " already");
            }
            long[] tops = source.onWorld(world -> WorldLookup.topmost(
                    WorldInternals.inside(world).tree(),
                    handles.stream().mapToLong(HandleBits::parse).toArray()));
            List<String> roots = texts(tops);
            Set<String> leaving = new HashSet<>(texts(source.onWorld(
                    world -> WorldLookup.subtrees(WorldInternals.inside(world).tree(), tops))));
            source.replace(crossingAsLinks(files, source, leaving, to));
            String uri = target.file().toUri().toString();
            byte[] scene =
                    source.call(new WorldPack("scene", roots, false, uri)).bytes();
            graftAs(addressesOf(source, roots), target, new WorldGraft(scene, parent, uri, true, false), moved);
            source.patch(roots.stream().map(Edit::destroySubtree).toList());
        }
        LinkRetargeter.retarget(files, moved);
        Map<String, String> ids = new LinkedHashMap<>();
        moved.forEach((before, after) -> ids.put(before.id(), after.id()));
        return ids;
    }

    private static List<String> texts(long[] handles) {
        return Arrays.stream(handles).mapToObj(HandleBits::text).toList();
    }

    /** Links, by the present addresses, for the references between the entities that leave and those that stay. */
    private static Map<EntityReference, Value> crossingAsLinks(
            LevelFiles files, OpenedLevel source, Set<String> leaving, Path to) throws IOException {
        Map<EntityReference, Value> links = new LinkedHashMap<>();
        for (EntityReference reference : source.references()) {
            String target = reference.localTarget();
            if (target == null
                    || !source.ids().containsKey(target)
                    || leaving.contains(target) == leaving.contains(reference.entity())) {
                continue;
            }
            // An object property of a Tiled map can only name an object of that map.
            if (TiledMapFile.isNamedSo(leaving.contains(reference.entity()) ? to : source.file())
                    || !LinkableFields.accepts(files.project(), reference.type(), reference.kind())) {
                throw new IOException(reference.field() + " of " + source.nameOf(reference.entity()) + " refers to "
                        + source.nameOf(target) + ", and cannot lead to another level. Move both, or clear it");
            }
            links.put(reference, new EntityAddress(source.file(), source.idOf(target)).linkFrom(reference.base()));
        }
        return links;
    }

    /** The addresses of subtrees, in the order in which a pack of them has them. */
    public static List<EntityAddress> addressesOf(OpenedLevel level, List<String> tops) {
        SaveScope scope = new SaveScope(tops.stream().map(HandleBits::parse).toList(), true, null, false);
        return texts(level.onWorld(world -> scope.handles(WorldInternals.inside(world)))).stream()
                .map(handle -> new EntityAddress(level.file(), level.idOf(handle)))
                .toList();
    }

    /**
     * Pastes entities that were cut, as part of a {@link ProjectEdit}. They take the place of the originals in every
     * link, unless those are back in their level.
     */
    public static GraftResult paste(LevelFiles files, List<EntityAddress> originals, Path to, WorldGraft graft)
            throws IOException {
        boolean gone = Files.exists(originals.get(0).file());
        if (gone) {
            try (OpenedLevel source = files.open(originals.get(0).file())) {
                gone = originals.stream().allMatch(original -> source.handleOf(original.id()) == null);
            }
        }
        Map<EntityAddress, EntityAddress> moved = new LinkedHashMap<>();
        GraftResult result;
        try (OpenedLevel target = files.open(to)) {
            result = gone ? graftAs(originals, target, graft, moved) : target.perform(graft, GraftResult::undo);
        }
        moved.entrySet().removeIf(entry -> entry.getKey().equals(entry.getValue()));
        LinkRetargeter.retarget(files, moved);
        return result;
    }

    /** Adds copies that have their originals' ids where those are free, and puts each one's address in {@code moved}. */
    private static GraftResult graftAs(
            List<EntityAddress> originals,
            OpenedLevel target,
            WorldGraft graft,
            Map<EntityAddress, EntityAddress> moved) {
        Map<String, String> before = target.ids();
        Set<String> taken = Set.copyOf(before.values());
        GraftResult result = target.perform(graft, GraftResult::undo);
        // Both lists have parents before children and siblings in order.
        List<String> copies = target.ids().keySet().stream()
                .filter(handle -> !before.containsKey(handle))
                .toList();
        if (copies.size() != originals.size()) {
            throw new IllegalStateException(
                    "only " + copies.size() + " of " + originals.size() + " entities could be moved");
        }
        Map<String, String> kept = new HashMap<>();
        int lastObject = taken.stream()
                .filter(id -> id.matches(OBJECT + "\\d{1,8}"))
                .mapToInt(id -> Integer.parseInt(id.substring(OBJECT.length())))
                .max()
                .orElse(0);
        for (int i = 0; i < copies.size(); i++) {
            // A Tiled map keeps only ids of its own form.
            boolean renumbered = TiledMapFile.isNamedSo(target.file())
                    && !originals.get(i).file().equals(target.file());
            String id = renumbered
                    ? OBJECT + (lastObject + 1 + i)
                    : originals.get(i).id();
            if (!taken.contains(id)) {
                kept.put(copies.get(i), id);
            }
        }
        target.assignIds(kept);
        for (int i = 0; i < copies.size(); i++) {
            moved.put(originals.get(i), new EntityAddress(target.file(), target.idOf(copies.get(i))));
        }
        return result;
    }
}
