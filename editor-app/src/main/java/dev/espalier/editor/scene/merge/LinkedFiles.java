package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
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
    private final Map<@Nullable MergeSide, PrefabFinder> finders = new HashMap<>();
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
    PrefabTemplate template(@Nullable MergeSide side, @Nullable String link) {
        return link == null
                ? null
                : finders.computeIfAbsent(
                                ours.equals(theirs) ? MergeSide.OURS : side,
                                view -> new PrefabFinder(
                                        view == null ? this::merged : of(view), PrefabTemplate.NO_TYPES, true))
                        .wholeTemplate(link);
    }

    /** Whether a side has a file, or for a null side whether the merge leaves it. */
    boolean exists(@Nullable MergeSide side, String link) {
        if (side != null) {
            return has(of(side), link);
        }
        return has(ours, link) == has(theirs, link) ? has(ours, link) : !has(base, link);
    }

    private PrefabFinder.Files of(MergeSide side) {
        return side == MergeSide.OURS ? ours : theirs;
    }

    private boolean has(PrefabFinder.Files files, String link) {
        return existing.computeIfAbsent(List.of(files, link), first -> {
            try {
                return !FileLinks.isAbsolute(link) && files.read(link, LoadLimits.current()) != null;
            } catch (UncheckedIOException | EcsException unreadable) {
                return true;
            }
        });
    }

    /** Opens a tileset or a rule file as the merge leaves it. */
    @Nullable
    InputStream openMerged(String path) throws IOException {
        try {
            byte[] bytes =
                    FileLinks.isAbsolute(path) ? LocalFileReader.bytes(path) : merged(path, LoadLimits.current());
            return bytes == null ? null : new ByteArrayInputStream(bytes);
        } catch (UncheckedIOException | EcsException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private byte @Nullable [] merged(String path, LoadLimits limits) {
        byte[] mine = ours.read(path, limits);
        byte[] yours = theirs.read(path, limits);
        byte[] old = Arrays.equals(mine, yours) ? mine : base.read(path, limits);
        if (Arrays.equals(old, mine) || Arrays.equals(old, yours)) {
            return Arrays.equals(old, mine) ? yours : mine;
        }
        if (mine == null || yours == null) {
            return mine == null ? yours : mine;
        }
        SceneTree merged = SceneMerger.of(
                        old == null ? SceneTree.EMPTY : SceneTreeReader.read(old, path),
                        SceneTreeReader.read(mine, path),
                        SceneTreeReader.read(yours, path))
                .tree();
        return SceneTreeWriter.scene(merged.withConflicts(List.of()));
    }
}
