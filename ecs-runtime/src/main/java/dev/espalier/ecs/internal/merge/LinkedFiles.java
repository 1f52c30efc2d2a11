package dev.espalier.ecs.internal.merge;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.Limits;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.prefab.Template;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The prefabs and assets around a scene that is being merged: as each side has them, and as they will be afterwards.
 * Paths start at the scene's folder. For one merge.
 */
public final class LinkedFiles {

    private final PrefabFinder.Files base;
    private final PrefabFinder.Files ours;
    private final PrefabFinder.Files theirs;
    private final Map<@Nullable Side, PrefabFinder> finders = new HashMap<>();
    private final Map<List<Object>, Boolean> existing = new HashMap<>();

    public LinkedFiles(PrefabFinder.Files base, PrefabFinder.Files ours, PrefabFinder.Files theirs) {
        this.base = base;
        this.ours = ours;
        this.theirs = theirs;
    }

    /** For use where only one version of the files is available. */
    public static LinkedFiles of(PrefabFinder.Files files) {
        return new LinkedFiles(files, files, files);
    }

    /** A side's prefab, or for a null side the merged one. Null if it cannot be read. */
    @Nullable
    Template template(@Nullable Side side, @Nullable String link) {
        return link == null
                ? null
                : finders.computeIfAbsent(
                                ours.equals(theirs) ? Side.OURS : side,
                                view -> new PrefabFinder(
                                        view == null ? this::merged : of(view), Template.NO_TYPES, true))
                        .wholeTemplate(link);
    }

    /** Whether a side has a file, or for a null side whether the merge leaves it. */
    boolean exists(@Nullable Side side, String link) {
        if (side != null) {
            return has(of(side), link);
        }
        return has(ours, link) == has(theirs, link) ? has(ours, link) : !has(base, link);
    }

    private PrefabFinder.Files of(Side side) {
        return side == Side.OURS ? ours : theirs;
    }

    private boolean has(PrefabFinder.Files files, String link) {
        return existing.computeIfAbsent(List.of(files, link), first -> {
            try {
                return !FileLinks.isAbsolute(link) && files.read(link, Limits.current()) != null;
            } catch (UncheckedIOException | EcsException unreadable) {
                return true;
            }
        });
    }

    private byte @Nullable [] merged(String path, Limits limits) {
        byte[] mine = ours.read(path, limits);
        byte[] yours = theirs.read(path, limits);
        byte[] old = Arrays.equals(mine, yours) ? mine : base.read(path, limits);
        if (Arrays.equals(old, mine) || Arrays.equals(old, yours)) {
            return Arrays.equals(old, mine) ? yours : mine;
        }
        if (mine == null || yours == null) {
            return mine == null ? yours : mine;
        }
        SceneTree merged = Merge.of(
                        old == null ? SceneTree.EMPTY : TreeReader.read(old, path),
                        TreeReader.read(mine, path),
                        TreeReader.read(yours, path))
                .tree();
        return TreeWriter.scene(merged.withConflicts(List.of()));
    }
}
