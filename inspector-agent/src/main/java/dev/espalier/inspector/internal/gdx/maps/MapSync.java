package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.maps.tiled.TiledMap;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.RecentEdits;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.MapSyncResult;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.inspect.reload.TiledFileSet;
import dev.espalier.inspector.internal.agent.hooks.ApplicationEdits;
import dev.espalier.inspector.internal.agent.hooks.AskedWorld;
import dev.espalier.inspector.internal.gdx.maps.MapVersion.TextureVersion;
import dev.espalier.inspector.internal.gdx.maps.TiledMapChange.Part;
import dev.espalier.reflect.internal.io.HeapBudget;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code game.syncMap}. The old and the new version are read with the game's kind of loader on the caller's
 * thread, and what differs is written between two frames. If the game then throws, it is taken back as any edit is.
 */
final class MapSync {
    private static final int MAX_LISTED = 1000;

    /** One of the maps that the game has made of the file. */
    record MapCopy(TiledMap map, TrackedMap tracked, MapVersion version) {}

    private record Prepared(MapCopy copy, TiledMap base, TiledMap next, MapVersion version) {}

    private record AppliedMap(MapCopy copy, TiledMapChange change) {}

    private final LoadedMapCatalog catalog;
    private final TiledFileSet files;

    /** What to compare with, in place of the version that each copy stands for. */
    private final @Nullable TiledFileSet given;

    private final GameThreadCalls game;
    private final List<AppliedMap> applied = new ArrayList<>();
    private volatile boolean takenBack;

    MapSync(LoadedMapCatalog catalog, List<TiledFileSet> versions, GameThreadCalls game) {
        this.catalog = catalog;
        this.game = game;
        files = versions.get(0);
        given = versions.size() > 1 ? versions.get(1) : null;
    }

    MapSyncResult run(List<MapCopy> copies, AskedWorld asked) {
        Optional<RecentEdits.Applied> edit;
        try (HeapBudget memory = HeapBudget.forRequest("the map")) {
            List<Prepared> prepared =
                    copies.stream().map(copy -> prepare(copy, memory)).toList();
            edit = game.call(() -> apply(prepared, asked));
        }
        if (edit.isPresent()) {
            awaitFrames();
            if (takenBack) {
                edit.get().awaitNextFrame();
            }
        }
        return result();
    }

    /** The first frame may throw, and a world that it has left unfinished takes the change back in the second. */
    private void awaitFrames() {
        try {
            for (int frame = 0; frame < 2; frame++) {
                var unused = game.call(() -> true);
            }
        } catch (ServiceCallException stopped) {
            // The change has been made, whether or not the game goes on.
        }
    }

    private Prepared prepare(MapCopy copy, HeapBudget memory) {
        MapVersion old = copy.version;
        TiledFileSet before = given != null ? given : old.texts();
        Map<String, TextureVersion> images = new HashMap<>(old.images());
        TiledMap next = read(copy, files, images, given == null, memory);
        TiledMap base = before == null
                ? copy.map
                : read(copy, before, given == null ? new HashMap<>(old.images()) : images, false, memory);
        return new Prepared(
                copy,
                base,
                next,
                given == null ? old.with(files.withoutImages(), images) : old.with(old.texts(), images));
    }

    /** @param renews whether an image whose content has changed gets a new texture */
    private TiledMap read(
            MapCopy copy, TiledFileSet version, Map<String, TextureVersion> images, boolean renews, HeapBudget memory) {
        try {
            memory.take(MapMemoryEstimate.bytesFor(version.map()));
            return copy.version
                    .loader()
                    .load(
                            BundledFileHandle.ofMap(copy.version.file(), version),
                            asset -> assetFor(copy, asset, images, renews),
                            game);
        } catch (ServiceCallException e) {
            throw e;
        } catch (RuntimeException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE,
                    "the game's " + copy.version.loader().type().getSimpleName() + " cannot read "
                            + copy.version.file().name() + ", so nothing was changed: "
                            + (cause.equals(e) ? "" : e.getMessage() + ": ")
                            + cause.getClass().getSimpleName() + ": " + cause.getMessage(),
                    e);
        }
    }

    private Object assetFor(
            MapCopy copy, AssetDescriptor<?> asset, Map<String, TextureVersion> images, boolean renews) {
        if (asset.type != Texture.class) {
            return copy.tracked.textures.atlasFor(asset);
        }
        BundledFileHandle file = (BundledFileHandle) Objects.requireNonNull(asset.file);
        TextureVersion known = images.get(asset.fileName);
        if (known != null && (!renews || file.bundled() == null)) {
            return known.texture();
        }
        long checksum = MapTextures.checksum(file.readBytes());
        if (known == null || known.checksum() != checksum) {
            known = new TextureVersion(copy.tracked.textures.load(copy.map, file.alone(), checksum, game), checksum);
            images.put(asset.fileName, known);
        }
        return known.texture();
    }

    /** On the game's thread. Gives the edit if there is one that may be taken back. */
    private Optional<RecentEdits.Applied> apply(List<Prepared> prepared, AskedWorld asked) {
        List<AppliedMap> planned = prepared.stream()
                .map(it -> new AppliedMap(
                        it.copy,
                        TiledMapMerge.plan(
                                it.base,
                                it.next,
                                it.copy.map,
                                it.version.loader().flipY())))
                .toList();
        try {
            for (AppliedMap each : planned) {
                each.change.apply();
                applied.add(each);
            }
        } catch (RuntimeException | Error e) {
            takeBack();
            throw e;
        }
        for (Prepared each : prepared) {
            each.copy.tracked.versions = CompletableFuture.completedFuture(List.of(each.version));
            each.copy.tracked.measure(each.copy.map);
            catalog.redraw(each.copy.map);
        }
        if (applied.stream().allMatch(it -> it.change.total == 0)) {
            return Optional.empty();
        }
        // The list of recent edits must not keep the maps of earlier levels when memory is short.
        SoftReference<MapSync> self = new SoftReference<>(this);
        return ApplicationEdits.add(
                asked, () -> Objects.requireNonNull(self.get(), "it is too old").takeBack());
    }

    private void takeBack() {
        takenBack = true;
        for (AppliedMap each : applied) {
            each.change.revert();
            each.copy.tracked.versions = CompletableFuture.completedFuture(List.of(each.copy.version));
            each.copy.tracked.measure(each.copy.map);
            catalog.redraw(each.copy.map);
        }
    }

    private MapSyncResult result() {
        TiledMapChange first = applied.get(0).change;
        Set<Part> parts = EnumSet.noneOf(Part.class);
        applied.forEach(each -> parts.addAll(each.change.parts));
        Stream<String> overwritten = applied.stream()
                .filter(each -> given == null && each.copy.version.texts() == null && each.change.total > 0)
                .map(
                        each -> each.copy.version.file().name()
                                + " was overwritten before the agent came, so what the game itself had changed in the map could not be told apart, and now follows the file too");
        return new MapSyncResult(
                applied.size(),
                applied.stream().mapToInt(each -> each.change.total).max().orElse(0),
                first.descriptions.stream().limit(MAX_LISTED).toList(),
                Stream.concat(overwritten, applied.stream().flatMap(each -> each.change.warnings.stream()))
                        .distinct()
                        .limit(MAX_LISTED)
                        .toList(),
                parts.stream().map(MapSync::notRebuilt).distinct().toList());
    }

    private static String notRebuilt(Part part) {
        return switch (part) {
            case TILES, TILESETS -> "colliders and paths made from tiles";
            case LAYER_LIST -> "its own lists of the layers to draw";
            case OBJECTS -> "entities and colliders made from objects";
            case LAYER_SETTINGS, PROPERTIES -> "values copied from properties";
        };
    }
}
